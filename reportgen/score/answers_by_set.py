"""Answers on several test sets, as the answers of each."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from reportgen.errors import Phrase, clip, listing, refusal
from reportgen.model.categorical import frequencies
from reportgen.model.runs import Answers, Correction, Focus
from reportgen.model.spelling import name_spelling
from reportgen.options.settings import InputOptions
from reportgen.score.class_list import find_classes


def by_test_set(answers: Answers, settings: InputOptions) -> Iterator[tuple[str, Answers]]:
    """In the order of their first appearance. Each keeps all of the systems, whether it has rows of them or not."""
    if "test_set" not in answers.rows:
        yield settings.test_set_name, answers
        return
    names = list(frequencies(answers.rows["test_set"]))
    corrections = _corrections_by_set(answers, names)
    focus = _shared_focus(answers, settings) if answers.task == "labels" else None
    for name, rows in answers.rows.groupby("test_set", observed=True, sort=False):
        unrun = None if answers.unrun is None else answers.unrun[answers.unrun["test_set"] == name]
        yield (
            name,
            replace(
                answers,
                rows=_compact(rows),
                unrun=unrun if unrun is not None and len(unrun) else None,
                corrections=corrections.get(name_spelling(name)),
                focus=focus,
            ),
        )


def _compact(rows: pd.DataFrame) -> pd.DataFrame:
    """Without the values of the other sets, and without the columns that only they have."""
    columns = {}
    for name, column in rows.drop(columns="test_set").items():
        if not isinstance(column.dtype, pd.CategoricalDtype):
            if column.any() or name not in ("counted", "model_score"):
                columns[name] = column
        elif list((used := column.cat.remove_unused_categories()).cat.categories) != [""] or name in (
            "truth",
            "answer",
            "mark",
            "positions",
        ):
            columns[name] = used
    return pd.DataFrame(columns)


def _shared_focus(answers: Answers, settings: InputOptions) -> Focus | None:
    """Left to itself, each set could look for another class, and the mean would be of unlike things."""
    if "counted" in answers.rows and answers.rows["counted"].all():
        return None
    classes = find_classes(answers.rows, settings)
    return Focus(None if classes.focus is None else classes.names[classes.focus], classes.reason)


def _corrections_by_set(answers: Answers, names: list[str]) -> dict[str, tuple[Correction, ...]]:
    known = [name_spelling(name) for name in names]
    found: dict[str, list[Correction]] = {}
    for each in answers.corrections or ():
        key = name_spelling(each.test_set) or (known[0] if len(known) == 1 else "")
        if key not in known:
            advice = Phrase("corrections.name_the_set", names=listing(names))
            if key:
                raise refusal("corrections.unknown_set", place=each.place, name=clip(each.test_set), advice=advice)
            raise refusal("corrections.needs_set", place=each.place, advice=advice)
        found.setdefault(key, []).append(each)
    return {key: tuple(corrections) for key, corrections in found.items()}
