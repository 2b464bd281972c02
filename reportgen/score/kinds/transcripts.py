"""Answers to edits per utterance and, with a script, to ordinary outcomes per word."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import InputError, Phrase, over_limit, refusal
from reportgen.model.categorical import Array, categories, codes, constant, from_codes
from reportgen.model.runs import TEXT, Answers, Run, System, describing
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import renames_by_key
from reportgen.options.settings import InputOptions
from reportgen.score.align import align
from reportgen.score.aligned_words import Lines
from reportgen.score.dates import by_date
from reportgen.score.decisions import Alignment, Decisions, from_positions, from_speech
from reportgen.score.items import groups_by_item, identify, missing_notes
from reportgen.score.tokens import Sequences, Tokenizer
from reportgen.score.transcript_text import doubts, mapped, with_alternatives_settled

_CLASSES = ("error", "correct")


def judge_transcripts(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    rows = mapped(rows, settings.renames)
    *earlier, latest = (_run(own, named, answers, settings) for own, named in by_date(rows, systems))
    return [
        *earlier,
        replace(latest, notes=(*latest.notes, *doubts(rows, settings)), unrun=_unrun(rows, answers, settings)),
    ]


def _unrun(rows: pd.DataFrame, answers: Answers, settings: InputOptions) -> pd.DataFrame | None:
    """Judged as if nothing had been heard."""
    unrun = answers.unrun
    if unrun is None or any(name in rows and name not in unrun for name in ("truth", "script", "positions")):
        return None
    silent = unrun.assign(system=0, source=0, line=0, answer=constant("", len(unrun)))
    try:
        return _run(silent, answers.systems[:1], replace(answers, unrun=None), settings).rows
    except InputError:  # a fault in a part of the truth file that nothing else uses
        return None


def _run(rows: pd.DataFrame, systems: Sequence[System], answers: Answers, settings: InputOptions) -> Run:
    if "counted" in rows:
        raise refusal("transcripts.counts")
    tokenizer = Tokenizer(settings.normalize)
    unit = settings.unit if "truth" in rows else "word"  # error positions count words

    def place(at: int) -> Phrase:
        row = rows.iloc[at]
        return Phrase("place.with_id", place=answers.place(row), id=row["id"]) if "id" in rows else answers.place(row)

    def tokens(name: str, source: pd.DataFrame | None = None) -> Sequences:
        split = tokenizer.characters if unit == "char" else tokenizer.words
        column = (rows if source is None else source)[name]
        sequences = split(categories(column)).take(codes(column))
        longest, limit = int(sequences.lengths.argmax()), settings.limits.transcript_length
        if sequences.lengths[longest] > limit:
            excess = Phrase("limit.words", place=place(longest), count=sequences.lengths[longest])
            if unit == "char":
                excess = Phrase("limit.characters", place=place(longest), count=sequences.lengths[longest])
            raise over_limit(excess, "transcript_length", limit, Phrase("limit.split"))
        return sequences

    described = {name: column for name, column in describing(rows).items() if not name.startswith(TEXT)}
    item, ids = identify(rows, *_truths(rows), systems, answers)
    base = pd.DataFrame({"system": rows["system"], "item": item, **described})
    if (groups := groups_by_item(rows, item, ids, answers)) is not None:
        base["group"] = groups
    scoring = Scoring(
        "transcripts",
        map=renames_by_key(settings.renames),
        unit=unit,
        normalize=settings.normalize,
        detects="script" in rows,
    )
    run = Run(tuple(systems), scoring, utterances=ids, notes=tuple(missing_notes(base, systems, ids, answers)))

    as_written, rows = rows, with_alternatives_settled(rows, answers, settings)
    heard = tokens("answer")
    script = tokens("script") if "script" in rows else None
    decisions = None
    if "truth" in rows:
        said = tokens("truth")
        partners = align(said, heard)
        reference = said if rows is as_written else tokens("truth", as_written)
        checksums = _checksums(reference, list(tokenizer.numbers))
        run = replace(run, edits=base.assign(**_edits(said, heard, partners), reference=checksums))
        if script is not None:
            decisions = from_speech(script, said, heard, partners, tokenizer.numbers.get(" ", -2))
    else:
        scripts, positions = (rows[name].astype(str).tolist() for name in ("script", "positions"))
        decisions = from_positions(scripts, positions, heard, tokenizer, place)

    words = list(tokenizer.numbers)
    if decisions is None:
        gaps, right = np.full(len(said.values), -1), np.zeros(len(said.values), bool)
        shown = Alignment(said.owners, gaps, said.values, partners, right, heard.at(partners) != said.values)
    else:
        run, shown = _with_decisions(run, base, decisions, words), decisions.shown
    lines = Lines(run.systems, ids, base[["system", "item"]], shown, heard, [*words, ""], decisions is not None)
    return replace(run, aligned=lines.aligned, said_words=lines.said_words)


def _truths(rows: pd.DataFrame) -> tuple[Array, list[str]]:
    """All that is true of an utterance, as one value."""
    first, *others = (rows[name] for name in ("truth", "script", "positions") if name in rows)
    if not others:
        return codes(first), categories(first)
    joined = first.astype(str).str.cat([other.astype(str) for other in others], sep="\n")
    positions, distinct = pd.factorize(joined.str.replace(r"[^\S\n]+", " ", regex=True))
    return positions, distinct.tolist()


def _checksums(said: Sequences, words: list[str]) -> Array:
    """The history keeps no text, so a changed reference has to show in a checksum of its words."""
    marks = np.array([zlib.crc32(word.encode()) for word in words], np.int64)
    return np.bincount(said.owners, marks[said.values], len(said.lengths)).astype(np.int64) % 2**32


def _edits(said: Sequences, heard: Sequences, partners: Array) -> dict[str, Array]:
    deletions = said.count(partners < 0)
    return {
        "substitutions": said.count(heard.at(partners) != said.values) - deletions,
        "deletions": deletions,
        "insertions": heard.lengths - (said.lengths - deletions),
        "length": said.lengths,
    }


def _with_decisions(run: Run, base: pd.DataFrame, decisions: Decisions, words: list[str]) -> Run:
    per_row = np.bincount(decisions.row, minlength=len(base))
    utterance, system = base["item"].to_numpy(), base["system"].to_numpy()
    if not np.bincount(system, per_row).all():
        raise refusal("transcripts.empty_scripts")
    sizes = np.zeros(len(run.utterances), np.int64)
    sizes[utterance] = per_row
    layout = Sequences(np.empty(0), sizes)
    within = np.arange(len(decisions.row)) - (np.cumsum(per_row) - per_row)[decisions.row]
    numbers = pd.Index(np.arange(sizes.sum()) - layout.starts[layout.owners] + 1).astype("str")
    outcomes = base.iloc[decisions.row].reset_index(drop=True)
    sentence = from_codes(utterance[decisions.row], run.utterances)
    outcomes = outcomes.assign(
        utterance=sentence,
        sentence=sentence,
        unit=outcomes.get("unit", sentence),
        position=within.astype(np.int32),
        heard=from_codes(decisions.heard, [*words, ""]),
        item=(layout.starts[utterance[decisions.row]] + within).astype(np.int32),
        truth=(~decisions.error).astype(np.int16),
        answer=(~decisions.flagged).astype(np.int16),
        weight=np.int8(1),
        word=from_codes(decisions.word, words),
    )
    extras: dict[int, dict[str, float]] = {}
    if decisions.diagnosed is not None:
        of_decision = system[decisions.row]
        sums = {
            "diagnosed": np.bincount(of_decision, decisions.diagnosed),
            "misdiagnosed": np.bincount(of_decision, decisions.error & decisions.flagged & ~decisions.diagnosed),
            "model_insertions": np.bincount(system, decisions.insertions),
        }
        extras = {i: {name: float(each[i]) for name, each in sums.items()} for i in range(len(run.systems))}
    items = run.utterances[layout.owners] + "#" + numbers
    return replace(run, classes=_CLASSES, focus=0, outcomes=outcomes, items=items, extras=extras)
