"""The talk: the answer first, then one idea per slide, with what to say about it."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.compose.calibration import calibration_slides
from reportgen.compose.caveats import all_cautions
from reportgen.compose.examples import one_example
from reportgen.compose.field import field, in_the_field
from reportgen.compose.figures import MOST_FIGURES, figures
from reportgen.compose.gates import passes_in_brief
from reportgen.compose.gathering import gathering_sentences, spot_table
from reportgen.compose.headline import headline
from reportgen.compose.kind_pages import KindPages, Lesson, for_a_slide, in_detail, per_thousand
from reportgen.compose.later_answer import worded_answer
from reportgen.compose.later_talk import later_slides
from reportgen.compose.lesson import how_sure
from reportgen.compose.outcome_bars import bars_of_pair
from reportgen.compose.sections import summary
from reportgen.compose.slices import gap_title
from reportgen.compose.standings import order_finding
from reportgen.compose.steps import steps
from reportgen.compose.thresholds import curve_chart, what_a_threshold_is
from reportgen.compose.topics import note
from reportgen.compose.words import Words, cell
from reportgen.errors import clip
from reportgen.language.numbers import times
from reportgen.language.text import Span, Text, as_text, plain_text, spaced, without_full_stop
from reportgen.model.document import (
    Block,
    Chart,
    Figure,
    Figures,
    Paragraph,
    Slide,
    Table,
    parts_of,
)
from reportgen.model.findings import Gap
from reportgen.model.values import Category, Column
from reportgen.stats.metrics import FALSE_ALARM_RATE

_MOST_ROWS, _FEWEST_WORDS, _LONGEST_TITLE, _CHART_SIZE = 5, 3, 140, (6.8, 2.2)


def slides(pages: KindPages, lesson: Lesson, byline: str) -> tuple[Slide, ...]:
    words, wanted = pages.words, pages.settings.sections
    teaching = [
        *(lesson.reading_slides if "reading" in wanted else ()),
        *(lesson.why_slides if "why" in wanted else ()),
    ]
    length = pages.settings.lesson or ("short" if pages.analysis.trend else "full")
    kept = {"full": teaching, "short": [each for each in teaching if each.essential], "none": []}[length]
    talk = [
        _opening(pages, byline),
        _answer(pages, lesson),
        *(later_slides(pages) if "changes" in wanted else ()),
        *_task(pages),
        *kept,
    ]
    for section, part in (("choice", _thresholds), ("ranking", _ranking), ("mistakes", _findings)):
        if section in wanted:
            talk += part(pages)
    talk += _closing(pages)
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
    words, told, on_slide = pages.words, headline(pages), headline(for_a_slide(pages))
    notes = (
        told.text,
        told.line,
        *all_cautions(pages)[1:],
        passes_in_brief(pages),
        *lesson.questions,
        _is_it_real(pages),
    )
    return Slide(
        on_slide.kicker or words.text("talk.conclusion"),
        _as_title(on_slide.text),
        (_headline_drawn(pages),),
        tuple(filter(None, notes)),
        on_slide.line,
        footing=note(summary.figures_note(pages)),
    )


def _headline_drawn(pages: KindPages) -> tuple[Block, ...]:
    """The chart of page 1, or else its systems as bars, or else its figures."""
    picture = [block for each in pages.pictures()[:1] for block in each.blocks[:1]]
    if picture and isinstance(picture[0], Chart):
        return Paragraph(as_text(picture[0].title), "note"), replace(picture[0], size=min(picture[0].size, _CHART_SIZE))
    if pages.bar(pages.analysis.leading.score):
        return (bars_of_pair(pages),)
    return figures(pages, MOST_FIGURES), *picture


def _as_title(text: Text) -> Text:
    """An author's conclusion can be of any length. The notes have it whole."""
    return text if len(plain_text(text)) <= _LONGEST_TITLE else as_text(clip(plain_text(text), _LONGEST_TITLE))


def _task(pages: KindPages) -> Iterator[Slide]:
    """Left out where there is no example and no picture: the opening slide has said the rest."""
    words, introduction, example = pages.words, pages.introduction(), one_example(in_detail(pages))
    blocks: tuple[Block, ...] = (Paragraph(summary.about(pages)), *introduction.picture)
    if example:
        blocks = (example, *note(words.say("talk.example", system=pages.analysis.examined)))
    notes = (summary.about(pages), introduction.aim, words.say("reading.ground_truth"))
    if example or introduction.picture:
        yield Slide(words.text("talk.question"), introduction.question, (blocks,), notes, introduction.aim)


