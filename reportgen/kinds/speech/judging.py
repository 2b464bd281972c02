"""Answers to edits per utterance and, with a script, to ordinary outcomes per word."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.errors import InputError, over_limit, refusal
from reportgen.kinds.speech.align import align
from reportgen.kinds.speech.aligned_words import AlignedWords
from reportgen.kinds.speech.decisions import Alignment, Decisions, from_positions, from_speech
from reportgen.kinds.speech.detection import speech_kind
from reportgen.kinds.speech.tokens import Sequences, Tokenizer
from reportgen.kinds.speech.transcript_text import spelling_warnings, with_alternatives_settled, with_words_renamed
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array, categories, codes, constant, from_codes
from reportgen.model.runs import TEXT, Answers, Correction, Run, System, describing
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import renames_by_key
from reportgen.model.tasks import Task
from reportgen.options.settings import InputOptions
from reportgen.score.corrected_truths import with_corrected_truths
from reportgen.score.dates import run_per_date
from reportgen.score.items import TRUTH_COLUMNS, identify, missing_notes, of_the_items

_CLASSES = ("error", "correct")
_NO_TOKEN = -2  # equal to no token, and not to the gap either


@dataclass(frozen=True)
class _Splitter:
    """Splits columns of text into numbered words or characters, and refuses a transcript that is too long."""

    tokenizer: Tokenizer
    unit: str
    limit: int
    place: Callable[[int], Phrase]  # of a row

    def tokens(self, column: pd.Series) -> Sequences:
        split = self.tokenizer.characters if self.unit == "char" else self.tokenizer.words
        sequences = split(categories(column)).take(codes(column))
        longest = int(sequences.lengths.argmax())
        if (count := sequences.lengths[longest]) > self.limit:
            if self.unit == "char":
                excess = Phrase("limit.characters", place=self.place(longest), count=count)
            else:
                excess = Phrase("limit.words", place=self.place(longest), count=count)
            raise over_limit(excess, "transcript_length", self.limit, Phrase("limit.split"))
        return sequences


@dataclass(frozen=True)
class _Comparison:
    """What the model heard, set against what is true of each utterance."""

    heard: Sequences
    alignment: Alignment
    edits: dict[str, Array] | None  # None where only the positions of errors are given
    decisions: Decisions | None  # None without a script


def _judge(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    rows = with_words_renamed(rows, settings.renames)
    *earlier, latest = run_per_date(rows, systems, partial(_run, answers=answers, settings=settings))
    notes = (*latest.notes, *spelling_warnings(rows, settings))
    return [*earlier, replace(latest, notes=notes, unrun=_unrun(rows, answers, settings))]


def _unrun(rows: pd.DataFrame, answers: Answers, settings: InputOptions) -> pd.DataFrame | None:
    """Rows for the utterances that no system has, judged as if one system had heard nothing in them."""
    unrun = answers.unrun
    if unrun is None or any(name in rows and name not in unrun for name in TRUTH_COLUMNS):
        return None
    silent = unrun.assign(system=0, source=0, line=0, answer=constant("", len(unrun)))
    try:
        return _run(silent, [answers.systems[0]], replace(answers, unrun=None), settings).rows
    except InputError:  # a fault in a part of the truth file that nothing else uses
        return None


def _run(rows: pd.DataFrame, systems: Sequence[System], answers: Answers, settings: InputOptions) -> Run:
    if "counted" in rows:
        raise refusal("transcripts.counts")
    item, ids = identify(rows, *_truths(rows), systems, answers)
    utterances = _utterance_rows(rows, item, ids, answers)
    scoring = Scoring(
        "transcripts",
        map=renames_by_key(settings.renames),
        unit=settings.unit if "truth" in rows else "word",  # error positions count words
        normalize=settings.normalize,
        detects="script" in rows,
    )
    run = Run(tuple(systems), scoring, utterances=ids, notes=tuple(missing_notes(utterances, systems, ids, answers)))

    tokenizer = Tokenizer(settings.normalize)
    splitter = _Splitter(tokenizer, scoring.unit, settings.limits.transcript_length, partial(_place, rows, answers))
    if "truth" in rows:
        compared = _against_speech(rows, splitter, answers, settings)
    else:
        compared = _against_positions(rows, splitter)
    words = list(tokenizer.numbers)
    if compared.edits is not None:
        run = replace(run, edits=utterances.assign(**compared.edits))
    if compared.decisions is not None:
        run = _with_decisions(run, utterances, compared.decisions, words)
    shown = AlignedWords(
        run.systems,
        ids,
        utterances[["system", "item"]],
        compared.alignment,
        compared.heard,
        [*words, ""],
        scoring.detects,
    )
    return replace(run, aligned=shown.aligned, said_words=shown.said_words)


def _place(rows: pd.DataFrame, answers: Answers, at: int) -> Phrase:
    row = rows.iloc[at]
    return Phrase("place.with_id", place=answers.place(row), id=row["id"]) if "id" in rows else answers.place(row)


def _truths(rows: pd.DataFrame) -> tuple[Array, list[str]]:
    """All that is true of an utterance as one text: each row's index into the distinct texts, and those texts."""
    first, *others = (rows[name] for name in ("truth", "script", "positions") if name in rows)
    if not others:
        return codes(first), categories(first)
    joined = first.astype(str).str.cat([other.astype(str) for other in others], sep="\n")
    positions, distinct = pd.factorize(joined.str.replace(r"[^\S\n]+", " ", regex=True))
    return positions, distinct.tolist()


