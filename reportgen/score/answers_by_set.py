"""Answers on several test sets, split into those of each set."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from reportgen.errors import listing, refusal
from reportgen.language.messages import Phrase
from reportgen.model.categorical import categories, frequencies
from reportgen.model.notes import Note
from reportgen.model.runs import Answers
from reportgen.model.spelling import name_spelling

# A blank in these says something, such as that an item was not answered.
_KEPT_WHEN_BLANK = ("truth", "answer", "mark", "positions")
# Where these are all false or missing, they come from another set's file.
_DROPPED_WHEN_UNSET = ("counted", "model_score")


def by_test_set(answers: Answers, name_of_the_only: str) -> Iterator[tuple[str, Answers]]:
    """Each test set's name and answers, in order of first appearance. `systems` stays that of the whole input."""
    if "test_set" not in answers.rows:
        yield name_of_the_only, answers
        return
    for name, rows in answers.rows.groupby("test_set", observed=True, sort=False):
        own_corrections = (
            tuple(each for each in answers.corrections or () if each.test_set == name_spelling(name)) or None
        )
        yield (
            name,
            replace(answers, rows=_compact(rows), unrun=_unrun_of(name, answers), corrections=own_corrections),
        )


def _unrun_of(test_set: str, answers: Answers) -> pd.DataFrame | None:
    if answers.unrun is None:
        return None
    unrun = answers.unrun[answers.unrun["test_set"] == test_set]
    return None if unrun.empty else unrun


def _compact(rows: pd.DataFrame) -> pd.DataFrame:
    """One set's rows without the values of the other sets, and without the columns that only they have."""
    columns = {}
    for name, column in rows.drop(columns="test_set").items():
        if isinstance(column.dtype, pd.CategoricalDtype):
            used = column.cat.remove_unused_categories()
            if name in _KEPT_WHEN_BLANK or categories(used) != [""]:
                columns[name] = used
        elif name not in _DROPPED_WHEN_UNSET or column.any():
            columns[name] = column
    return pd.DataFrame(columns)


def for_these_sets(answers: Answers, test_set_name: str) -> tuple[Answers, list[Note]]:
    """The answers with the corrections of their own test sets, each named by its set, and a warning of the others.

    Corrections stand from month to month, and a month may run only some of the sets.
    """
    if not answers.corrections:
        return answers, []
    named = list(dict.fromkeys(each.test_set for each in answers.corrections if each.test_set.strip()))
    has_sets = "test_set" in answers.rows
    names = list(frequencies(answers.rows["test_set"])) if has_sets else list(filter(None, [test_set_name]))
    if not names and len(set(map(name_spelling, named))) > 1:
        raise refusal("corrections.which_set", file=answers.corrections[0].file, names=listing(named))
    if not names:
        return answers, []
    if len(names) > 1 and (unnamed := next((each for each in answers.corrections if not each.test_set.strip()), None)):
        advice = Phrase("corrections.name_the_set", names=listing(names))
        raise refusal("corrections.needs_set", place=unnamed.place, advice=advice)
    known = set(map(name_spelling, names))
    every = [replace(each, test_set=name_spelling(each.test_set.strip() or names[0])) for each in answers.corrections]
    own = tuple(each for each in every if each.test_set in known)
    if len(own) == len(every):
        return replace(answers, corrections=own), []
    values = {"n": len(every) - len(own), "sets": listing(each for each in named if name_spelling(each) not in known)}
    return replace(answers, corrections=own), [Note("read.corrections_of_other_sets", values, warning=True)]
