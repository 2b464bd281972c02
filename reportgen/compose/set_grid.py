"""The systems against the test sets, as a grid of scores."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.pictures import scale_of
from reportgen.compose.roles import with_role
from reportgen.compose.topics import note
from reportgen.compose.words import TIED, Words, cell, number
from reportgen.model.analysis import Analysis, TestSet
from reportgen.model.document import Block, Cell, Table
from reportgen.model.ranking import Standing

MOST_COLUMNS, _PALEST, _DEEPEST = 6, 0.04, 0.62


def in_mean(analysis: Analysis) -> list[TestSet]:
    return [each for each in analysis.sets if each.in_mean]


def set_grid(pages: KindPages, most: int, systems: Sequence[Standing] = ()) -> list[Block]:
    """The grid in about `most` rows, with its notes."""
    words, ranked, sets = pages.words, pages.analysis.contenders, len(in_mean(pages.analysis))
    table = sets_table(pages, systems or ranked[:most], most)
    systems_shown, sets_shown = len(table.rows), sets
    if sets > MOST_COLUMNS:
        systems_shown, sets_shown = len(table.header) - 1, len(table.rows) - 1
    notes = note(
        words.say("sets.key") if len(ranked) > 1 else (),
        words.say("talk.capped", n=systems_shown, total=len(ranked)) if systems_shown < len(ranked) else (),
        words.say("sets.capped", n=sets_shown, total=sets) if sets_shown < sets else (),
    )
    return [table, *notes]


def sets_table(pages: KindPages, systems: Sequence[Standing], most_sets: int) -> Table:
    """A row for each system; or, where the sets are too many for columns, a row for each of `most_sets`."""
    words, analysis, sets = pages.words, pages.analysis, in_mean(pages.analysis)
    is_turned = len(sets) > MOST_COLUMNS
    if is_turned:
        systems, sets = systems[: MOST_COLUMNS - 2], _notable_first(analysis)[:most_sets]
    titles = (words.column(analysis.metric), words.text("sets.mean"), *(words.slice_value(each.name) for each in sets))
    lines = [tuple(map(cell, titles))]
    depth_of = _depths(analysis, systems)
    for system in systems:
        on_sets = (_box(words, each.analysis, each.analysis.standing_of(system), depth_of) for each in sets)
        lines.append((cell(with_role(pages, system)), _box(words, analysis, system, depth_of, strong=True), *on_sets))
    header, *rows = zip(*lines, strict=True) if is_turned else lines
    return Table(header, tuple(rows), "grid")


def _notable_first(analysis: Analysis) -> list[TestSet]:
    """The sets of the mean: those on which the leader loses, then its weakest, then the rest."""
    return sorted(in_mean(analysis), key=lambda each: (not each.is_lost, each is not analysis.weakest_set))


def _depths(analysis: Analysis, systems: Sequence[Standing]) -> Callable[[float], float]:
    """From a score to the depth of its colour. The best in the grid is the darkest."""
    metric = analysis.metric
    values = [each.analysis.standing_of(system).score.of(metric) for each in in_mean(analysis) for system in systems]
    place = scale_of(metric.merit(each) for each in values if each is not None)
    return lambda value: _PALEST + (_DEEPEST - _PALEST) * max(0, min(1, place(metric.merit(value)) / 100))


def _box(
    words: Words, analysis: Analysis, standing: Standing, depth_of: Callable[[float], float], strong: bool = False
) -> Cell:
    shown, value = words.value(standing.score), standing.score.of(analysis.metric)
    if standing.tied_with_best and len(analysis.ranked) > 1:
        shown += f" {TIED}"
    return (
        number(shown, strong, "rest")
        if value is None
        else replace(number(shown, strong, "caught"), depth=depth_of(value))
    )