def _utterance_rows(rows: pd.DataFrame, item: Array, ids: pd.Index, answers: Answers) -> pd.DataFrame:
    """A row per transcript, with the columns that its edits and its words' outcomes both carry."""
    described = {name: column for name, column in describing(rows).items() if not name.startswith(TEXT)}
    return pd.DataFrame({"system": rows["system"], "item": item, **described, **of_the_items(rows, item, ids, answers)})


def _against_speech(rows: pd.DataFrame, splitter: _Splitter, answers: Answers, settings: InputOptions) -> _Comparison:
    """The edits from what was said to what was heard and, with a script, a decision per word."""
    settled = with_alternatives_settled(rows, answers, settings.normalize)
    heard = splitter.tokens(settled["answer"])
    script = splitter.tokens(settled["script"]) if "script" in rows else None
    said = splitter.tokens(settled["truth"])
    partners = align(said, heard)
    # Each system may fit other alternatives, so the checksum is of the reference as it is written.
    reference = said if settled is rows else splitter.tokens(rows["truth"])
    numbers = splitter.tokenizer.numbers
    edits = _edits(said, heard, partners) | {"reference": _checksums(reference, list(numbers))}
    if script is None:
        no_script, no_errors = np.full(len(said.values), -1), np.zeros(len(said.values), bool)
        differs = heard.at(partners) != said.values
        return _Comparison(
            heard, Alignment(said.owners, no_script, said.values, partners, no_errors, differs), edits, None
        )
    decisions = from_speech(script, said, heard, partners, numbers.get(" ", _NO_TOKEN))
    return _Comparison(heard, decisions.shown, edits, decisions)


def _against_positions(rows: pd.DataFrame, splitter: _Splitter) -> _Comparison:
    """A decision per word of the script, where the truth is only the positions of the errors."""
    heard = splitter.tokens(rows["answer"])
    splitter.tokens(rows["script"])  # refuses one that is too long
    scripts, positions = (rows[name].astype(str).tolist() for name in ("script", "positions"))
    decisions = from_positions(scripts, positions, heard, splitter.tokenizer, splitter.place)
    return _Comparison(heard, decisions.shown, None, decisions)


def _checksums(said: Sequences, words: list[str]) -> Array:
    """A checksum of each reference's words. The history keeps no text, so a changed reference has to show in this."""
    of_word = np.array([zlib.crc32(word.encode()) for word in words], np.int64)
    return np.bincount(said.owners, of_word[said.values], len(said.lengths)).astype(np.int64) % 2**32


def _edits(said: Sequences, heard: Sequences, partners: Array) -> dict[str, Array]:
    deletions = said.count(partners < 0)
    return {
        "substitutions": said.count(heard.at(partners) != said.values) - deletions,
        "deletions": deletions,
        "insertions": heard.lengths - (said.lengths - deletions),
        "length": said.lengths,
    }


def _with_decisions(run: Run, utterances: pd.DataFrame, decisions: Decisions, words: list[str]) -> Run:
    """The run with an outcome per word. The third word of the utterance u7 is the item u7#3."""
    words_of_row = np.bincount(decisions.row, minlength=len(utterances))
    utterance, system = utterances["item"].to_numpy(), utterances["system"].to_numpy()
    if not np.bincount(system, words_of_row).all():
        raise refusal("transcripts.empty_scripts")
    words_of_utterance = np.zeros(len(run.utterances), np.int64)
    words_of_utterance[utterance] = words_of_row
    first_item = np.cumsum(words_of_utterance) - words_of_utterance
    position = _positions_within(words_of_row)

    outcomes = utterances.iloc[decisions.row].reset_index(drop=True)
    sentence = from_codes(utterance[decisions.row], run.utterances)
    outcomes = outcomes.assign(
        utterance=sentence,
        sentence=sentence,
        unit=outcomes.get("unit", sentence),
        position=position.astype(np.int32),
        heard=from_codes(decisions.heard, [*words, ""]),
        item=(first_item[utterance[decisions.row]] + position).astype(np.int32),
        truth=(~decisions.error).astype(np.int16),
        answer=(~decisions.flagged).astype(np.int16),
        weight=np.int8(1),
        word=from_codes(decisions.word, words),
    )
    word_numbers = pd.Index(_positions_within(words_of_utterance) + 1).astype("str")
    items = run.utterances.repeat(words_of_utterance) + "#" + word_numbers
    extras = _diagnoses(decisions, system, len(run.systems))
    return replace(run, classes=_CLASSES, focus=0, outcomes=outcomes, items=items, extras=extras)


def _positions_within(lengths: Array) -> Array:
    """Each value's position in sequences that lie end to end. The lengths 2 and 3 give 0, 1, 0, 1, 2."""
    positions: Array = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return positions


def _diagnoses(decisions: Decisions, system_of_row: Array, systems: int) -> dict[int, dict[str, float]]:
    """Per system, the errors that it heard as they were said or as something else, and the words that it added."""
    if decisions.diagnosed is None:
        return {}
    system = system_of_row[decisions.row]
    sums = {
        "diagnosed": np.bincount(system, decisions.diagnosed),
        "misdiagnosed": np.bincount(system, decisions.error & decisions.flagged & ~decisions.diagnosed),
        "model_insertions": np.bincount(system_of_row, decisions.insertions),
    }
    return {number: {name: float(each[number]) for name, each in sums.items()} for number in range(systems)}


def _correct(run: Run, corrections: Sequence[Correction]) -> Run:
    """The run with corrected error positions. Errors that follow from a transcript must be corrected in that."""
    if "edits" in run.tables:
        raise refusal("corrections.not_applicable")
    return with_corrected_truths(run, corrections)


TRANSCRIPTS = Task(_judge, speech_kind, _correct, allows_focus=True)
