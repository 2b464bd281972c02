"""Each system with its matrix, and one system class by class."""

from reportgen.compose.kinds.parts import KindPages
from reportgen.compose.matrices import LARGEST_HEATMAP, LARGEST_TABLE, class_chart, class_matrix
from reportgen.compose.topics import note
from reportgen.compose.words import Words, cell, number
from reportgen.language.text import as_text, spaced
from reportgen.model.document import Block, Cell, Columns, Heading, Paragraph, Table, Together
from reportgen.model.kinds.classes import ClassProfile
from reportgen.model.score import ClassScore, Score

_MOST_CLASS_ROWS, _MOST_ROWS_OF_CARDS = 20, 20


def confusions(words: Words, score: Score, profile: ClassProfile, most: int, brief: bool = False) -> Table | None:
    titles = ["column.truth", "column.answer", "column.times"] + ([] if brief else ["column.of_class"])
    rows = []
    for truth, answer, count in profile.confusions[:most]:
        share = number(words.figure(count / score.classes[truth].real))
        rows.append((cell(words.label(truth)), cell(words.label(answer)), cell(count), share)[: len(titles)])
    return Table(words.header(*titles, texts=2), tuple(rows)) if rows else None


def system_cards(pages: KindPages) -> list[Block]:
    """Each system's name over its matrix, a few to a row."""
    words, ranked, matrices = pages.words, pages.analysis.ranked, pages.matrices()
    most = _MOST_ROWS_OF_CARDS * matrices.across
    cards: list[tuple[Block, ...]] = []
    for each in ranked[:most]:
        name = words.marked(each) if each.set_aside else f"{each.rank}. {words.short(each)}"
        cards.append((Paragraph(as_text(name), "label"), *filter(None, [matrices.block(each)])))
    while len(cards) % matrices.across:
        cards.append(())
    rows = (Columns(tuple(cards[at : at + matrices.across])) for at in range(0, len(cards), matrices.across))
    capped = words.say("ranking.capped", n=most, total=len(ranked)) if len(ranked) > most else ()
    return [Paragraph(words.say("systems.lead")), *rows, *note(capped)]


def weakest_classes(words: Words, score: Score, profile: ClassProfile, most: int) -> Table:
    rows = []
    for at in profile.weakest_first[:most]:
        own = score.classes[at]
        found, f1 = number(f"{own.right:,} / {own.real:,}"), number(words.figure(own.f1), strong=True)
        rows.append((cell(words.label(at)), found, cell(own.predicted - own.right), f1))
    return Table(words.header("column.class", "column.found", "column.wrongly_given", "f1"), tuple(rows))


def class_shares(words: Words, own: ClassScore) -> tuple[Cell, ...]:
    """A class's precision, recall and F1."""
    return (
        number(words.figure(own.precision, "precision")),
        number(words.figure(own.recall, "recall")),
        number(words.figure(own.f1), strong=True),
    )


def per_class(pages: KindPages, profile: ClassProfile, with_matrix: bool) -> list[Block]:
    """The featured system's table of classes, and its matrix where that is asked for or is too large to be a card."""
    words, featured = pages.words, pages.analysis.featured
    count, system = len(featured.score.classes), words.name(featured)
    rows = []
    for at in profile.weakest_first[:_MOST_CLASS_ROWS]:
        own = featured.score.classes[at]
        rows.append(
            (cell(words.label(at)), *map(cell, (own.real, own.predicted, own.right)), *class_shares(words, own))
        )
    capped = words.say("systems.classes_capped", n=_MOST_CLASS_ROWS, total=count) if count > _MOST_CLASS_ROWS else ()
    titles = ("column.class", "column.real", "column.predicted", "column.right", "precision", "recall", "f1")
    blocks: list[Block] = [
        Paragraph(spaced(words.say("systems.per_class", system=system), capped)),
        Table(words.header(*titles), tuple(rows)),
    ]
    heading = Heading(words.say("matrix.title", system=system))
    if count > LARGEST_TABLE:
        capped = words.say("systems.matrix_capped", n=LARGEST_HEATMAP) if count > LARGEST_HEATMAP else ()
        blocks.append(
            Together((heading, *note(words.say("systems.heatmap"), capped), class_chart(pages, featured, profile)))
        )
    elif with_matrix:
        blocks.append(Together((heading, class_matrix(words, featured.score))))
    return blocks
