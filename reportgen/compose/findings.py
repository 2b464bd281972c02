"""The sentences of page 1, which the slides and other sections also use."""

from collections.abc import Iterator

from reportgen.compose.words import Words
from reportgen.language.numbers import percent, signed, times
from reportgen.model.analysis import Gap, Score, Switch
from reportgen.model.counts import Counts
from reportgen.model.document import Text, spaced

_FEW_GROUPS, _TOO_MUCH_DATA = 10, 100


def test_set(words: Words) -> Text:
    analysis = words.analysis
    score = analysis.systems[0].score
    size = {"systems": len(analysis.ranked), "n": score.count("n"), "n_groups": analysis.groups}
    opening = words.say("summary.size_grouped" if analysis.groups else "summary.size", **size)
    if score.counts:
        share = percent(score.counts.share)
        return spaced(opening, words.say("summary.focus", real=score.counts.real, share=share))
    if analysis.classes:
        return spaced(opening, words.say("summary.classes", n=len(analysis.classes)))
    return spaced(opening, words.say("summary.reference", n=score.count("reference_length")))


def reading_of(words: Words, score: Score, subject: str) -> Text:
    """What a system did, in one sentence of counts."""
    if counts := score.counts:
        key = "did.nothing_to_find" if not counts.real else "did.flagged_nothing" if not counts.flagged else "did.focus"
        return words.say(key, subject=subject, tp=counts.tp, real=counts.real, fp=counts.fp, n_other=counts.others)
    if score.classes:
        return words.say("did.classes", subject=subject, right=sum(c.right for c in score.classes), n=score.count("n"))
    edits = {name: score.count(name) for name in ("substitutions", "deletions", "insertions")}
    return words.say("did.transcripts", subject=subject, n=score.count("reference_length"), **edits)


def verdict(words: Words) -> tuple[Text, Text]:
    analysis = words.analysis
    found, leader, name = analysis.verdict, analysis.systems[0].score, words.name(0)
    did = reading_of(words, leader, words.text("name.it"))
    weak: Text = ()
    if not found.beats_trivial:
        weak = words.say("verdict.weak_focus" if leader.counts else "verdict.weak_classes", metric=words.metric())
    if found.kind == "nothing_to_find":
        return words.say("verdict.nothing_to_find"), reading_of(words, leader, name)
    if found.kind == "alone":
        key = "verdict.alone" if len(analysis.ranked) == 1 else "verdict.only_complete"
        return reading_of(words, leader, name), spaced(weak, words.say(key))
    scored = words.text("verdict.highest" if analysis.classes else "verdict.lowest")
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
    if factor > _TOO_MUCH_DATA:
        return words.say("verdict.too_close", n=_TOO_MUCH_DATA)
    return words.say("verdict.more_data", times=f"{round(factor, -1) if factor > 20 else max(2, round(factor)):.0f}")


def takeaways(words: Words) -> Iterator[Text]:
    """Most important first."""
    analysis = words.analysis
    leader = analysis.systems[0].score
    if analysis.trend and any(date == analysis.date for date, _ in analysis.trend.breaks):
        yield words.say(f"finding.break_{analysis.trend.breaks[-1][1]}")
    yield from _moved(words, "worse")
    if leader.counts and leader.counts.real:
        yield from _of_the_focus(words, leader.counts)
    elif leader.classes and not leader.counts:
        weakest = min((each for each in leader.classes if each.real), key=lambda each: each.f1 or 0)
        if weakest.f1 != 1:
            counts = {"real": weakest.real, "right": weakest.right, "wrong": weakest.predicted - weakest.right}
            label = words.label(leader.classes.index(weakest))
            yield words.say("finding.weakest_class", label=label, f1=words.share(weakest.f1), **counts)
    yield from _moved(words, "better")
    if analysis.repairer is not None:
        yield repair(words, analysis.repairer)
    worst = max(analysis.ranked, key=lambda each: each.score.count("unanswered"))
    if (lost := worst.score.count("unanswered")) >= max(1, 0.02 * worst.score.count("n")):
        yield words.say("finding.unanswered", system=words.name(worst.system), lost=lost, n=worst.score.count("n"))
    for name, gap in [(each.name, gap) for each in analysis.slices for gap in each.gaps][:1]:
        base_rate = words.say("finding.gap_base_rate") if gap.metric == "precision" else ()
        yield spaced(words.say("finding.gap", slice=name), gap_sentence(words, gap), base_rate)
    if leader.counts and leader.counts.tp and (kind := leader.counts.flagging) != "even":
        factor = leader.counts.flagged / leader.counts.real
        yield words.say(
            f"finding.flags_{kind}", times=times(factor), flagged=leader.counts.flagged, real=leader.counts.real
        )


