"""Where it goes wrong."""

from reportgen.compose.examples import examples
from reportgen.compose.findings import gap_sentence
from reportgen.compose.kinds.base import KindPages
from reportgen.compose.standings import score_cells
from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.language.numbers import percent, significant
from reportgen.model.document import (
    Block,
    Bullets,
    Cell,
    Chart,
    Columns,
    Curves,
    Heading,
    Paragraph,
    Section,
    Table,
    Together,
    as_text,
    plain_text,
    spaced,
)
from reportgen.model.findings import Slice
from reportgen.model.score import Score

_MOST_ROWS, _MOST_CURVES, _MOST_GRID_VALUES, _MOST_GAPS = 30, 6, 6, 5


def mistakes(pages: KindPages) -> Section | None:
    words, analysis = pages.words, pages.analysis
    blocks = [*pages.own_mistakes(), *_unanswered(words)]
    for each in analysis.slices:
        blocks += _slice(pages, each)
    blocks += [*_scores(words), *_words(words)]
    for found in analysis.mistakes:
        blocks += examples(pages, found)
    title = pages.mistakes_title(analysis.systems[analysis.examined].score, words.name(analysis.examined))
    return Section("mistakes", words.text("section.mistakes"), title, tuple(blocks)) if blocks else None


def _unanswered(words: Words) -> list[Block]:
    affected = [
        each for each in words.analysis.ranked if each.score.count("unanswered") or each.score.count("resolved")
    ]
    if not affected:
        return []
    blank = words.text("slices.blank")
    with_text = ["commonest"] if any(each.commonest_unanswered for each in affected) else []
    rows = tuple(
        (
            cell(words.short(each.system)),
            *(
                cell(
                    "; ".join(
                        f"{f'“{clip(text, 70)}”' if text else blank} ×{n:,}" for text, n in each.commonest_unanswered
                    )
                )
                for _ in with_text
            ),
            cell(each.score.count("resolved")),
            cell(each.score.count("unanswered")),
        )
        for each in affected[: 2 * _MOST_ROWS]
    )
    total = sum(each.score.count("unanswered") for each in affected)
    return [
        Heading(words.say("format.title" if total else "format.title_resolved", n=total)),
        Paragraph(words.say("format.lead")),
        Table(words.header("system", *with_text, "resolved", "unanswered", texts=1 + len(with_text)), rows),
    ]


def _slice(pages: KindPages, part: Slice) -> list[Block]:
    words, analysis = pages.words, pages.analysis
    examined, blank = analysis.examined, words.text("slices.blank")
    values = sorted((each for each in part.values if each.size_rank < _MOST_ROWS), key=lambda each: each.tiny)
    names = [clip(each.value or blank, 40) + (" *" if each.tiny else "") for each in values]
    columns = [name for name in ("n", *pages.slice_columns, *pages.columns) if name != analysis.metric]
    rows = tuple(
        (cell(name), *score_cells(pages, each.scores[examined], columns))
        for name, each in zip(names, values, strict=True)
    )
    key = "no_gap" if part.tested else "untested"
    if part.gaps:
        key = "differs"
    hidden = len(part.values) + part.left_out - len(values)
    notes = spaced(
        words.say("slices.tiny") if any(each.tiny for each in values) else (),
        words.say("slices.capped", n=hidden) if hidden else (),
        pages.slice_note(),
    )
    blocks: list[Block] = [
        Heading(words.say(f"slices.title_{key}", slice=part.name)),
        Paragraph(words.say(f"slices.lead_{key}", system=words.name(examined))),
        *([Bullets(tuple(gap_sentence(words, gap) for gap in part.gaps[:_MOST_GAPS]))] if part.gaps else []),
        Table((cell(part.name), *words.header(*columns, analysis.metric, "interval", texts=0)), rows),
        *([Paragraph(notes, "note")] if notes else []),
    ]
    blocks = [Together(tuple(blocks))] if len(rows) <= 10 else blocks
    sliced = sorted({i for each in values for i in each.scores})  # the history keeps no slices
    if len(sliced) > 1 and len(values) <= _MOST_GRID_VALUES:

        def shown(score: Score | None) -> Cell:
            if score is None:
                return number("–")
            return number(f"{words.value(score)} ({words.span(score)})" if len(values) <= 3 else words.value(score))

        every = tuple((cell(words.short(i)), *(shown(v.scores.get(i)) for v in values)) for i in sliced[:_MOST_ROWS])
        label = Paragraph(words.say("slices.every", metric=words.metric(), slice=part.name), "label")
        blocks.append(Together((label, Table((*words.header("system"), *(number(name) for name in names)), every))))
    return blocks


def _scores(words: Words) -> list[Block]:
    analysis = words.analysis
    if not analysis.curves:
        return []
    examined = next((each for each in analysis.curves if each.system == analysis.examined), analysis.curves[0])
    counts = examined.thresholds[0].counts
    lines = tuple((words.short(each.system), each.recall, each.precision) for each in analysis.curves[:_MOST_CURVES])
    level = (counts.share, words.text("ranking.at_random"))
    plot = Curves(lines, words.text("ranking.recall_axis"), words.text("ranking.precision_axis"), level)
    title = plain_text(words.of_scores("scores.title"))
    areas = tuple(
        (
            cell(words.short(each.system)),
            *(number(words.value(analysis.systems[each.system].score, m)) for m in ("roc_auc", "average_precision")),
        )
        for each in analysis.curves[:_MOST_ROWS]
    )
    thresholds = tuple(
        (
            cell(
                words.say("scores.best_f1")
                if each.target is None
                else words.say("scores.to_catch", share=percent(each.target, 0))
            ),
            number(significant(each.threshold, 4)),
            *map(cell, (each.counts.flagged, each.counts.tp, each.counts.fp)),
            *(number(words.share(getattr(each.counts, name), name)) for name in ("precision", "recall", "f1")),
        )
        for each in examined.thresholds
    )
    return [
        Together(
            (
                Heading(as_text(title)),
                Paragraph(words.of_scores("scores.lead")),
                Chart("curves", title, words.text("scores.alt"), plot, (6.8, 2.7)),
            )
        ),
        Together(
            (
                Table(words.header("system", "roc_auc", "average_precision"), areas),
                Paragraph(words.of_scores("scores.areas", share=percent(level[0])), "note"),
            )
        ),
        Together(
            (
                Heading(words.say("scores.thresholds", system=words.name(examined.system))),
                Table(words.header("aim", "threshold", "flagged", "tp", "fp", "precision", "recall", "f1"), thresholds),
                Paragraph(words.say("scores.optimistic"), "note"),
            )
        ),
    ]


def _words(words: Words) -> list[Block]:
    columns = tuple(
        (
            Heading(words.say(f"speech.most_{each.kind}")),
            Table(
                words.header("token", "times", f"of_{each.kind}"),
                tuple((cell(word), cell(times), cell(chances)) for word, times, chances in each.words),
            ),
        )
        for each in words.analysis.mistakes
        if each.words
    )
    return [Columns(columns)] if columns else []
