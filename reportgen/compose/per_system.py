"""Each system with its matrix, and the figures of one class."""

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.topics import note
from reportgen.compose.words import Words, number
from reportgen.language.text import Text, as_text
from reportgen.model.document import Block, Cell, Columns, Paragraph
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.score import ClassScore
from reportgen.stats.metrics import PRECISION, RECALL

_MOST_ROWS_OF_CARDS, LARGEST_HEATMAP = 20, 30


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


def class_shares(words: Words, own: ClassScore) -> tuple[Cell, ...]:
    """A class's precision, recall and F1."""
    return (
        number(words.figure(own.precision, PRECISION)),
        number(words.figure(own.recall, RECALL)),
        number(words.figure(own.f1), strong=True),
    )


def class_formula(words: Words, own: ClassScore, metric: Metric) -> Text:
    """One class's precision or recall, worked out."""
    whole, value = (own.real, own.recall) if metric == RECALL else (own.predicted, own.precision)
    return as_text(f"{own.right:,} ÷ {whole:,} = {words.precise.figure(value, metric)}")


def matrix_file_name(pages: KindPages, standing: Standing) -> str:
    """A name made of the whole, real names, as a shortened one is numbered afresh in each build."""
    system = standing.system
    return "matrix " + " · ".join(filter(None, (pages.test_set, system.model, system.versioned_prompt)))
