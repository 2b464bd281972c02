"""The talk: the answer first, then one idea per slide, with what to say about it."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.answer import answer, switch_heading, switch_sentences
from reportgen.compose.costs import cost_chart
from reportgen.compose.examples import one_example
from reportgen.compose.gathering import gathering_topics, spot_table
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.sections import changes, summary
from reportgen.compose.slices import gap_chart, gap_evidence, gap_key, gap_title
from reportgen.compose.standings import order_finding, overview
from reportgen.compose.steps import steps
from reportgen.compose.thresholds import curve_chart
from reportgen.compose.topics import note
from reportgen.errors import clip
from reportgen.model.analysis import Analysis
from reportgen.model.document import (
    Block,
    Bullets,
    Callout,
    Paragraph,
    Slide,
    Span,
    Text,
    as_text,
    plain_text,
    spaced,
    without_full_stop,
)

_MOST_ROWS, _MOST_CONTENDERS, _FEWEST_WORDS = 5, 3, 3


def slides(pages: KindPages, byline: str) -> tuple[Slide, ...]:
    words, wanted = pages.words, pages.words.settings.sections
    lesson = [*(pages.lesson_slides() if "reading" in wanted else ()), *(pages.why_slides() if "why" in wanted else ())]
    kept = {"full": lesson, "short": [each for each in lesson if each.essential], "none": []}[words.settings.lesson]
    talk = [_opening(pages, byline), _answer(pages), _task(pages), *kept]
    for section, part in (("choice", _trade_off), ("ranking", _ranking), ("mistakes", _findings), ("changes", _trend)):
        if section in wanted:
            talk += part(pages)
    talk += _closing(pages)
    backup = (
        replace(each, kicker=words.text("talk.backup", kicker=each.kicker)) for each in lesson if each not in kept
    )
    return tuple(replace(slide, title=without_full_stop(slide.title)) for slide in (*talk, *backup))


def _opening(pages: KindPages, byline: str) -> Slide:
    words = pages.words
    analysis = pages.analysis
    items = analysis.originals or analysis.systems[0].score.count("n")
    size = {"systems": len(analysis.ranked), "n": items, "n_groups": analysis.groups}
    tested = words.say("talk.size_grouped" if analysis.groups else "talk.size", **size)
    about = spaced(summary.simulated(words), as_text(words.settings.description)) or tested
    notes = (words.say("talk.opening"), summary.test_set(pages))
    return Slide(byline, as_text(summary.title(pages)), ((Paragraph(about),),), notes, opening=True)


def _answer(pages: KindPages) -> Slide:
    """Whatever qualifies the recommendation is on the slide that makes it."""
    words, analysis, found = pages.words, pages.analysis, answer(pages, "brief")
    in_full = answer(pages)
    columns: tuple[tuple[Block, ...], ...] = summary.cards(pages).columns
    key: Text = ()
    if found.picture:
        columns = ((found.picture,),)
    elif len(analysis.ranked) > 1:
        columns, key = ((pages.head_to_head(_contenders(analysis)),),), pages.head_to_head_key()
    reasons = () if found.picture and not analysis.recommendation.objection else found.reasons
    footing: tuple[Block, ...] = (
        *note(*reasons, *found.qualifiers, key),
        Callout(words.say("talk.to_decide"), found.decision, "decision"),
    )
    switch = analysis.verdict.switch
    notes = (
        in_full.headline,
        *in_full.reasons,
        *in_full.qualifiers,
        spaced(switch_heading(words, switch), switch_sentences(pages, switch)) if switch else (),
        *summary.caveats(words),
        *pages.questions(),
        _is_it_real(pages),
    )
    return Slide(words.text("talk.conclusion"), found.headline, columns, tuple(filter(None, notes)), footing=footing)


def _contenders(analysis: Analysis) -> list[int]:
    """The system that the answer is about, the baseline, and then the nearest rivals."""
    first = (analysis.recommendation.subject, analysis.baseline, *range(min(_MOST_CONTENDERS, len(analysis.ranked))))
    ranked = [each for each in first if each is not None and each < len(analysis.ranked)]
    return sorted(list(dict.fromkeys(ranked))[:_MOST_CONTENDERS])


def _task(pages: KindPages) -> Slide:
    words, aim = pages.words, pages.words.say(f"talk.aim_{pages.name}")
    notes = (summary.test_set(pages), aim, words.say("reading.ground_truth"))
    blocks: list[Block] = []
    if found := one_example(pages.in_detail):
        blocks += [
            found[0],
            *note(words.say("talk.example", id=clip(found[1].id, 40), system=words.name(pages.analysis.examined))),
        ]
    else:
        blocks += [Paragraph(summary.test_set(pages)), *pages.question_picture()]
    return Slide(
        words.text("talk.question"), words.say(f"talk.question_{pages.name}"), ((*blocks, Paragraph(aim)),), notes
    )


def _trade_off(pages: KindPages) -> Iterator[Slide]:
    words, analysis, kicker = pages.words, pages.analysis, pages.words.text("section.choice")
    costs, objection = analysis.findings.costs, analysis.recommendation.objection
    if objection and objection.check == "threshold" and analysis.curves:
        yield Slide(
            kicker, words.say("talk.thresholds"), ((curve_chart(words, 2.6),),), (words.of_scores("scores.lead"),)
        )
    elif costs and (costs.is_trade_off or analysis.miss_cost is not None):
        title = words.say("talk.costs")
        chart = cost_chart(words, costs, plain_text(title), (6.8, 2.7))
        yield Slide(kicker, title, ((chart,),), (words.say("costs.lead"), words.say("costs.narrow")))


def _ranking(pages: KindPages) -> Iterator[Slide]:
    words = pages.words
    if len(pages.analysis.ranked) > 1:
        notes = (order_finding(words), words.say("ranking.interval_meaning"), _is_it_real(pages))
        yield Slide(
            words.text("section.ranking"), order_finding(words, "order"), (tuple(overview(pages, _MOST_ROWS)),), notes
        )


def _findings(pages: KindPages) -> Iterator[Slide]:
    for slide in _findings_of(pages.in_detail):
        name = pages.in_detail.set_name
        yield replace(slide, footing=(*slide.footing, *note(pages.words.say("talk.on_set", set=name) if name else ())))


def _findings_of(pages: KindPages) -> Iterator[Slide]:
    words, analysis, kicker = pages.words, pages.analysis, pages.words.text("section.mistakes")
    found = analysis.findings.gathering
    if found.gap:
        name, gap = found.gap
        part = next(each for each in analysis.slices if each.name == name)
        chart = gap_chart(words, part, gap, 6.2, 1.55 / max(2, min(6, len(part.across_systems(gap)))))
        explained = words.say("slices.explained", slice=words.slice(gap.explained_by)) if gap.explained_by else ()
        key = note(words.say("talk.gap_key", metric=words.metric(gap.metric), slice=words.slice(name)), explained)
        told = spaced(words.say("talk.figures_of", system=words.name(gap.system)), gap_evidence(words, gap))
        yield Slide(kicker, gap_title(words, gap, "talk"), ((chart, *key),), (told, gap_key(words, gap)))
    yield from pages.finding_slides()
    for spots in found.spots[:1]:
        if len(spots.words) >= _FEWEST_WORDS:
            table, named = (
                spot_table(words, spots.words, "words", spots.kind),
                words.say("talk.figures_of", system=words.name(analysis.examined)),
            )
            notes = (words.say("spots.order"), *(topic.heading for topic in gathering_topics(words)))
            yield Slide(kicker, words.say(f"spots.title_words_{spots.kind}"), ((table, *note(named)),), notes)


def _trend(pages: KindPages) -> Iterator[Slide]:
    words, trend = pages.words, pages.analysis.trend
    if trend:
        news = tuple(changes.news(words, trend))
        body: Block = changes.trend_chart(words, trend, (6.8, 2.7)) if len(trend.runs) > 1 else Bullets(news[:3])
        notes = (*news, changes.trend_key(words, trend))
        yield Slide(words.text("section.changes"), changes.changes_title(words, trend, "since"), ((body,),), notes)


def _closing(pages: KindPages) -> Iterator[Slide]:
    words, found, next_steps = pages.words, answer(pages, "brief"), steps(pages)
    conclusion = summary.conclusion(words)
    if next_steps or conclusion:
        blocks = (*next_steps, *conclusion)
        listed = (item for block in next_steps if isinstance(block, Bullets) for item in block.items)
        decision = Callout(words.say("talk.to_decide"), found.decision, "decision")
        title = words.say("summary.next") if next_steps else found.headline
        yield Slide(words.text("talk.closing"), title, (blocks,), (found.headline, *listed), footing=(decision,))


def _is_it_real(pages: KindPages) -> Text:
    words = pages.words
    if len(pages.analysis.ranked) > 1:
        return spaced(words.say("talk.ask_real"), (*order_finding(words), Span(".")), words.say("talk.answer_real"))
    bounds = words.bounds(pages.leading)
    return spaced(
        words.say("talk.ask_sure"), words.say("card.interval", **bounds) if bounds else words.say("card.no_interval")
    )
