"""Spans in a sentence. Each set of them that occurs is one of the run's classes, as with several labels."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np
import pandas as pd

from reportgen.errors import clip, listing, refusal
from reportgen.kinds.spans.metrics import Spans
from reportgen.kinds.spans.spans import TextSpan, from_offsets, from_tags, name_of
from reportgen.model.categorical import Array, categorical, categories, codes, frequencies, recode
from reportgen.model.notes import Note
from reportgen.model.runs import NO_ELEMENTS, SENTENCE_TEXT, Answers, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, plain, renames_by_key
from reportgen.model.tags import PADDING, entries
from reportgen.model.tasks import Task
from reportgen.options.settings import InputOptions
from reportgen.score.dates import run_per_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.outcome_rows import answers_read, outcomes_of, unrun_outcomes

_NOT_TAGS = -1


@dataclass(frozen=True)
class _Cell:
    spans: list[TextSpan] | None  # None where it cannot be read
    tags: int = _NOT_TAGS  # how many it has
    fault: str = ""  # a part that is no tag and no span


class _Reader:
    """Reads cells, and gives each type one spelling and each set of spans one number."""

    def __init__(self, settings: InputOptions) -> None:
        self._renames = {label_key(old): plain(new) for old, new in settings.renames.items()}
        # Numbered tags, as Hugging Face's data sets have them, are named by `classes` in the settings.
        self._renames = {str(number): tag for number, tag in enumerate(settings.classes)} | self._renames
        self.types: dict[str, str] = {}
        self.sets: dict[str, int] = {}

    def cell(self, text: str, blank_is_empty: bool) -> _Cell:
        if not text.strip():
            return _Cell([] if blank_is_empty or text == NO_ELEMENTS else None)
        parts = entries(text)
        are_tags = bool(parts) and all(isinstance(each, str | int) for each in parts)
        if are_tags:
            parts = [self._renames.get(label_key(str(each)), str(each).strip()) for each in parts]
        spans, faults = from_tags(parts) if are_tags else from_offsets(parts)
        if len(faults) > len(parts) / 2:
            return _Cell(None, fault=faults[0])
        return _Cell(self._renamed(spans), len(parts) if are_tags else _NOT_TAGS, next(iter(faults), ""))

    def numbers(self, cells: Sequence[_Cell]) -> Array:
        """The number of each cell's set, or -1."""
        names = (None if each.spans is None else name_of(each.spans) for each in cells)
        return np.array(
            [-1 if name is None else self.sets.setdefault(name, len(self.sets)) for name in names], np.int32
        )

    def _renamed(self, spans: list[TextSpan]) -> list[TextSpan]:
        """--map "MISC=" leaves a type out."""
        renamed = [each._replace(type=self._renames.get(label_key(each.type), each.type)) for each in spans]
        return [
            each._replace(type=self.types.setdefault(label_key(each.type), each.type)) for each in renamed if each.type
        ]


