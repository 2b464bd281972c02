"""The talk: the answer first, then one idea per slide, with what to say about it."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.answer import worded_answer
from reportgen.compose.calibration import calibration_slides
from reportgen.compose.cards import how_sure
from reportgen.compose.caveats import all_cautions
from reportgen.compose.examples import one_example
from reportgen.compose.gates import passes_in_brief
from reportgen.compose.gathering import gathering_sentences, spot_table
from reportgen.compose.kind_pages import KindPages, Lesson, for_a_slide, in_detail, in_whole_percent
from reportgen.compose.news import all_news, moved_news, trend_headline
from reportgen.compose.scorecard import scorecard
from reportgen.compose.sections import summary
from reportgen.compose.slices import gap_chart, gap_key, gap_title
from reportgen.compose.standings import order_finding, overview
from reportgen.compose.steps import steps
from reportgen.compose.thresholds import curve_chart, what_a_threshold_is
from reportgen.compose.topics import note
from reportgen.compose.trend import trend_chart, trend_key, trend_title
from reportgen.compose.words import Words, cell
from reportgen.errors import clip
from reportgen.language.text import Span, Text, as_text, spaced, without_full_stop
from reportgen.model.document import Block, Bullets, Callout, Paragraph, Slide, Table, parts_of
from reportgen.model.findings import Gap

_MOST_ROWS, _MOST_CHANGES, _FEWEST_WORDS = 5, 3, 3


def slides(pages: KindPages, lesson: Lesson, byline: str) -> tuple[Slide, ...]:
    words, wanted = pages.words, pages.settings.sections
    teaching = [
        *(lesson.reading_slides if "reading" in wanted else ()),
        *(lesson.why_slides if "why" in wanted else ()),
    ]
    length = pages.settings.lesson or ("short" if pages.analysis.trend else "full")
    kept = {"full": teaching, "short": [each for each in teaching if each.essential], "none": []}[length]
    brief = in_whole_percent(pages)
    talk = [_opening(pages, byline), _answer(brief, lesson), *_task(brief), *kept]
    for section, part in (("choice", _thresholds), ("ranking", _ranking), ("mistakes", _findings), ("changes", _trend)):
        if section in wanted:
            talk += part(brief)
    talk += _closing(brief)
    talk += [
        replace(each, kicker=words.text("talk.backup", kicker=each.kicker)) for each in teaching if each not in kept
    ]
    talk += _shortened_names(words, talk)
    return tuple(replace(slide, title=without_full_stop(slide.title)) for slide in talk)


def _shortened_names(words: Words, talk: list[Slide]) -> Iterator[Slide]:
    """The key to each shortened name that a slide shows."""
    shown = "\n".join(part for slide in talk for part in parts_of(replace(slide, notes=())) if isinstance(part, str))
    rows = [(cell(short), cell(clip(whole, 160))) for short, whole in words.names.shortened() if short in shown]
    title = words.say("method.names")
    for at in range(0, len(rows), _MOST_ROWS):
        table = Table((), tuple(rows[at : at + _MOST_ROWS]), "terms")
        yield Slide(words.text("talk.backup", kicker=words.text("section.method")), title, ((table,),), (title,))


def _opening(pages: KindPages, byline: str) -> Slide:
    words, analysis, material = pages.words, pages.analysis, pages.analysis.material
    items = material.originals or analysis.first.score.count("n")
    key = "talk.size_grouped" if material.groups else "talk.size"
    size = words.say(key, systems=len(analysis.ranked), n=items, n_groups=material.groups)
    about = spaced(summary.simulated(pages), as_text(pages.settings.description)) or size
    notes = (words.say("talk.opening"), summary.about(pages))
    return Slide(byline, as_text(summary.title(pages)), ((Paragraph(about),),), notes, opening=True)


def _answer(pages: KindPages, lesson: Lesson) -> Slide:
    """The answer with its scorecard, what is given up, and the gravest caution."""
    words, answer = pages.words, worded_answer(pages)
    on_slide, cautions = worded_answer(for_a_slide(pages)), all_cautions(for_a_slide(pages))
    failed = [spaced(each.headline, each.text) for each in summary.failed_gate(pages)]
    footing: list[Block] = [Paragraph(each, "caution") for each in failed]
    footing += note(*on_slide.reasons, summary.scorecard_note(pages))
    footing += [Paragraph(cautions[0], "caution")] if cautions and not failed else []
    notes = (*failed, answer.headline, *answer.reasons, *all_cautions(pages))
    notes += (passes_in_brief(pages), *lesson.questions, _is_it_real(pages))
    return Slide(
        words.text("talk.conclusion"),
        on_slide.headline,
        ((scorecard(pages),),),
        tuple(filter(None, notes)),
        footing=tuple(footing),
    )


def _task(pages: KindPages) -> Iterator[Slide]:
    """Left out where there is no example and no picture: the opening slide has said the rest."""
    words, introduction = pages.words, pages.introduction()
    blocks: tuple[Block, ...] = (Paragraph(summary.about(pages)), *introduction.picture)
    if found := one_example(in_detail(pages)):
        table, example = found
        blocks = (
            table,
            *note(words.say("talk.example", id=clip(example.id, 40), system=pages.analysis.examined)),
        )
    notes = (summary.about(pages), introduction.aim, words.say("reading.ground_truth"))
    if found or introduction.picture:
        yield Slide(
            words.text("talk.question"), introduction.question, ((*blocks, Paragraph(introduction.aim)),), notes
        )


def _thresholds(pages: KindPages) -> Iterator[Slide]:
    words, analysis, kicker = pages.words, pages.analysis, pages.words.text("section.choice")
    if analysis.turns_on_thresholds and analysis.findings.curves:
        yield Slide(kicker, words.say("talk.thresholds"), ((curve_chart(pages, 2.6),),), (what_a_threshold_is(pages),))


def _ranking(pages: KindPages) -> Iterator[Slide]:
    if len(pages.analysis.contenders) > len(scorecard(pages).columns) or pages.analysis.sets:
        words, finding = pages.words, order_finding(pages.words, pages.analysis.order)
        notes = (finding, words.say("ranking.interval_meaning"), _is_it_real(pages))
        title = words.say("sets.grid", metric=words.metric())
        if len(pages.analysis.ranked) > 1:
            title = order_finding(words.for_a_slide, pages.analysis.order)
        yield Slide(words.text("section.ranking"), title, (tuple(overview(pages, _MOST_ROWS)),), notes)


def _findings(pages: KindPages) -> Iterator[Slide]:
    detail, words = in_detail(pages), pages.words
    gap = detail.analysis.findings.gathering.gap
    found = [
        *([_gap(detail, gap)] if gap else []),
        *detail.own_findings().slides,
        *_worst_words(detail),
        *calibration_slides(detail),
    ]
    on_set = note(words.say("talk.on_set", set=words.slice_value(detail.test_set)) if detail.test_set else ())
    return (replace(slide, footing=(*slide.footing, *on_set)) for slide in found)


def _gap(pages: KindPages, gap: Gap) -> Slide:
    words = pages.words
    part = next(each for each in pages.analysis.findings.slices if each.name == gap.slice)
    chart = gap_chart(pages, part, gap, on_a_slide=True)
    explained = words.say("slices.explained", slice=words.slice(gap.explained_by)) if gap.explained_by else ()
    key = note(words.say("talk.gap_key", metric=words.metric(gap.metric), slice=words.slice(gap.slice)), explained)
    evidence = without_full_stop(words.say(gap.evidence))
    told = spaced(
        words.say("slices.by", system=gap.system),
        words.say(
            "slices.sentence", evidence=evidence, slice=words.slice(gap.slice), value=words.slice_value(gap.value)
        ),
    )
    return Slide(
        words.text("section.mistakes"),
        gap_title(for_a_slide(pages), gap),
        ((chart, *key),),
        (told, gap_key(words, gap)),
    )


def _worst_words(pages: KindPages) -> Iterator[Slide]:
    words, examined, found = pages.words, pages.analysis.examined, pages.analysis.findings.gathering
    if not found.spots or not found.spots[0].words_matter or len(found.spots[0].words) < _FEWEST_WORDS:
        return
    spots = found.spots[0]
    table = spot_table(words, spots.words, spots.kind)
    named = note(words.say("talk.figures_of", system=examined))
    notes = (
        words.say("spots.order"),
        *gathering_sentences(words, found),
    )
    title = words.say("talk.worst_words", **spots.sizes)
    yield Slide(words.text("section.mistakes"), title, ((table, *named),), notes)


def _trend(pages: KindPages) -> Iterator[Slide]:
    words, trend, kicker = pages.words, pages.analysis.trend, pages.words.text("section.changes")
    if trend is None:
        return
    news = all_news(words, pages.analysis, trend)
    if len(trend.runs) > 1 and trend.drawn:
        body: tuple[Block, ...] = (trend_chart(pages, trend, 2.45), *note(trend_key(words, trend)))
        yield Slide(kicker, trend_title(words.for_a_slide, trend), (body,), news or (trend_key(words, trend),))
    if trend.moved:
        moved = tuple(moved_news(words, trend)[:_MOST_CHANGES])
        yield Slide(kicker, trend_headline(words.for_a_slide, trend.headline), ((Bullets(moved),),), moved)


def _closing(pages: KindPages) -> Iterator[Slide]:
    words, answer, next_steps = pages.words, worded_answer(for_a_slide(pages)), steps(pages)
    if blocks := (*next_steps, *summary.conclusion(pages)):
        listed = (item for block in next_steps if isinstance(block, Bullets) for item in block.items)
        decision = Callout(words.say("talk.to_decide"), answer.decision, "decision")
        title = words.say("talk.steps", n=len(pages.analysis.steps)) if next_steps else answer.headline
        yield Slide(words.text("talk.closing"), title, (blocks,), (answer.headline, *listed), footing=(decision,))


def _is_it_real(pages: KindPages) -> Text:
    """A question that the audience will ask, with its answer."""
    words, analysis = pages.words, pages.analysis
    if len(analysis.ranked) == 1:
        return spaced(words.say("talk.ask_sure"), how_sure(words, analysis.leading.score))
    finding = (*order_finding(words, analysis.order), Span("."))
    return spaced(words.say("talk.ask_real"), finding, words.say("talk.answer_real"))
