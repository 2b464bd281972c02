"""One system, class by class."""

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.per_system import LARGEST_HEATMAP, class_shares
from reportgen.compose.pictures import Part, stack_cells
from reportgen.compose.topics import note
from reportgen.compose.words import Words, cell, number
from reportgen.kinds.labels.pages.matrices import LARGEST_TABLE, class_chart, class_matrix
from reportgen.kinds.labels.profile import ClassProfile
from reportgen.language.text import spaced
from reportgen.model.document import Block, Heading, Paragraph, Table, Together
from reportgen.model.score import Score
from reportgen.stats.metrics import F1, PRECISION, RECALL

_MOST_CLASS_ROWS = 20


def confusions(words: Words, score: Score, most: int, brief: bool = False) -> Table | None:
    found = ClassProfile(score).confusions[:most]
    if not found:
        return None
    bars = stack_cells([[Part("missed", words.column("column.times"), count)] for *_, count in found])
    rows = []
    for (truth, answer, count), bar in zip(found, bars, strict=True):
        share = number(words.figure(count / score.classes[truth].real))
        rows.append((cell(words.label(truth)), cell(words.label(answer)), *([cell(count)] if brief else [bar, share])))
    titles = ["column.truth", "column.answer", "column.times"] + ([] if brief else ["column.of_class"])
    return Table(words.header(*titles, texts=len(titles) - 1), tuple(rows))


def weakest_classes(words: Words, score: Score, most: int) -> Table:
    rows = []
    for at in ClassProfile(score).weakest_first[:most]:
        own = score.classes[at]
        found, f1 = number(f"{own.right:,} / {own.real:,}"), number(words.figure(own.f1), strong=True)
        rows.append((cell(words.label(at)), found, cell(own.predicted - own.right), f1))
    return Table(words.header("column.class", "column.found", "column.wrongly_given", F1), tuple(rows))


def per_class(pages: KindPages, with_matrix: bool) -> list[Block]:
    """The featured system's table of classes, and its matrix where that is asked for or is too large to be a card."""
    words, featured = pages.words, pages.analysis.featured
    count, system = len(featured.score.classes), words.name(featured)
    rows = []
    for at in ClassProfile(featured.score).weakest_first[:_MOST_CLASS_ROWS]:
        own = featured.score.classes[at]
        rows.append(
            (cell(words.label(at)), *map(cell, (own.real, own.predicted, own.right)), *class_shares(words, own))
        )
    capped = words.say("systems.classes_capped", n=_MOST_CLASS_ROWS, total=count) if count > _MOST_CLASS_ROWS else ()
    titles = ("column.class", "column.real", "column.predicted", "column.right", PRECISION, RECALL, F1)
    blocks: list[Block] = [
        Paragraph(spaced(words.say("systems.per_class", system=system), capped)),
        Table(words.header(*titles), tuple(rows)),
    ]
    heading = Heading(words.say("matrix.title", system=system))
    if count > LARGEST_TABLE:
        capped = words.say("systems.matrix_capped", n=LARGEST_HEATMAP) if count > LARGEST_HEATMAP else ()
        blocks.append(Together((heading, *note(words.say("systems.heatmap"), capped), class_chart(pages, featured))))
    elif with_matrix:
        blocks.append(Together((heading, class_matrix(pages, featured, featured.score))))
    return blocks
