"""The talk: the answer first, then one idea per slide, with what to say about it."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.answer import worded_answer
from reportgen.compose.baseline import against_baseline, with_role
from reportgen.compose.cards import how_sure
from reportgen.compose.caveats import caveats
from reportgen.compose.costs import cost_chart
from reportgen.compose.examples import one_example
from reportgen.compose.gathering import WORST_WORDS, gathering_topics, spot_table
from reportgen.compose.kinds.parts import KindPages, Lesson, in_detail
from reportgen.compose.news import all_news, trend_headline
from reportgen.compose.pictures import legend, stacks
from reportgen.compose.sections import changes, summary
from reportgen.compose.set_grid import sets_table
from reportgen.compose.slices import gap_chart, gap_evidence, gap_key, gap_title
from reportgen.compose.standings import order_finding, overview
from reportgen.compose.steps import steps
from reportgen.compose.thresholds import curve_chart, what_a_threshold_is
from reportgen.compose.topics import note
from reportgen.compose.words import cell, number
from reportgen.errors import clip
from reportgen.model.answer import TradeOff
from reportgen.model.document import (
    Block,
    Bullets,
    Callout,
    Paragraph,
    Slide,
    Span,
    Table,
    Text,
    as_text,
    plain_text,
    spaced,
    without_full_stop,
)
from reportgen.model.findings import Gap

_MOST_ROWS, _MOST_CONTENDERS, _FEWEST_WORDS = 5, 3, 3


def slides(pages: KindPages, lesson: Lesson, byline: str) -> tuple[Slide, ...]:
    words, wanted = pages.words, pages.settings.sections
    teaching = [
        *(lesson.reading_slides if "reading" in wanted else ()),
        *(lesson.why_slides if "why" in wanted else ()),
    ]
    kept = {"full": teaching, "short": [each for each in teaching if each.essential], "none": []}[pages.settings.lesson]
    talk = [_opening(pages, byline), _answer(pages, lesson), _task(pages), *kept]
    for section, part in (("choice", _trade_off), ("ranking", _ranking), ("mistakes", _findings), ("changes", _trend)):
        if section in wanted:
            talk += part(pages)
    talk += _closing(pages)
    talk += [
        replace(each, kicker=words.text("talk.backup", kicker=each.kicker)) for each in teaching if each not in kept
    ]
    return tuple(replace(slide, title=without_full_stop(slide.title)) for slide in talk)


def _opening(pages: KindPages, byline: str) -> Slide:
    words, analysis, material = pages.words, pages.analysis, pages.analysis.material
    items = material.originals or analysis.first.score.count("n")
    key = "talk.size_grouped" if material.groups else "talk.size"
    size = words.say(key, systems=len(analysis.ranked), n=items, n_groups=material.groups)
    about = spaced(summary.simulated(pages), as_text(pages.settings.description)) or size
    notes = (words.say("talk.opening"), summary.tested(pages))
    return Slide(byline, as_text(summary.title(pages)), ((Paragraph(about),),), notes, opening=True)


def _answer(pages: KindPages, lesson: Lesson) -> Slide:
    """The recommendation, with whatever qualifies it on the same slide."""
    words, analysis, answer = pages.words, pages.analysis, worded_answer(pages)
    columns: tuple[tuple[Block, ...], ...] = summary.cards(pages).columns
    # The table of a trade-off is its own reason.
    told = [] if isinstance(analysis.answer, TradeOff) else [each.slide for each in answer.reasons]
    told += [each.slide for each in answer.cautions]
    if answer.picture:
        columns = ((answer.picture,),)
    elif len(analysis.ranked) > 1:
        columns = ((_head_to_head(pages),),)
        told.append(words.say("sets.key") if analysis.sets else ())
    footing: tuple[Block, ...] = (*note(*told), Callout(words.say("talk.to_decide"), answer.decision, "decision"))
    notes = (*answer.in_full, against_baseline(pages), *caveats(pages), *lesson.questions, _is_it_real(pages))
    return Slide(
        words.text("talk.conclusion"), answer.headline.slide, columns, tuple(filter(None, notes)), footing=footing
    )


def _head_to_head(pages: KindPages) -> Table:
    """The system that the answer is about, the baseline and the nearest rivals, in counts that need no lesson."""
    words, analysis = pages.words, pages.analysis
    wanted = list(dict.fromkeys(filter(None, (analysis.answer.subject, analysis.baseline, *analysis.ranked))))
    systems = [each for each in analysis.ranked if each in wanted[:_MOST_CONTENDERS]]
    if analysis.sets:
        return sets_table(pages, systems, len(systems))
    parts, rows = [pages.figures(each).bar for each in systems], []
    for each, bar in zip(systems, stacks(parts), strict=True):
        is_chosen = each is analysis.chosen
        name = (Span(with_role(pages, each), "strong" if is_chosen else ""),)
        rows.append((cell(name), number(words.value(each.score), is_chosen), bar))
    return Table((*words.header("column.system", analysis.metric), legend(parts[0])), tuple(rows))


def _task(pages: KindPages) -> Slide:
    words, task = pages.words, pages.task()
    blocks: tuple[Block, ...] = (Paragraph(summary.tested(pages)), *task.picture)
    if found := one_example(in_detail(pages)):
        table, example = found
        blocks = (
            table,
            *note(words.say("talk.example", id=clip(example.id, 40), system=words.name(pages.analysis.examined))),
        )
    notes = (summary.tested(pages), task.aim, words.say("reading.ground_truth"))
    return Slide(words.text("talk.question"), task.question, ((*blocks, Paragraph(task.aim)),), notes)


def _trade_off(pages: KindPages) -> Iterator[Slide]:
    words, analysis, kicker = pages.words, pages.analysis, pages.words.text("section.choice")
    costs = analysis.findings.costs
    if analysis.turns_on_thresholds and analysis.findings.curves:
        yield Slide(kicker, words.say("talk.thresholds"), ((curve_chart(pages, 2.6),),), (what_a_threshold_is(pages),))
    elif costs and (costs.is_trade_off or analysis.miss_cost is not None):
        title = words.say("talk.costs")
        chart = cost_chart(words, analysis, costs, plain_text(title))
        yield Slide(kicker, title, ((chart,),), (words.say("costs.lead"), words.say("costs.narrow")))


def _ranking(pages: KindPages) -> Iterator[Slide]:
    if len(pages.analysis.ranked) > 1:
        words, finding = pages.words, order_finding(pages.words, pages.analysis.verdict)
        notes = (finding.page, words.say("ranking.interval_meaning"), _is_it_real(pages))
        yield Slide(words.text("section.ranking"), finding.slide, (tuple(overview(pages, _MOST_ROWS)),), notes)


def _findings(pages: KindPages) -> Iterator[Slide]:
    detail, words = in_detail(pages), pages.words
    gap = detail.analysis.findings.gathering.gap
    found = [*([_gap(detail, gap)] if gap else []), *detail.own_findings().slides, *_worst_words(detail)]
    on_set = note(words.say("talk.on_set", set=words.slice_value(detail.test_set)) if detail.test_set else ())
    return (replace(slide, footing=(*slide.footing, *on_set)) for slide in found)


def _gap(pages: KindPages, gap: Gap) -> Slide:
    words = pages.words
    part = next(each for each in pages.analysis.findings.slices if each.name == gap.slice)
    chart = gap_chart(pages, part, gap, 6.2, 1.55 / max(2, min(6, len(part.across_systems(gap)))))
    explained = words.say("slices.explained", slice=words.slice(gap.explained_by)) if gap.explained_by else ()
    key = note(words.say("talk.gap_key", metric=words.metric(gap.metric), slice=words.slice(gap.slice)), explained)
    told = spaced(words.say("talk.figures_of", system=words.name(gap.system)), gap_evidence(words, gap))
    return Slide(
        words.text("section.mistakes"), gap_title(pages, gap).slide, ((chart, *key),), (told, gap_key(words, gap))
    )


def _worst_words(pages: KindPages) -> Iterator[Slide]:
    words, examined, found = pages.words, pages.analysis.examined, pages.analysis.findings.gathering
    if not found.spots or len(found.spots[0].words) < _FEWEST_WORDS:
        return
    spots = found.spots[0]
    table = spot_table(words, "column.token", spots.words, spots.kind)
    named = note(words.say("talk.figures_of", system=words.name(examined)))
    notes = (words.say("spots.order"), *(topic.heading for topic in gathering_topics(words, found, examined)))
    yield Slide(words.text("section.mistakes"), words.say(WORST_WORDS[spots.kind]), ((table, *named),), notes)


def _trend(pages: KindPages) -> Iterator[Slide]:
    words, trend = pages.words, pages.analysis.trend
    if trend:
        news = all_news(words, pages.analysis, trend)
        body: Block = changes.trend_chart(pages, trend, 2.7) if len(trend.runs) > 1 else Bullets(news[:3])
        notes = (*news, changes.trend_key(words, trend))
        yield Slide(words.text("section.changes"), trend_headline(words, trend.headline).slide, ((body,),), notes)


def _closing(pages: KindPages) -> Iterator[Slide]:
    words, answer, next_steps = pages.words, worded_answer(pages), steps(pages)
    if blocks := (*next_steps, *summary.conclusion(pages)):
        listed = (item for block in next_steps if isinstance(block, Bullets) for item in block.items)
        decision = Callout(words.say("talk.to_decide"), answer.decision, "decision")
        title = words.say("summary.next") if next_steps else answer.headline.slide
        yield Slide(words.text("talk.closing"), title, (blocks,), (answer.headline.slide, *listed), footing=(decision,))


def _is_it_real(pages: KindPages) -> Text:
    """A question that the audience will ask, with its answer."""
    words, analysis = pages.words, pages.analysis
    if len(analysis.ranked) == 1:
        return spaced(words.say("talk.ask_sure"), how_sure(words, analysis.leading.score))
    finding = (*order_finding(words, analysis.verdict).page, Span("."))
    return spaced(words.say("talk.ask_real"), finding, words.say("talk.answer_real"))
