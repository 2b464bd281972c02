"""What the user sees in the terminal. Their own text is never taken for markup."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TextIO

import pandas as pd

from reportgen.errors import clip, printable
from reportgen.language.messages import Language
from reportgen.language.numbers import decimal, percent
from reportgen.language.text import plain_text
from reportgen.model.analysis import Analysis
from reportgen.model.notes import Note
from reportgen.options.settings import Settings

_MOST_ROWS, _MOST_ALIKE, _LONG_WORK_SECONDS = 15, 12, 5


def say(text: str, colour: str = "") -> None:
    if colour and sys.stderr.isatty():
        from rich.console import Console

        Console(stderr=True).out(printable(text), style=colour, highlight=False)
        return
    try:
        print(printable(text), file=sys.stderr)
    except BrokenPipeError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Its reader has gone, as with `| head`. The work goes on, since the exit status still tells of the gates."""
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


@contextlib.contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A spinner in a terminal. In a log, a line now and then once the work has turned out to be long."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("") as status:
            yield lambda step: status.update(Text(f"{printable(step)} …"))
        return
    last = time.monotonic()

    def log(step: str) -> None:
        nonlocal last
        if time.monotonic() - last > _LONG_WORK_SECONDS:
            say(f"{step} …")
            last = time.monotonic()

    yield log


def show_notes(notes: Sequence[Note], language: Language) -> None:
    for number, note in enumerate(notes):
        alike = sum(each.key == note.key for each in notes[:number])
        if alike < _MOST_ALIKE or note.warning:
            say(
                ("! " if note.warning else "") + language.text(note.phrase),
                "yellow" if note.warning else "",
            )


def show_ranking(analysis: Analysis, settings: Settings, language: Language) -> None:
    from reportgen.compose.caveats import all_cautions
    from reportgen.compose.later_answer import worded_answer
    from reportgen.compose.pages import pages_of
    from reportgen.compose.standings import standings_key, standings_table

    pages = pages_of(analysis, settings, language)
    table = standings_table(pages, _MOST_ROWS, brief=True)
    rows = ([plain_text(cell.text) for cell in row[:-1]] for row in table.rows)  # the last column is a picture
    _show_table([(plain_text(cell.text), cell.numeric) for cell in table.header[:-1]], rows, stderr=True)
    if key := plain_text(standings_key(pages, analysis.ranked[:_MOST_ROWS])).strip():
        say(key)
    if len(analysis.ranked) > _MOST_ROWS:
        say(pages.words.text("ranking.capped", n=_MOST_ROWS, total=len(analysis.ranked)))
    answer = worded_answer(pages)
    told = [answer.headline, *answer.reasons, *all_cautions(pages)[:1]]
    say(" ".join(map(plain_text, told)).replace("\n", " ") + "\n")


def show_gates(analysis: Analysis, settings: Settings, language: Language) -> None:
    """A line for each gate, the gravest last."""
    if not analysis.gates:
        return
    from reportgen.compose.gates import gate_writer
    from reportgen.compose.pages import pages_of

    writer = gate_writer(pages_of(analysis, settings, language), by_label=True)
    for outcome in reversed(analysis.gates):
        say(plain_text(writer.line(outcome)), "red" if outcome.status else "")


def show_runs(systems: pd.DataFrame) -> None:
    """A row for each record, with its first system."""
    if systems.empty:
        say("No runs are recorded yet.")
        return
    header = [("Run", False), ("Test set", False), ("Items", True), ("Systems", True), ("First", False)]
    rows = []
    for name, run in systems.groupby("run", sort=False):
        first = run.iloc[0]
        metric = first["ranked_by"]
        value, shown = first[metric.name], percent if metric.is_percent else decimal
        score = f"{metric.name} {'undefined' if pd.isna(value) else shown(value)}"
        system = clip("/".join(filter(None, (first["model"], first["prompt"]))))
        name += " (corrected)" if run["corrected"].all() else ""
        sizes = f"{first['n']:,}", str(len(run))
        rows.append([name, clip(first["test_set"]), *sizes, system, score, clip(first["note"])])
    _show_table([*header, ("Score", True), ("Note", False)], rows, stderr=False)


def _show_table(header: Sequence[tuple[str, bool]], rows: Iterable[Sequence[str]], stderr: bool) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for title, numeric in header:
        table.add_column(Text(printable(title)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(text)) for text in row))
    stream = sys.stderr if stderr else sys.stdout
    console = Console(file=stream, width=None if stream.isatty() else 200)
    console.on_broken_pipe = lambda: discard(stream)  # type: ignore[method-assign]
    console.print(table)
