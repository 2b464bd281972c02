"""Ratings on a scale. The classes are its steps, from the truth's lowest to its highest."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import Phrase, clip, listing, over_limit, quoted, refusal
from reportgen.model.categorical import Array, categories, codes, frequencies, per_row
from reportgen.model.notes import Note
from reportgen.model.ratings import nearest_steps, on_whole_scale, rounded
from reportgen.model.runs import Answers, Correction, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions
from reportgen.score.chat import resolve
from reportgen.score.dates import by_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.outcome_rows import answers_read, outcomes_of
from reportgen.score.truths import with_truth

_NUMBER = re.compile(r"[-+]?(?:\d{1,9}(?:\.\d+|,\d\d?)?|\.\d+)(?:e-\d{1,3}|e\+?0?\d)?")
_OUT_OF = re.compile(r"(?i)(?<![\w./])(\d{1,3}(?:\.\d+)?)\s?(?:/|out of)\s?(\d{1,3})(?![\w/]|\.\d)")
_WITH_UNIT = re.compile(r"(?i)(?<=\d)\s?(?:점|stars?\b|points?\b)")
_JSON_KEY = re.compile(r'(?i)"(?:rating|score|grade|점수|평점)"(?=\s*:)')
_FEWEST_STEPS = 3


def judge_ratings(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    rows, notes = with_truth(rows, systems, answers, settings)
    renames = renames_by_key(settings.renames)
    true = per_row(rows["truth"], lambda text: _number(text, renames), float)
    if np.isnan(true).any():
        row = rows.iloc[int(np.isnan(true).argmax())]
        raise refusal(
            "ratings.no_number",
            place=answers.place(row),
            truth=clip(row["truth"]),
            mapping=quoted(clip(row["truth"]) + "=3"),
        )
    steps = range(int(rounded(true.min())), int(rounded(true.max())) + 1)
    if len(steps) > settings.limits.classes:
        excess = Phrase("limit.steps", count=len(steps))
        raise over_limit(excess, "classes", settings.limits.classes, Phrase("limit.check_truth"))
    scale = {"low": steps[0], "high": steps[-1]}
    notes.append(Note("read.scale", scale, on_pages=True))
    if len(steps) < _FEWEST_STEPS and (true != rounded(true)).any():
        notes.append(Note("read.coarse_scale", scale, warning=True, caveat="caveat.coarse_scale"))
    dated = by_date(rows.assign(true=true), systems)
    *earlier, latest = (_run(own, named, steps, answers, settings) for own, named in dated)
    return [*earlier, replace(latest, notes=(*notes, *latest.notes))]


def _run(rows: pd.DataFrame, systems: Sequence[System], steps: range, answers: Answers, settings: InputOptions) -> Run:
    renames, texts = renames_by_key(settings.renames), categories(rows["answer"])
    plain = np.array([_number(text, renames) for text in texts])
    values = np.array(
        [_in_chat(text, steps, renames) if math.isnan(v) else v for text, v in zip(texts, plain, strict=True)]
    )
    value, true = values[codes(rows["answer"])], rows["true"].to_numpy()
    if np.isnan(value).all():
        raise refusal(
            "ratings.no_answer_fits", place=answers.place(rows.iloc[0]), answers=listing(frequencies(rows["answer"]), 6)
        )
    truth, answer = nearest_steps(true, steps), nearest_steps(value, steps)
    which, distinct = pd.factorize(true)
    item, ids = identify(rows, which, [f"{each:g}" for each in distinct], systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, answer, answers).assign(
        answer_value=value, truth_rest=true - rounded(true)
    )
    read = answers_read(rows, len(systems), np.isnan(values), np.isnan(plain) & ~np.isnan(values))
    notes = [*missing_notes(outcomes, systems, ids, answers), *read.notes]
    if (outside := (value < steps[0] - 1) | (value > steps[-1] + 1)).any():
        found = {"n": int(outside.sum()), "text": listing(frequencies(rows["answer"][outside]), 3)}
        notes.append(Note("read.off_scale", found, warning=True, caveat="caveat.off_scale"))
    return Run(
        tuple(systems),
        Scoring("ratings", map=renames),
        tuple(map(str, steps)),
        outcomes=outcomes,
        items=ids,
        extras=read.extras,
        unanswered=read.commonest if settings.item_text else {},
        unrun=_unrun(answers, steps, renames),
        notes=tuple(notes),
    )


def with_ratings(run: Run, corrections: Sequence[Correction]) -> tuple[Run, Array]:
    """The run on a scale that holds these corrected truths, and their values."""
    values = np.array([_number(each.truth, run.scoring.map) for each in corrections], float)
    low, high = min(map(int, run.classes)), max(map(int, run.classes))
    for each, value in zip(corrections, values, strict=True):
        if not low - 1 <= value <= high + 1:  # the test set may have lacked an end of the scale
            raise refusal("corrections.no_rating", place=each.place, truth=clip(each.truth), low=low, high=high)
    return on_whole_scale(run, rounded(values).astype(int).tolist()), values


def _number(text: str, renames: Mapping[str, str]) -> float:
    """NaN for anything else."""
    key = renames.get(label_key(text), label_key(text))
    return float(key.replace(",", ".")) if _NUMBER.fullmatch(key) else math.nan


def _in_chat(text: str, steps: range, renames: Mapping[str, str]) -> float:
    """The test set may lack the top of the scale, but "4/10" is not a rating from 1 to 5."""
    if any(not steps[-1] <= int(found[2]) < 2 * steps[-1] for found in _OUT_OF.finditer(text)):
        return math.nan
    text = _JSON_KEY.sub('"answer"', _WITH_UNIT.sub("", _OUT_OF.sub(r"\1", text)))
    decimals = (label_key(each) for each in re.findall(r"\d{1,9}\.\d+", text)[:20])
    possible = list(dict.fromkeys((*map(str, steps), *decimals)))
    known = {key: number for number, key in enumerate(possible)}
    found = resolve(text, known | {old: known[new] for old, new in renames.items() if new in known})
    return math.nan if found is None else float(possible[found])


def _unrun(answers: Answers, steps: range, renames: Mapping[str, str]) -> pd.DataFrame | None:
    if answers.unrun is None or "truth" not in answers.unrun:
        return None
    true = per_row(answers.unrun["truth"], lambda text: _number(text, renames), float)
    true = true[~np.isnan(true)]
    truth = nearest_steps(true, steps)
    rest = {"truth_rest": true - (steps[0] + truth), "answer": len(steps), "answer_value": math.nan, "weight": 1}
    return pd.DataFrame({"truth": truth, **rest})
