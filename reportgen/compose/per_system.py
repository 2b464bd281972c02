"""Each system with its matrix, and one system class by class."""

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.matrices import LARGEST_HEATMAP, LARGEST_TABLE, class_chart, class_matrix
from reportgen.compose.topics import note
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

_MOST_CLASS_ROWS, _MOST_ROWS_OF_CARDS = 20, 20


def confusions(words: Words, index: int, most: int, brief: bool = False) -> Table | None:
    score, wrong = words.analysis.systems[index].score, words.analysis.findings.profiles[index].confusions[:most]
    columns = ("truth", "answer", "times") if brief else ("truth", "answer", "times", "of_class")
    rows = tuple(
        (
            cell(words.label(truth)),
            cell(words.label(answer)),
            cell(count),
            number(words.share(count / score.classes[truth].real)),
        )[: len(columns)]
        for truth, answer, count in wrong
    )
    return Table(words.header(*columns, texts=2), rows) if rows else None


def system_cards(pages: KindPages) -> list[Block]:
    words, analysis, across = pages.words, pages.analysis, pages.matrices_across
    most = _MOST_ROWS_OF_CARDS * across
    cards: list[tuple[Block, ...]] = []
    for index, each in enumerate(analysis.ranked[:most]):
        name = words.marked(index) if each.set_aside else f"{each.rank}. {words.short(index)}"
        cards.append((Paragraph(as_text(name), "label"), *filter(None, [pages.matrix_block(index)])))
    while len(cards) % across:
        cards.append(())
    rows = (Columns(tuple(cards[at : at + across])) for at in range(0, len(cards), across))
    capped = words.say("ranking.capped", n=most, total=len(analysis.ranked)) if len(analysis.ranked) > most else ()
    return [Paragraph(words.say("systems.lead")), *rows, *note(capped)]


def weakest_classes(words: Words, index: int, most: int) -> Table:
    score, order = words.analysis.systems[index].score, words.analysis.findings.profiles[index].weakest_first
    rows = tuple(
        (
            cell(words.label(i)),
            number(f"{own.right:,} / {own.real:,}"),
            cell(own.predicted - own.right),
            number(words.share(own.f1), strong=True),
        )
        for i, own in ((i, score.classes[i]) for i in order[:most])
    )
    return Table(words.header("class", "found", "wrongly_given", "f1"), rows)


def per_class(words: Words, with_matrix: bool) -> list[Block]:
    analysis = words.analysis
    score = analysis.systems[analysis.featured].score
    count, system = len(score.classes), words.name(analysis.featured)
    order = analysis.findings.profiles[analysis.featured].weakest_first[:_MOST_CLASS_ROWS]
    rows = tuple(
        (
            cell(words.label(i)),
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
    heading = Heading(words.say("matrix.title", system=system))
    if count > LARGEST_TABLE:
        capped = words.say("systems.matrix_capped", n=LARGEST_HEATMAP) if count > LARGEST_HEATMAP else ()
        note = Paragraph(spaced(words.say("systems.heatmap"), capped), "note")
        blocks.append(Together((heading, note, class_chart(words, analysis.featured))))
    elif with_matrix:
        blocks.append(Together((heading, class_matrix(words, score))))
    return blocks
