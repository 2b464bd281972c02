"""Ratings on a scale. The classes are its steps, from the truth's lowest to its highest."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.errors import clip, listing, quoted, refusal
from reportgen.kinds.ratings.measurements import Measurements
from reportgen.kinds.ratings.metrics import Ratings
from reportgen.kinds.ratings.scale import nearest_steps, on_whole_scale, rounded
from reportgen.model.categorical import Array, categories, codes, frequencies, per_row
from reportgen.model.chat import resolve
from reportgen.model.marks import is_a_stand_in, off_scale
from reportgen.model.notes import Note
from reportgen.model.runs import Answers, Correction, Run, System
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.model.tasks import Task
from reportgen.options.settings import InputOptions
from reportgen.score.corrected_truths import with_corrected_truths
from reportgen.score.dates import run_per_date
from reportgen.score.items import identify, missing_notes
from reportgen.score.outcome_rows import answers_read, outcomes_of, unrun_outcomes
from reportgen.score.truths import with_truth

_NUMBER = re.compile(r"[-+]?(?:\d{1,15}(?:\.\d+|,\d\d?)?|\.\d+)(?:e-\d{1,3}|e\+?0?\d)?")
_OUT_OF = re.compile(r"(?i)(?<![\w./])(\d{1,3}(?:\.\d+)?)\s?(?:/|out of)\s?(\d{1,3})(?![\w/]|\.\d)")
_WITH_UNIT = re.compile(r"(?i)(?<=\d)\s?(?:점|stars?\b|points?\b)")
_JSON_KEY = re.compile(r'(?i)"(?:rating|score|grade|점수|평점)"(?=\s*:)')
_FEWEST_STEPS, _USUAL_SCALE, _WIDEST_SCALE = 3, 10, 100


def _judge(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    rows, notes = with_truth(rows, systems, answers, settings.renames)
    renames = renames_by_key(settings.renames)
    true_value = per_row(rows["truth"], lambda text: _number(text, renames), float)
    if (is_no_number := np.isnan(true_value)).any():
        row = rows.iloc[int(is_no_number.argmax())]
        raise refusal(
            "ratings.no_number",
            place=answers.place(row),
            truth=clip(row["truth"]),
            mapping=quoted(clip(row["truth"]) + "=3"),
        )
    steps = range(int(rounded(true_value.min())), int(rounded(true_value.max())) + 1)
    if _are_measurements(true_value, steps, settings.limits.classes):
        notes.append(Note("read.measurements", on_pages=True))
        judge = partial(_of_measurements, answers=answers, settings=settings)
        return run_per_date(rows.assign(true_value=true_value), systems, judge, notes)
    scale = {"low": steps[0], "high": steps[-1]}
    notes.append(Note("read.scale", scale, on_pages=True))
    _refuse_off_scale(rows, "truth", np.isin(true_value, _far_off(true_value)), answers, settings)
    judge = partial(_run, steps=steps, answers=answers, settings=settings)
    return run_per_date(rows.assign(true_value=true_value), systems, judge, notes)


def _are_measurements(truths: Array, steps: range, most_steps: int) -> bool:
    """Whole steps would say nothing of them: there are too few, or the truths are on no scale that people rate by."""
    has_decimals = (truths != rounded(truths)).mean()
    is_too_coarse = len(steps) < _FEWEST_STEPS and has_decimals > 0
    is_wide = np.ptp(np.quantile(truths, [0.05, 0.95], method="nearest")) > (
        _USUAL_SCALE if has_decimals > 0.5 else _WIDEST_SCALE
    )
    return bool(is_too_coarse or is_wide or len(steps) > most_steps)


def _of_measurements(rows: pd.DataFrame, systems: Sequence[System], answers: Answers, settings: InputOptions) -> Run:
    renames, true_value = renames_by_key(settings.renames), rows["true_value"].to_numpy()
    meaning = np.array([_number(text, renames) for text in categories(rows["answer"])])
    value = meaning[codes(rows["answer"])]
    _refuse_no_numbers(rows, value, answers)
    truth_codes, distinct = pd.factorize(true_value)
    item, ids = identify(rows, truth_codes, [f"{each:g}" for each in distinct], systems, answers)
    truth, whole = pd.factorize(rounded(true_value))
    outcomes = outcomes_of(rows, item, ids, truth, np.where(np.isnan(value), len(whole), truth), answers)
    read = answers_read(rows, len(systems), np.isnan(meaning), np.zeros(len(meaning), bool), settings.item_text)
    return Run(
        tuple(systems),
        Scoring("measurements", map=renames),
        tuple(f"{each:.0f}" for each in whole + 0),
        outcomes=outcomes.assign(answer_value=value, truth_rest=true_value - rounded(true_value)),
        items=ids,
        unanswered=read.unanswered,
        notes=(*missing_notes(outcomes, systems, ids, answers), *read.notes),
    )


def _refuse_no_numbers(rows: pd.DataFrame, value: Array, answers: Answers) -> None:
    if np.isnan(value).all():
        raise refusal(
            "ratings.no_answer_fits", place=answers.place(rows.iloc[0]), answers=listing(frequencies(rows["answer"]), 6)
        )


def _refuse_off_scale(rows: pd.DataFrame, column: str, is_off: Array, answers: Answers, settings: InputOptions) -> None:
    """Unless --map says what the value is."""
    renames = renames_by_key(settings.renames)
    is_off = is_off & per_row(rows[column], lambda text: label_key(text) not in renames, bool)
    if is_off.any():
        row = rows.iloc[int(is_off.argmax())]
        raise off_scale(row[column].strip(), answers.place(row), answers.table_of(rows[is_off]), settings.map)


def _far_off(truths: Array) -> Array:
    """The values that a gap wider than the scale itself divides from nine tenths of the truths, such as 99 or -9."""
    values = np.unique(truths)
    low, high = np.quantile(truths, [0.05, 0.95], method="nearest")
    gaps = np.flatnonzero(np.diff(values) > max(high - low, 4))
    below, above = gaps[values[gaps] < low], gaps[values[gaps] >= high]
    return np.concatenate([values[: below.max(initial=-1) + 1], values[above.min(initial=len(values)) + 1 :]])


def _run(rows: pd.DataFrame, systems: Sequence[System], steps: range, answers: Answers, settings: InputOptions) -> Run:
    renames = renames_by_key(settings.renames)
    meaning, is_from_chat = _meanings(categories(rows["answer"]), steps, renames)
    value, true_value = meaning[codes(rows["answer"])], rows["true_value"].to_numpy()
    _refuse_no_numbers(rows, value, answers)
    truth, answer = nearest_steps(true_value, steps), nearest_steps(value, steps)
    truth_codes, distinct = pd.factorize(true_value)
    item, ids = identify(rows, truth_codes, [f"{each:g}" for each in distinct], systems, answers)
    outcomes = outcomes_of(rows, item, ids, truth, answer, answers).assign(
        answer_value=value, truth_rest=true_value - rounded(true_value)
    )
    read = answers_read(rows, len(systems), np.isnan(meaning), is_from_chat, settings.item_text)
    notes = [*missing_notes(outcomes, systems, ids, answers), *read.notes]
    if (outside := (value < steps[0] - 1) | (value > steps[-1] + 1)).any():
        if all(map(is_a_stand_in, np.unique(value[outside]))):
            _refuse_off_scale(rows, "answer", outside, answers, settings)
        found = {"n": int(outside.sum()), "text": listing(frequencies(rows["answer"][outside]), 3)}
        notes.append(Note("read.off_scale", found, warning=True, caveat="caveat.off_scale"))
    return Run(
        tuple(systems),
        Scoring("ratings", map=renames),
        tuple(map(str, steps)),
        outcomes=outcomes,
        items=ids,
        extras=read.extras,
        unanswered=read.unanswered,
        unrun=_unrun(answers, steps, renames),
        notes=tuple(notes),
    )


def _meanings(texts: Sequence[str], steps: range, renames: Mapping[str, str]) -> tuple[Array, Array]:
    """For each distinct answer, its rating or else NaN, and whether that was read out of chat text."""
    meaning = np.array([_number(text, renames) for text in texts])
    is_no_number = np.isnan(meaning)
    for code in np.flatnonzero(is_no_number).tolist():
        meaning[code] = _in_chat(texts[code], steps, renames)
    return meaning, is_no_number & ~np.isnan(meaning)


def _number(text: str, renames: Mapping[str, str]) -> float:
    """The number that the text is, or that --map makes of it. NaN for anything else."""
    key = renames.get(label_key(text), label_key(text))
    return float(key.replace(",", ".")) if _NUMBER.fullmatch(key) else math.nan


def _in_chat(text: str, steps: range, renames: Mapping[str, str]) -> float:
    """The rating in a chat answer such as "Score: 4/5", or NaN.

    The test set may lack the top of its scale, so "4/7" counts where the truths end at 5. "4/10" is on another scale.
    """
    top = steps[-1]
    if any(not top <= int(found[2]) < 2 * top for found in _OUT_OF.finditer(text)):
        return math.nan
    text = _OUT_OF.sub(r"\1", text)
    text = _WITH_UNIT.sub("", text)
    text = _JSON_KEY.sub('"answer"', text)
    # The text is read as a choice among the steps and the decimals that it mentions.
    decimals = (label_key(each) for each in re.findall(r"\d{1,9}\.\d+", text)[:20])
    possible = list(dict.fromkeys((*map(str, steps), *decimals)))
    known = {key: number for number, key in enumerate(possible)}
    found = resolve(text, known | {old: known[new] for old, new in renames.items() if new in known})
    return math.nan if found is None else float(possible[found])


def _unrun(answers: Answers, steps: range, renames: Mapping[str, str]) -> pd.DataFrame | None:
    """Outcomes for the items that no system has. An item whose truth is no number is left out."""
    if answers.unrun is None or "truth" not in answers.unrun:
        return None
    true_value = per_row(answers.unrun["truth"], lambda text: _number(text, renames), float)
    true_value = true_value[~np.isnan(true_value)]
    truth = nearest_steps(true_value, steps)
    return unrun_outcomes(truth, len(steps)).assign(answer_value=math.nan, truth_rest=true_value - (steps[0] + truth))


def _correct(run: Run, corrections: Sequence[Correction]) -> Run:
    """The run with corrected ratings. One may be a step outside the scale, as the test set may have lacked its end."""
    renames = {old: new for old, new in run.scoring.map.items() if old not in run.classes}  # as for any class
    values = np.array([_number(each.truth, renames) for each in corrections], float)
    low, high = min(map(int, run.classes)), max(map(int, run.classes))
    for each, value in zip(corrections, values, strict=True):
        if not low - 1 <= value <= high + 1:
            raise refusal("corrections.no_rating", place=each.place, truth=clip(each.truth), low=low, high=high)
    steps = rounded(values).astype(int)
    corrections = [replace(each, truth=str(step)) for each, step in zip(corrections, steps, strict=True)]
    return with_corrected_truths(on_whole_scale(run, steps.tolist()), corrections, {"truth_rest": values - steps})


RATINGS = Task(
    _judge,
    Ratings,
    _correct,
    answer_numbers=("answer_value",),
    truth_numbers=("truth_rest",),
    after_joining=on_whole_scale,
)


MEASUREMENTS = replace(RATINGS, kind=Measurements, correct=None, after_joining=None)
