"""What the user is told about a run as a whole: what was read, and what was left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from reportgen.errors import clip
from reportgen.language.messages import Language
from reportgen.language.text import plain_text
from reportgen.model.analysis import Analysis
from reportgen.model.notes import Note, of_test_sets
from reportgen.model.runs import Answers, Run, Timeline
from reportgen.options.settings import Settings
from reportgen.options.spelling import QUOTED

_BREAKS = {"test_set": "read.break_test_set", "scoring": "read.break_scoring"}
_ITEM_TEXT = ("ids", "text")  # the values of a note that --no-item-text hides


def notes_on_input(answers: Answers, runs: Sequence[Run], from_frame: bool) -> Iterator[Note]:
    sizes = {"n": len(answers.files), "systems": len({system.name for system in answers.systems})}
    roles = (f"{role} = {clip(', '.join(names), 120)}" for role, names in answers.columns.items())
    yield Note("read.frame" if from_frame else "read.input", sizes)
    yield Note("read.columns", {"columns": "; ".join(roles)})
    yield from answers.notes
    yield from of_test_sets({run.test_set_name: run.notes for run in runs})


def notes_on_runs(
    runs: Sequence[Run], lines: Iterable[Timeline], left_out: int, earlier: int, later: int
) -> Iterator[Note]:
    """`left_out` counts systems. `earlier` and `later` count the recorded runs before and after this one."""
    if left_out:
        yield Note("read.left_out", {"n": left_out}, caveat="caveat.left_out")
    if earlier:
        yield Note("read.history", {"n": earlier}, on_pages=True)
    if later:
        yield Note("read.later_runs", {"n": later}, on_pages=True)
    if (dates := len({run.date for run in runs})) > 1:
        yield Note("read.dated", {"n": dates}, on_pages=True)
    for line in lines:
        yield from (Note(_BREAKS[cause], warning=True) for date, cause in line.breaks if date == line.date)


def with_notes(analysis: Analysis, first: Sequence[Note], language: Language, settings: Settings) -> Analysis:
    """The analysis with these notes before its own, and with its warnings and failed gates in words."""
    notes: list[Note] = []
    for note in (*first, *analysis.notes):
        if note not in notes:  # test sets can each say the same
            notes.append(note)
    if not settings.item_text:
        notes = [_without_item_text(note) for note in notes]
    return replace(
        analysis,
        notes=tuple(notes),
        warnings=tuple(language.text(note.phrase) for note in notes if note.warning),
        failed_gates=_failed_gates(analysis, settings) if analysis.failures else (),
    )


def _failed_gates(analysis: Analysis, settings: Settings) -> tuple[str, ...]:
    """The failures for programs: in English, and without the user's own names and messages."""
    from reportgen.compose.gates import gate_writer
    from reportgen.compose.pages import pages_of

    pages = pages_of(analysis, replace(settings, nouns={}, names={}), Language.load("en"))
    return tuple(plain_text(gate_writer(pages, by_label=True).in_full(each)) for each in analysis.failures)


def _without_item_text(note: Note) -> Note:
    values = {name: "…" if name in _ITEM_TEXT else value for name, value in note.values.items()}
    if "flag" in values:  # what is to be mapped is a cell's text
        values["flag"] = re.sub(rf"--map ({QUOTED}|\S+)", "--map …", values["flag"])
    return replace(note, values=values)