def _thresholds(pages: KindPages) -> Iterator[Slide]:
    words, analysis, kicker = pages.words, pages.analysis, pages.words.text("section.choice")
    if analysis.turns_on_thresholds and analysis.findings.curves:
        yield Slide(
            kicker,
            words.say("talk.thresholds"),
            ((curve_chart(pages, 2.6),),),
            (what_a_threshold_is(pages),),
            words.say("talk.thresholds_point"),
        )


def _ranking(pages: KindPages) -> Iterator[Slide]:
    if (others := field(pages)) and (len(pages.analysis.contenders) > 2 or pages.analysis.sets):
        words, finding = pages.words, order_finding(pages.words, pages.analysis.order)
        notes = (finding, words.say("ranking.interval_meaning"), _is_it_real(pages))
        title = words.say("sets.grid", metric=words.metric())
        if len(pages.analysis.ranked) > 1:
            title = order_finding(words.for_a_slide, pages.analysis.order)
        shown, total = len(in_the_field(pages.analysis)), len(pages.analysis.ranked)
        (table, *key), answer = others.blocks, worded_answer(for_a_slide(pages))
        point = words.say(
            "talk.ranking_point",
            action=plain_text(without_full_stop(answer.action)).replace("\n", ". "),
            why=spaced(*answer.reasons[:1]),
        )
        yield Slide(
            words.text("section.ranking"),
            title,
            ((table,),),
            notes,
            point,
            footing=note(
                words.say("talk.capped", n=shown, total=total) if shown < total and not pages.sets else (),
                per_thousand(pages),
                *(each.text for each in key if isinstance(each, Paragraph)),
            ),
        )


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
    words, metric = pages.words, gap.metric
    value, rest = (
        f"“{words.slice_value(gap.value)}”",
        f"“{words.slice_value(gap.rest)}”" if gap.rest else words.text("slices.the_rest"),
    )
    title = gap_title(for_a_slide(pages), gap)
    if metric.is_percent and metric.lower_is_better and gap.others:
        values = {"value": value, "rest": rest, "metric": metric, "slice": Column(gap.slice)}
        title = words.say("talk.gap_times", times=times(gap.own / gap.others), **values)
    tones = ("false_alarm" if metric == FALSE_ALARM_RATE else "caught", "muted")
    shares, shown = (gap.own, gap.others), words.figures([gap.own, gap.others], metric)
    sides = tuple(
        Figure(as_text(name), figure, bar=(min(100, 100 * share), tone) if metric.is_percent else None)
        for name, figure, share, tone in zip((value, rest), shown, shares, tones, strict=True)
    )
    caption = words.say("talk.gap_key", metric=metric, slice=Column(gap.slice), system=gap.system)
    explained = words.say("slices.explained", slice=Column(gap.explained_by)) if gap.explained_by else ()
    evidence = without_full_stop(words.say(gap.evidence))
    told = words.say("slices.sentence", evidence=evidence, slice=Column(gap.slice), value=Category(gap.value))
    body: tuple[Block, ...] = (Figures(sides, caption), *note(explained))
    return Slide(words.text("section.mistakes"), title, (body,), (caption, told), told)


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
    yield Slide(words.text("section.mistakes"), title, ((table, *named),), notes, words.say("talk.worst_words_point"))


def _closing(pages: KindPages) -> Iterator[Slide]:
    """The headline again, over what to do next."""
    words, on_slide = pages.words, for_a_slide(pages)
    answer, told, next_steps = worded_answer(on_slide), headline(on_slide), steps(pages)
    body: tuple[Block, ...] = (next_steps,) if next_steps else ()
    if not next_steps or len(next_steps.steps) == 1:
        body = (figures(pages, MOST_FIGURES), *body)
    notes = (told.text, told.line, *(spaced(*each) for each in (next_steps.steps if next_steps else ())))
    point = words.say("talk.to_decide", question=words.say("decide.fails_gate") if told.is_alarm else answer.decision)
    if told.is_alarm and pages.analysis.chosen not in (None, pages.analysis.baseline):
        point = spaced(words.say("did.sentence", clause=without_full_stop(answer.action)), point)
    if conclusion := pages.settings.conclusion:
        point = words.say("name.author_note", text=clip(conclusion, 2 * _LONGEST_TITLE)) if told.is_alarm else ()
    title = told.text if told.kicker else answer.action
    yield Slide(told.kicker or words.text("talk.closing"), _as_title(title), (body,), notes, point)


def _is_it_real(pages: KindPages) -> Text:
    """A question that the audience will ask, with its answer."""
    words, analysis = pages.words, pages.analysis
    if len(analysis.ranked) == 1:
        return spaced(words.say("talk.ask_sure"), how_sure(words, analysis.leading.score))
    finding = (*order_finding(words, analysis.order), Span("."))
    return spaced(words.say("talk.ask_real"), finding, words.say("talk.answer_real"))
