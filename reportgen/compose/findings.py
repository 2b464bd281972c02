"""The sentences of page 1, which the slides and other sections also use."""

from collections.abc import Iterator

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.words import Words
from reportgen.model.document import Text, spaced
from reportgen.model.findings import TOO_MUCH_DATA, Gap, Switch
from reportgen.model.metrics import METRICS


def test_set(pages: KindPages) -> Text:
    words, analysis = pages.words, pages.analysis
    score = analysis.systems[0].score
    size = {"systems": len(analysis.ranked), "n": score.count("n"), "n_groups": analysis.groups}
    opening = words.say("summary.size_grouped" if analysis.groups else "summary.size", **size)
    return spaced(opening, pages.test_set())


def verdict(pages: KindPages) -> tuple[Text, Text]:
    words, analysis = pages.words, pages.analysis
    found, leader, name = analysis.verdict, analysis.systems[0].score, words.name(0)
    did = pages.did(leader, words.text("name.it"))
    weak = () if found.beats_trivial else pages.no_better_than_idle()
    if found.kind == "nothing_to_find":
        return words.say("verdict.nothing_to_find"), pages.did(leader, name)
    if found.kind == "alone":
        key = "verdict.alone" if len(analysis.ranked) == 1 else "verdict.only_complete"
        return pages.did(leader, name), spaced(weak, words.say(key))
    scored = words.text("verdict.lowest" if METRICS[analysis.metric].lower_is_better else "verdict.highest")
    if found.kind == "leads":
        return words.say("verdict.leads", system=name, metric=words.metric(), n=found.behind), spaced(did, weak)
    level = sum(each.rank == 1 for each in analysis.systems) > 1
    headline = words.say(
        "verdict.level" if level else "verdict.tied", system=name, scored=scored, n=len(found.tied) - 1
    )
    behind = words.say("verdict.behind", n=found.behind) if found.behind else ()
    return headline, spaced(did, weak, behind, more_data(words))


def more_data(words: Words) -> Text:
    factor = words.analysis.verdict.more_data
    if factor is None:
        return ()
    if words.analysis.verdict.too_close:
        return words.say("verdict.too_close", n=TOO_MUCH_DATA)
    return words.say("verdict.more_data", times=f"{round(factor, -1) if factor > 20 else max(2, round(factor)):.0f}")


def takeaways(pages: KindPages) -> Iterator[Text]:
    """Most important first."""
    words, analysis = pages.words, pages.analysis
    if analysis.trend and any(date == analysis.date for date, _ in analysis.trend.breaks):
        yield words.say(f"finding.break_{analysis.trend.breaks[-1][1]}")
    yield from _moved(words, "worse")
    yield from pages.first_takeaways()
    yield from _moved(words, "better")
    yield from pages.warnings()
    if (index := analysis.findings.most_unanswered) is not None:
        score = analysis.systems[index].score
        yield words.say(
            "finding.unanswered", system=words.name(index), lost=score.count("unanswered"), n=score.count("n")
        )
    for name, gap in [(each.name, gap) for each in analysis.slices for gap in each.gaps][:1]:
        base_rate = words.say("finding.gap_base_rate") if gap.metric == "precision" else ()
        yield spaced(words.say("finding.gap", slice=name), gap_sentence(words, gap), base_rate)
    yield from pages.last_takeaways()


def gap_sentence(words: Words, gap: Gap) -> Text:
    blank = words.text("slices.blank")
    return words.say(
        "slices.gap_between" if gap.rest else "slices.gap",
        system=words.name(words.analysis.examined),
        metric=words.metric(gap.metric),
        value=gap.value or blank,
        rest=gap.rest,
        own=words.share(gap.own, gap.metric),
        elsewhere=words.share(gap.others, gap.metric),
    )


def choices(pages: KindPages) -> Iterator[tuple[Text, ...]]:
    """Each is a headline, then the sentences that back it."""
    words = pages.words
    found = words.analysis.verdict
    if found.switch:
        yield _switch(pages, found.switch)
    if found.fewest_misses is not None and found.fewest_false_alarms is not None:
        careful, quiet = (
            words.analysis.systems[i].score.counts for i in (found.fewest_misses, found.fewest_false_alarms)
        )
        assert careful and quiet
        known = {"n": len(found.tied), "metric": words.metric()}
        known |= {"careful": words.name(found.fewest_misses), "careful_fn": careful.fn, "careful_fp": careful.fp}
        known |= {"quiet": words.name(found.fewest_false_alarms), "quiet_fn": quiet.fn, "quiet_fp": quiet.fp}
        one = found.fewest_misses == found.fewest_false_alarms
        keys = ("one_for_both", "fewest_of_both") if one else ("by_mistake", "fewest_misses", "fewest_false_alarms")
        yield tuple(words.say(f"choice.{key}", **known) for key in keys)
    elif found.kind == "tied" and found.beats_trivial:
        yield (words.say("choice.by_other_grounds", n=len(found.tied)),)
    elif found.kind == "leads" and not found.switch and found.beats_trivial:
        top, metric = words.analysis.systems[:2], words.analysis.metric
        shared = words.analysis.shared_items
        first, second = (words.share(e.on_shared_items if shared else e.score.values[metric], metric) for e in top)
        key = "choice.leader_on_shared" if shared else "choice.leader"
        told = words.say(key, system=words.name(0), metric=words.metric(), first=first, second=second)
        yield told, pages.did(top[1].score, words.name(1))


def caveats(words: Words) -> Iterator[Text]:
    analysis = words.analysis
    if partial := [each for each in analysis.systems if each.coverage == "partial"]:
        yield words.say("caveat.partial", n=len(partial), system=words.name(partial[0].system))
    if elsewhere := [each for each in analysis.systems if each.coverage == "other_test_set"]:
        yield words.say("caveat.other_test_set", n=len(elsewhere), system=words.name(elsewhere[0].system))
    if analysis.shared_items:
        yield words.say("caveat.shared", n=analysis.shared_items)
    if any(not pair.comparison.paired for pair in analysis.pairs):
        sizes = {each.score.count("n") for each in analysis.ranked}
        yield words.say(
            "caveat.unpaired" if len(sizes) == 1 else "caveat.unpaired_sizes", low=min(sizes), high=max(sizes)
        )
    if (threshold := analysis.scoring.threshold) is not None:
        yield words.of_scores("caveat.threshold", threshold=f"{threshold:g}")
    if analysis.findings.few_groups:
        yield words.say("caveat.few_groups", n=analysis.systems[0].score.groups)
    yield from (words.note(note, note.caveat) for note in analysis.notes if note.caveat)


def _moved(words: Words, outcome: str) -> Iterator[Text]:
    changes = words.analysis.trend.changes if words.analysis.trend else ()
    for change in [each for each in changes if each.outcome == outcome][:1]:
        yield words.say(
            f"finding.{outcome}",
            system=words.name(change.system),
            metric=words.metric(),
            points=words.points(change.comparison.difference),
            date=words.language.date(change.before.system.date),
        )


def _switch(pages: KindPages, switch: Switch) -> tuple[Text, ...]:
    words = pages.words
    names = {"candidate": words.name(switch.candidate), "baseline": words.name(switch.baseline)}
    before, after = switch.before, switch.after
    told = words.say(f"choice.switch_{switch.outcome}", **names)
    moved = words.say(
        "choice.switch_metric", metric=words.metric(), before=words.value(before), after=words.value(after)
    )
    if not switch.comparable:
        return told, moved
    return told, *pages.switch(before, after, moved)
