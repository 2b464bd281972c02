"""Answers to outcomes, for a task with labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import InputError, clip, listing, quoted
from reportgen.model.categorical import Array, categories, codes, frequencies, per_row
from reportgen.model.notes import Note
from reportgen.model.runs import FOCUS, Answers, Run, System, by_system, describing
from reportgen.model.scoring import Scoring
from reportgen.model.spelling import label_key, renames_by_key
from reportgen.options.settings import InputOptions
from reportgen.score.chat import resolve
from reportgen.score.classes import Classes, find_classes
from reportgen.score.dates import by_date
from reportgen.score.items import groups_by_item, identify, missing_notes
from reportgen.score.suspicions import check_classes, check_own_marks

_COMMONEST = 3


def judge_labels(rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions) -> list[Run]:
    rows, notes = _with_truth(rows, systems, answers, settings)
    classes = find_classes(rows, settings)
    notes.append(Note("read.classes", {"n": len(classes.names), "classes": listing(classes.names)}, on_pages=True))
    notes += check_classes(rows, classes, answers, settings)
    if classes.focus is not None:
        notes.append(Note(f"read.focus_{classes.reason}", {"label": clip(classes.names[classes.focus])}))
    *earlier, latest = (_run(own, named, classes, answers, settings) for own, named in by_date(rows, systems))
    return [*earlier, replace(latest, notes=(*notes, *latest.notes))]


def _run(
    rows: pd.DataFrame, systems: Sequence[System], classes: Classes, answers: Answers, settings: InputOptions
) -> Run:
    unanswered = len(classes.names)
    truth = per_row(rows["truth"], lambda text: classes.known.get(label_key(text), unanswered), np.int16)
    texts = categories(rows["answer"])
    exact = [classes.known.get(label_key(text)) for text in texts]
    resolved = [
        resolve(text, classes.known) if found is None else found for text, found in zip(texts, exact, strict=True)
    ]
    meaning = np.array([unanswered if found is None else found for found in resolved], np.int16)
    from_chat = np.array([found is None for found in exact]) & (meaning < unanswered)
    answer = meaning[codes(rows["answer"])]
    if (answer == unanswered).all():
        raise _nothing_resolves(rows, classes, answers)

    item, ids = identify(rows, truth, [label_key(name) for name in classes.names], systems, answers)
    columns = {"system": rows["system"], "item": item, "truth": truth, "answer": answer}
    columns["weight"] = rows["weight"] if "weight" in rows else np.ones(len(rows), np.int8)
    columns |= describing(rows)
    if "model_score" in rows:
        columns["model_score"] = rows["model_score"]
    if (groups := groups_by_item(rows, item, ids, answers)) is not None:
        columns["group"] = groups
    outcomes = pd.DataFrame(columns, copy=False)

    extras, commonest = {}, {}
    notes = missing_notes(outcomes, systems, ids, answers)
    for number, own in enumerate(by_system(rows, len(systems))):
        weights = own.get("weight")
        counts: Array = np.bincount(codes(own["answer"]), weights, len(texts)).astype(int)
        extras[number] = {"resolved": float(counts[from_chat].sum())}
        counts[meaning < unanswered] = 0
        order = sorted(np.flatnonzero(counts), key=lambda code: (-counts[code], texts[code]))[:_COMMONEST]
        commonest[number] = tuple((clip(texts[code], 200), int(counts[code])) for code in order)
    notes += _answer_notes(answer == unanswered, outcomes, from_chat[codes(rows["answer"])], rows)
    notes += check_own_marks(rows, truth == answer, answers, settings)
    scoring = Scoring(
        "labels",
        focus=None if classes.focus is None else label_key(classes.names[classes.focus]),
        map=renames_by_key(settings.renames),
        threshold=settings.flagged_from if "model_score" in rows and FOCUS in texts else None,
        flag_below=settings.flag_below,
    )
    return Run(
        tuple(systems),
        scoring,
        classes.names,
        classes.focus,
        outcomes,
        ids,
        focus_reason=classes.reason,
        extras=extras,
        unanswered=commonest if settings.item_text else {},
        unrun=_unrun(answers, classes),
        notes=tuple(notes),
    )


def _unrun(answers: Answers, classes: Classes) -> pd.DataFrame | None:
    """A truth that no row has is no class, so those items are left out."""
    if answers.unrun is None or "truth" not in answers.unrun:
        return None
    unanswered = len(classes.names)
    truth = per_row(answers.unrun["truth"], lambda text: classes.known.get(label_key(text), unanswered), np.int16)
    return pd.DataFrame({"truth": truth[truth < unanswered], "answer": unanswered, "weight": 1})


def _answer_notes(unanswered: Array, outcomes: pd.DataFrame, from_chat: Array, rows: pd.DataFrame) -> list[Note]:
    notes = [Note("read.resolved", {"n": int(from_chat.sum())}, on_pages=True)] if from_chat.any() else []
    if count := int(outcomes["weight"].to_numpy()[unanswered].sum()):
        text = listing((each.strip() for each in frequencies(rows["answer"][unanswered])), _COMMONEST)
        notes.append(Note("read.unanswered", {"n": count, "text": text}, warning=True))
    return notes


def _nothing_resolves(rows: pd.DataFrame, classes: Classes, answers: Answers) -> InputError:
    where = answers.places[rows["source"].iat[0]].rpartition(",")[0]
    given = [text for text in frequencies(rows["answer"]) if text.strip()]
    if not given:
        return InputError(f"{where}: every answer is blank. Check --prediction.")
    # The truth is no guide to what an answer means: taking it as one would flatter the model.
    flags = " ".join(f"--map {quoted(text.strip() + '=CLASS')}" for text in given[:6] if clip(text) == text.strip())
    advice = f"Say what each means, with one of the classes in place of CLASS: {flags}"
    if "mark" in rows:
        advice = f"To go by the file's own marks, add --correct {quoted(answers.columns['correct'][0])}"
    elif not flags:
        advice = "Check --prediction, or mark each answer right or wrong in a column named correct."
    return InputError(
        f"{where}: no answer is one of the classes {listing(classes.names)}. The answers are {listing(given, 6)}. "
        f"{advice}"
    )


def _with_truth(
    rows: pd.DataFrame, systems: list[System], answers: Answers, settings: InputOptions
) -> tuple[pd.DataFrame, list[Note]]:
    no_label = {"", *(label_key(old) for old, new in settings.renames.items() if not new.strip())}
    truthless = per_row(rows["truth"], lambda text: label_key(text) in no_label, bool)
    if not truthless.any():
        return rows, []
    kept = rows[~truthless].reset_index(drop=True)
    for system, own, every in zip(systems, by_system(kept, len(systems)), by_system(rows, len(systems)), strict=True):
        if own.empty:
            where = answers.place(every.iloc[0])
            raise InputError(f"{where} and on: no row of {clip(system.label)} has a truth. Check --truth.")
    first = answers.place(rows.iloc[int(truthless.argmax())])
    return kept, [
        Note("read.no_truth", {"n": int(truthless.sum()), "place": first}, warning=True, caveat="caveat.no_truth")
    ]