def lift(words: Words, counts: Counts) -> Text:
    if counts.precision is None or not counts.real or not counts.others:
        return ()
    key = "why.lift" if counts.precision > counts.share else "why.no_lift"
    shares = {"share": percent(counts.share), "precision": percent(counts.precision)}
    return words.say(key, times=times(counts.precision / counts.share), **shares)


def repair(words: Words, index: int) -> Text:
    score = words.analysis.systems[index].score
    assert score.counts
    told = words.say("finding.repairs", system=words.name(index), fn=score.counts.fn, real=score.counts.real)
    rate = next((name for name in ("wer", "cer") if name in score.values), None)
    return spaced(
        told,
        words.say("finding.repairs_rate", metric=words.metric(rate), value=words.value(score, rate)) if rate else (),
    )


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


def choices(words: Words) -> Iterator[tuple[Text, ...]]:
    """Each is a headline, then the sentences that back it."""
    found = words.analysis.verdict
    if found.switch:
        yield _switch(words, found.switch)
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
        yield told, reading_of(words, top[1].score, words.name(1))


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
    if (threshold := analysis.scoring.get("threshold")) is not None:
        yield words.of_scores("caveat.threshold", threshold=f"{threshold:g}")
    if analysis.groups != 1 and 0 < (groups := analysis.systems[0].score.groups) < _FEW_GROUPS:
        yield words.say("caveat.few_groups", n=groups)
    for note in analysis.notes:
        if (key := note.key.replace("read.", "caveat.")) in words.language.messages:
            yield words.note(note, key)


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


def _of_the_focus(words: Words, counts: Counts) -> Iterator[Text]:
    mirrored = counts.mirrored
    if counts.is_low_because_rare:
        rates = {"recall": words.share(counts.recall), "rate": percent(counts.fp / counts.others)}
        yield spaced(words.say("finding.rare", times=times(counts.others / counts.real), **rates), lift(words, counts))
    elif counts.is_common and counts.others:
        shares = {name: words.share(getattr(mirrored, name), name) for name in ("precision", "recall", "f1")}
        yield words.say("finding.common", tn=mirrored.tp, n_other=mirrored.real, **shares)


def _switch(words: Words, switch: Switch) -> tuple[Text, ...]:
    names = {"candidate": words.name(switch.candidate), "baseline": words.name(switch.baseline)}
    before, after = switch.before, switch.after
    told = words.say(f"choice.switch_{switch.outcome}", **names)
    moved = words.say(
        "choice.switch_metric", metric=words.metric(), before=words.value(before), after=words.value(after)
    )
    if not switch.comparable:
        return told, moved
    if before.counts and after.counts:
        caught, alarms = after.counts.tp - before.counts.tp, after.counts.fp - before.counts.fp
        gains = words.say(
            f"choice.caught_{_way(caught)}", n=abs(caught), before=before.counts.tp, after=after.counts.tp
        )
        costs = words.say(
            f"choice.alarms_{_way(alarms)}", n=abs(alarms), before=before.counts.fp, after=after.counts.fp
        )
        return told, words.say("choice.switch_counts", gains=gains, costs=costs)
    if before.classes:
        right = [sum(each.right for each in score.classes) for score in (before, after)]
        return told, moved, words.say("choice.switch_right", change=signed(right[1] - right[0]))
    edits = [
        sum(score.count(name) for name in ("substitutions", "deletions", "insertions")) for score in (before, after)
    ]
    return told, moved, words.say("choice.switch_edits", change=signed(edits[1] - edits[0]))


def _way(change: int) -> str:
    return "more" if change > 0 else "fewer" if change else "same"
