"""The talk: the report's story with one idea per slide, and what to say about it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from reportgen.compose import findings
from reportgen.compose.matrices import outcome_matrix
from reportgen.compose.sections import changes, ranking, reading, summary, systems, why
from reportgen.compose.standings import interval_chart
from reportgen.compose.words import Words, cell
from reportgen.model.counts import Counts
from reportgen.model.document import (
    Bars,
    Block,
    Bullets,
    Chart,
    Figure,
    Heading,
    Paragraph,
    Slide,
    Table,
    Text,
    as_text,
    spaced,
)

_MOST_SYSTEMS, _MOST_ROWS = 8, 5


def slides(words: Words, byline: str) -> tuple[Slide, ...]:
    analysis, wanted = words.analysis, words.settings.sections
    about = spaced(summary.simulated(words), as_text(words.settings.description))
    opening = (Paragraph(about),) if about else ()
    talk = [
        Slide(
            byline,
            as_text(summary.title(words)),
            (opening,),
            (words.say("talk.opening"), findings.test_set(words)),
            opening=True,
        )
    ]
    talk.append(_question(words))
    if "reading" in wanted:
        talk += _outcomes(reading.lesson(words)) if analysis.classes else [_error_rate(words)]
    if "why" in wanted:
        talk += _why(words)
    if "ranking" in wanted:
        talk += _results(words)
    if "changes" in wanted and analysis.trend:
        chart = changes.trend_chart(words, analysis.trend, 2.6)
        notes = (*changes.news(words, analysis.trend), words.say("changes.trend_note"))
        talk.append(Slide(words.text("section.changes"), changes.title(words, analysis.trend), ((chart,),), notes))
    return tuple(replace(slide, title=_without_full_stop(slide.title)) for slide in (*talk, _closing(words)))


def _without_full_stop(title: Text) -> Text:
    return (*title[:-1], replace(title[-1], text=title[-1].text.removesuffix("."))) if title else title


def _question(words: Words) -> Slide:
    analysis, kind = words.analysis, words.analysis.kind
    points = (findings.test_set(words), words.say(f"talk.aim_{kind}"), words.say("reading.ground_truth"))
    blocks: list[Block] = [Bullets(points)]
    if counts := analysis.systems[0].score.counts:
        label = words.text("talk.bar", real=counts.real, n=counts.n)
        bar = Bars(((label, (("ink", counts.real), ("passed", counts.others))),))
        blocks.append(Chart("test-set", label, label, bar, (4.6, 0.5)))
    return Slide(words.text("talk.question"), words.say(f"talk.question_{kind}"), (tuple(blocks),), points)


def _outcomes(taught: reading.Lesson) -> Iterator[Slide]:
    words, counts = taught.words, taught.counts
    matrix = outcome_matrix(words, counts, story=not words.settings.story, stacked=True)
    named = Paragraph(words.say("matrix.title", system=taught.system), "note")
    halves = (words.say("reading.true_false"), words.say("reading.positive_negative"), words.say("reading.not_good"))
    told = findings.reading_of(words, words.analysis.systems[words.analysis.featured].score, taught.system)
    yield Slide(
        words.text("section.reading"),
        words.say("reading.title"),
        ((matrix, named), (Paragraph(taught.story),)),
        (taught.story, told, *halves),
    )
    for metric in ("precision", "recall"):
        start = words.say(f"talk.{metric}_start")
        worked = (
            Paragraph(start),
            Paragraph(words.say(f"term.{metric}"), "label"),
            Paragraph(as_text(f"{taught.fraction(metric)} ="), "formula"),
            Paragraph(as_text(taught.value(metric)), "big"),
        )
        lit = outcome_matrix(words, counts, lit=taught.lit(metric), stacked=True)
        notes = (start, taught.sentence(metric), words.say(f"talk.{metric}_note", value=taught.value(metric)))
        yield Slide(words.text(f"term.{metric}"), taught.sentence(metric), ((lit, named), worked), notes)
    captions = {metric: as_text(taught.fraction(metric)) for metric in ("precision", "recall")}
    captions["f1"] = words.say("talk.f1_of")
    figures = tuple(
        (Figure(words.say(f"term.{metric}"), taught.value(metric), 100 * (getattr(counts, metric) or 0), caption),)
        for metric, caption in captions.items()
    )
    score = words.analysis.systems[words.analysis.featured].score
    macro = [words.say("reading.macro", value=words.value(score))] * (words.analysis.focus is None)
    formula = words.say("reading.f1_formula", fraction=taught.f1_fraction, value=taught.value("f1"))
    yield Slide(words.text("term.f1"), words.say("reading.f1_title"), figures, (taught.f1_reason, formula, *macro))


def _error_rate(words: Words) -> Slide:
    example = reading.error_rate_example(words)
    labels = (*example.labels[:-1], words.text("line.mistake"))  # PDF/UA wants a header for every cell
    rows = tuple(
        (cell(label), *(cell(texts[i], "confused" if tone == "differs" else "") for texts, tone in example.columns))
        for i, label in enumerate(labels)
    )
    summed = words.say("rate.sum", metric=words.metric(), system=words.name(words.analysis.featured))
    blocks = (
        Table((), rows, "grid"),
        Paragraph(words.say("rate.example"), "note"),
        Paragraph(summed),
        Paragraph(reading.error_rate_formula(words), "formula"),
    )
    notes = (words.say("rate.compare"), summed, reading.error_rate_formula(words), words.say("rate.lower"))
    return Slide(words.text("section.reading"), words.say("rate.title", metric=words.metric()), (blocks,), notes)


def _why(words: Words) -> Iterator[Slide]:
    analysis = words.analysis
    counts = analysis.systems[analysis.featured].score.counts
    if not analysis.classes or (counts and not (counts.real and counts.others)):
        return
    accuracy = (words.say("why.accuracy"), _why_not_accuracy(words))
    if not counts:
        macro = words.say("reading.macro", value=words.value(analysis.systems[analysis.featured].score))
        blocks = (why.trivial_table(words), Paragraph(macro))
        yield Slide(words.text("section.why_context"), why.trivial_title(words), (blocks,), accuracy)
        return
    kicker, told = why.kicker(words, counts), why.dots_reading(words, counts)
    picture: tuple[Block, ...] = (chart,) if (chart := why.dots(words, counts)) else ()
    body = (*picture, Paragraph(findings.lift(words, counts) or told))
    yield Slide(kicker, why.share_title(words, counts), (body,), (told, _why_so_low(words, counts)))
    title = words.say("talk.two_ways", for_other=words.share(counts.mirrored.f1), for_target=words.share(counts.f1))
    yield Slide(kicker, title, why.two_ways(words, counts).columns, (title, *accuracy))


def _results(words: Words) -> Iterator[Slide]:
    analysis = words.analysis
    kicker, leader = words.text("talk.results"), analysis.systems[0].score
    did = findings.reading_of(words, leader, words.name(0))
    alone = len(analysis.ranked) == 1
    top = words.say(
        "talk.alone" if alone else "talk.top", system=words.name(0), metric=words.metric(), value=words.value(leader)
    )
    if alone:
        yield Slide(kicker, top, summary.figures(words, leader).columns, (did, words.say("ranking.interval_meaning")))
    else:
        yield Slide(kicker, top, (_overview(words),), (top, did))
        count = min(_MOST_SYSTEMS, len(analysis.ranked))
        chart = interval_chart(words, _MOST_SYSTEMS, 6.4, 1.6 / max(3, count))
        overlap = words.say("talk.overlap") if analysis.verdict.behind else ()
        key = Paragraph(spaced(words.say("talk.interval_key"), overlap, _capped(words, count)), "note")
        yield Slide(
            kicker, ranking.title(words), ((chart, key),), (words.say("ranking.interval_meaning"), _is_it_real(words))
        )
    featured = analysis.systems[analysis.featured].score
    if analysis.focus is None and (table := systems.confusions(words, featured, 5)):
        told = words.say("systems.per_class", system=words.name(analysis.featured))
        blocks = (table, Paragraph(as_text(words.short(analysis.featured)), "note"))
        yield Slide(
            words.text("section.mistakes"), words.say("systems.confusions"), (blocks,), (told, systems.title(words))
        )
    if not analysis.classes and len(analysis.ranked) > 1:
        yield Slide(
            words.text("section.mistakes"),
            systems.title(words),
            ((systems.edits_chart(words, _MOST_ROWS), *_capped_note(words)),),
            (words.say("systems.lead_transcripts"), did),
        )


def _overview(words: Words) -> tuple[Block, ...]:
    blocks = tuple(block for block in summary.overview(words, _MOST_ROWS) if not isinstance(block, Heading))
    is_list = any(isinstance(block, Table) and block.style == "plain" for block in blocks)
    return (*blocks, *_capped_note(words)) if is_list else blocks


def _capped_note(words: Words) -> tuple[Block, ...]:
    return (Paragraph(capped, "note"),) if (capped := _capped(words, _MOST_ROWS)) else ()


def _capped(words: Words, shown: int) -> Text:
    total = len(words.analysis.ranked)
    return words.say("talk.capped", n=shown, total=total) if shown < total else ()


def _closing(words: Words) -> Slide:
    headline, body = findings.verdict(words)
    choices = tuple(findings.choices(words))
    blocks: list[Block] = []
    for lead, *reasons in choices:
        blocks += [Paragraph(lead), Bullets(tuple(reasons))] if reasons else [Paragraph(lead)]
    blocks = blocks or [Bullets(tuple(islice(findings.takeaways(words), 2)) or (body,))]
    counts = words.analysis.systems[0].score.counts
    questions = (_why_so_low(words, counts) if counts else (), _why_not_accuracy(words), _is_it_real(words))
    notes = (headline, body, *(spaced(*each) for each in choices), *findings.caveats(words), *filter(None, questions))
    return Slide(words.text("talk.conclusion"), headline, ((*blocks, *summary.conclusion(words)),), notes)


def _why_so_low(words: Words, counts: Counts) -> Text:
    if not counts.is_low_because_rare:
        return spaced(words.say("talk.ask_context"), lifted) if (lifted := findings.lift(words, counts)) else ()
    rare = words.say("talk.answer_low", real=counts.real, n=counts.n, f1=words.share(counts.mirrored.f1))
    return spaced(words.say("talk.ask_low"), rare, findings.lift(words, counts))


def _why_not_accuracy(words: Words) -> Text:
    return (
        spaced(words.say("talk.ask_accuracy"), words.say("talk.answer_accuracy", finding=why.trivial_title(words)))
        if words.analysis.classes
        else ()
    )


def _is_it_real(words: Words) -> Text:
    if len(words.analysis.ranked) == 1:
        bounds = words.bounds(words.analysis.systems[0].score)
        return spaced(
            words.say("talk.ask_sure"),
            words.say("card.interval", **bounds) if bounds else words.say("card.no_interval"),
        )
    return spaced(words.say("talk.ask_real"), *findings.verdict(words))
