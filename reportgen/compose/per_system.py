"""Each system with its matrix, and one system class by class."""

from collections.abc import Callable

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.matrices import LARGEST_HEATMAP, LARGEST_TABLE, class_chart, class_matrix
from reportgen.compose.words import Words, cell, number
from reportgen.model.document import (
    Block,
    Columns,
    Heading,
    Paragraph,
    Table,
    Together,
    as_text,
    spaced,
)

_MOST_CLASS_ROWS, _MOST_CONFUSIONS = 80, 10
MOST_SYSTEMS = 60


def confusions(words: Words, most: int) -> Table | None:
    """Of the featured system."""
    featured = words.analysis.featured
    score, wrong = words.analysis.systems[featured].score, words.analysis.findings.profiles[featured].confusions[:most]
    rows = tuple(
        (
            cell(words.label(truth)),
            cell(words.label(answer)),
            cell(count),
            number(words.share(count / score.classes[truth].real)),
        )
        for truth, answer, count in wrong
    )
    return Table(words.header("truth", "answer", "times", "of_class", texts=2), rows) if rows else None


def system_cards(pages: KindPages, matrix: Callable[[int], Block], across: int) -> list[Block]:
    words, analysis = pages.words, pages.analysis
    metrics = dict.fromkeys((*pages.trend_metrics, analysis.metric))
    cards: list[tuple[Block, ...]] = []
    for index, each in enumerate(analysis.ranked[:MOST_SYSTEMS]):
        figures = " · ".join(f"{words.column(metric)} {words.value(each.score, metric)}" for metric in metrics)
        name = f"{each.rank}. {words.short(index)}" if each.coverage == "complete" else f"† {words.short(index)}"
        below = (Paragraph(pages.did(each.score, words.text("name.it")), "note"), Paragraph(as_text(figures), "note"))
        cards.append((Paragraph(as_text(name), "label"), matrix(index), *below))
    while len(cards) % across:
        cards.append(())
    rows = (Columns(tuple(cards[at : at + across])) for at in range(0, len(cards), across))
    return [Paragraph(words.say("systems.lead")), *rows]


def per_class(words: Words, with_matrix: bool) -> list[Block]:
    analysis = words.analysis
    score = analysis.systems[analysis.featured].score
    count, system = len(score.classes), words.name(analysis.featured)
    order = analysis.findings.profiles[analysis.featured].weakest_first[:_MOST_CLASS_ROWS]
    rows = tuple(
        (
            cell(f"{i + 1}. {words.label(i)}" if count > LARGEST_TABLE else words.label(i)),
            *(cell(value) for value in (each.real, each.predicted, each.right)),
            *(
                number(words.share(getattr(each, name), name), strong=name == "f1")
                for name in ("precision", "recall", "f1")
            ),
        )
        for i, each in ((i, score.classes[i]) for i in order)
    )
    capped = words.say("systems.classes_capped", n=_MOST_CLASS_ROWS, total=count) if count > _MOST_CLASS_ROWS else ()
    blocks: list[Block] = [
        Paragraph(spaced(words.say("systems.per_class", system=system), capped)),
        Table(words.header("class", "real", "predicted", "right", "precision", "recall", "f1"), rows),
    ]
    if table := confusions(words, _MOST_CONFUSIONS):
        blocks.append(Together((Heading(words.say("systems.confusions")), table)))
    heading = Heading(words.say("matrix.title", system=system))
    if count > LARGEST_TABLE:
        capped = words.say("systems.matrix_capped", n=LARGEST_HEATMAP) if count > LARGEST_HEATMAP else ()
        note = Paragraph(spaced(words.say("systems.heatmap"), capped), "note")
        blocks.append(Together((heading, note, class_chart(words, analysis.featured))))
    elif with_matrix:
        blocks.append(Together((heading, class_matrix(words, score))))
    return blocks
