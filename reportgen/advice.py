"""What to do about a table that could not be read as it was given. No advice is given before it has been tried."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from reportgen.errors import InputError, Proposal
from reportgen.language.messages import Phrase
from reportgen.load.answers import load, table_titled
from reportgen.load.repeated_ids import proposals_on_ids, proposals_on_keys
from reportgen.load.roles.preview import other_tables, preview
from reportgen.load.roles.proposals import proposals_for
from reportgen.model.notes import Note
from reportgen.options import config
from reportgen.options.settings import Settings
from reportgen.options.spelling import as_flags
from reportgen.score.judge import judge

# Spells the user's own call with these options added: as a command, or as Python.
Call = Callable[[Mapping[str, object]], str]

_FIRST_ROWS, _MOST_TRIALS, _MOST_STEPS, _MOST_SHOWN = 5000, 30, 3, 5


@dataclass(frozen=True)
class _Tried:
    """A proposal with which the start of the input could be read."""

    proposal: Proposal
    rights: bytes  # which rows it finds right, so that two ways to one result are known as such
    contradicted: bool  # by the file's own marks, or the accuracy that it gives


def settled(
    error: InputError, settings: Settings, frame: pd.DataFrame | None, call: Call
) -> tuple[Mapping[str, object], list[Note]]:
    """The options of the one reading that makes sense, and what to say of it.

    Where there is none, or there are several, the error is raised again with the first rows and a call for each.
    """
    if not error.about:
        raise error
    trials = _Trials(settings, frame)
    tried = list(trials.working(error, Proposal({}, (), is_sure=True), _MOST_STEPS))
    if not tried and trials.obstacle:
        raise trials.obstacle from None
    tried = [each for each in tried if not each.contradicted] or tried
    sure = [each for each in tried if each.proposal.is_sure]
    if len({each.rights for each in sure}) != 1:
        ordered = sorted(tried, key=lambda each: not each.proposal.is_sure)
        raise _with_advice(error, [each.proposal for each in ordered[:_MOST_SHOWN]], settings, frame, call) from None
    options = sure[0].proposal.options
    notes = [error.instead or Note("read.taken_as", {"flag": as_flags(options)})]
    if rival := next((each for each in tried if each.rights != sure[0].rights), None):
        notes.append(Note("read.other_reading", {"flag": as_flags(rival.proposal.options)}, warning=True))
    return options, notes


class _Trials:
    """Reads the start of the input in one way after another, up to a limit."""

    def __init__(self, settings: Settings, frame: pd.DataFrame | None) -> None:
        self._settings, self._frame = settings, frame
        self._done: list[Mapping[str, object]] = []
        self.obstacle: InputError | None = None  # what stopped a sure reading, which is then the real fault

    def working(self, error: InputError, so_far: Proposal, steps: int) -> Iterator[_Tried]:
        """The proposals that mend the error. One that leads to another doubt is followed for this many steps."""
        for step in self._proposals(error, config.changed(self._settings, so_far.options)):
            is_sure = so_far.is_sure and step.is_sure and error.may_be_settled
            proposal = Proposal({**so_far.options, **step.options}, (*so_far.meaning, *step.meaning), is_sure)
            takes_back = any(proposal.options[name] != value for name, value in so_far.options.items())
            if takes_back or proposal.options in self._done or len(self._done) == _MOST_TRIALS:
                continue
            self._done.append(proposal.options)
            try:
                yield self._tried(proposal)
            except InputError as next_error:
                if proposal.is_sure and not next_error.about:
                    self.obstacle = self.obstacle or next_error
                if next_error.about and steps > 1:
                    yield from self.working(next_error, proposal, steps - 1)

    def _proposals(self, error: InputError, settings: Settings) -> Sequence[Proposal]:
        if error.proposals:
            return error.proposals
        table = table_titled(error.about, settings, self._frame)
        if table is None:
            return []
        if error.phrase and error.phrase.key == "ids.repeated":
            return list(proposals_on_ids(table, settings))
        if error.phrase and error.phrase.key == "ids.two_truths":
            return list(proposals_on_keys(table, settings.model_name))
        return proposals_for(table, settings)

    def _tried(self, proposal: Proposal) -> _Tried:
        settings = replace(config.changed(self._settings, proposal.options), corrections=())
        answers = load(settings, self._frame, first_rows=_FIRST_ROWS)
        runs = judge(answers, answers.systems, settings)
        rights = [run.rows["truth"] == run.rows["answer"] for run in runs if run.outcomes is not None]
        return _Tried(
            proposal,
            b"".join(each.to_numpy().tobytes() for each in rights),
            contradicted=any(
                note.key in ("read.stated_differs", "read.marks_differ") for run in runs for note in run.notes
            ),
        )


def _with_advice(
    error: InputError, proposals: Sequence[Proposal], settings: Settings, frame: pd.DataFrame | None, call: Call
) -> InputError:
    parts: list[Phrase | str] = [error.phrase or str(error)]
    if (table := table_titled(error.about, settings, frame)) is not None:
        if settings.item_text and len(table.frame):
            parts.append(Phrase("advice.first_rows", rows=preview(table)))
        if table.others:
            parts.append(Phrase("advice.other_tables", tables=other_tables(table)))
    if proposals:
        parts.append(Phrase("advice.choose") if len(proposals) > 1 else Phrase("advice.one"))
        parts += (Phrase("advice.proposal", meaning=each.meaning, call=call(each.options)) for each in proposals)
    return InputError(Phrase("advice.paragraphs", parts=parts))