def _judge(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    if "truth" in rows and any(PADDING in text for text in categories(rows["truth"])):
        sides = [name for name in ("truth", "answer", "tokens") if name in rows]
        rows = rows.assign(**{name: categorical([*map(_unpadded, rows[name], rows["truth"])]) for name in sides})
    return run_per_date(rows, systems, partial(_run, answers=answers, settings=settings))


def _unpadded(text: str, truth: str) -> str:
    """Without the places where the truth is padded. A list that is shorter has lost them already."""
    parts, is_kept = entries(text), [str(each) != PADDING for each in entries(truth)]
    return json.dumps([*compress(parts, is_kept)]) if len(parts) == len(is_kept) and not all(is_kept) else text


def _run(rows: pd.DataFrame, systems: Sequence[System], answers: Answers, settings: InputOptions) -> Run:
    if "counted" in rows:
        raise refusal("spans.counts")
    reader, rows = _Reader(settings), rows.assign(truth=rows["truth"].cat.remove_unused_categories())
    true_cells = [reader.cell(text, blank_is_empty=True) for text in categories(rows["truth"])]
    true_types = dict(reader.types)
    # If the truth leaves a cell blank to say "no spans", so may an answer. Otherwise a blank is unanswered.
    blank_is_empty = "" in categories(rows["truth"])
    given_cells = [reader.cell(text, blank_is_empty) for text in categories(rows["answer"])]
    _check(rows, true_cells, given_cells, answers)

    truth, meaning = reader.numbers(true_cells)[codes(rows["truth"])], reader.numbers(given_cells)
    unrun = None
    if answers.unrun is not None and "truth" in answers.unrun:
        unrun = reader.numbers([reader.cell(text, True) for text in answers.unrun["truth"]])
    unanswered = len(reader.sets)  # known only now that every set has its number
    answer = np.where(meaning < 0, unanswered, meaning)[codes(rows["answer"])]
    item, ids = identify(rows, truth, [label_key(name) for name in reader.sets], systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, answer, answers)
    by_token = any(each.tags != _NOT_TAGS for each in true_cells) or _has_token_lists(rows)
    if "tokens" in rows:
        outcomes[SENTENCE_TEXT] = recode(rows["tokens"], _as_sentence) if by_token else rows["tokens"]

    read = answers_read(rows, len(systems), meaning < 0, np.zeros(len(meaning), bool), settings.item_text)
    notes = [Note("read.span_types", {"n": len(true_types), "classes": listing(sorted(true_types.values()))})]
    if strays := dict.fromkeys(each.fault for each in given_cells if each.fault and each.spans is not None):
        notes.append(Note("read.stray_tags", {"text": listing(strays, 3)}, warning=True))
    return Run(
        tuple(systems),
        Scoring("spans", map=renames_by_key(settings.renames), unit="word" if by_token else "char"),
        tuple(reader.sets),
        outcomes=outcomes,
        items=ids,
        extras=read.extras,
        unanswered=read.unanswered,
        unrun=None if unrun is None else unrun_outcomes(unrun[unrun >= 0], unanswered),
        notes=(*notes, *missing_notes(outcomes, systems, ids, answers), *read.notes),
    )


def _check(rows: pd.DataFrame, true_cells: Sequence[_Cell], given_cells: Sequence[_Cell], answers: Answers) -> None:
    """Refuse what cannot be set side by side: either would give a low score that is not the system's."""
    truths, given = (
        [true_cells[code] for code in codes(rows["truth"])],
        [given_cells[code] for code in codes(rows["answer"])],
    )
    for at, (truth, answer) in enumerate(zip(truths, given, strict=True)):
        if truth.fault:
            raise refusal("spans.no_tag", place=answers.place(rows.iloc[at]), text=clip(truth.fault))
        if _NOT_TAGS not in (truth.tags, answer.tags) and truth.tags != answer.tags:
            raise refusal(
                "spans.other_length", place=answers.place(rows.iloc[at]), truth=truth.tags, answer=answer.tags
            )
        if truth.spans and answer.spans and (truth.tags == _NOT_TAGS) != (answer.tags == _NOT_TAGS):
            raise refusal("spans.tags_and_offsets", place=answers.place(rows.iloc[at]))
    table = answers.table_of(rows)
    true_types, given_types = ({span.type for cell in side for span in cell.spans or ()} for side in (truths, given))
    if not true_types:
        raise refusal("spans.none", table=table).unclear(table)
    if all(each.spans is None for each in given):
        raise refusal("spans.no_answer_fits", table=table, answers=listing(frequencies(rows["answer"]), 3)).unclear(
            table
        )
    if len(given_types) > 1 and not true_types & given_types:
        raise refusal(
            "spans.other_types", table=table, truth=listing(sorted(true_types)), answers=listing(sorted(given_types))
        )


def _has_token_lists(rows: pd.DataFrame) -> bool:
    """Offsets beside a list of tokens count tokens, and beside a text they count characters."""
    return "tokens" in rows and any(text.startswith(('["', "['")) for text in categories(rows["tokens"])[:50])


def _as_sentence(tokens: str) -> str:
    """With one space between tokens and none inside them, so that the spans can be found again."""
    return " ".join("␣".join(str(each).split()) or "␣" for each in entries(tokens))


SPANS = Task(_judge, Spans)
