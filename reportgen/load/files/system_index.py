"""Which system, on which date, each row belongs to."""

import datetime as dt
import math
import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from reportgen.errors import InputError, listing, over_limit, refusal
from reportgen.language.messages import Phrase
from reportgen.load.rows.typed_values import Place, read_dates
from reportgen.model.categorical import Array, codes, frequencies, from_codes, is_blank, one_spelling, per_row, recode
from reportgen.model.notes import Note
from reportgen.model.runs import System
from reportgen.model.spelling import tidy
from reportgen.options.settings import InputOptions

NAME_COLUMNS = ("model", "prompt", "wording", "date")
_TIME_OF_DAY = re.compile(r"[T\s]+(?:오[전후]\s*)?(\d{1,2}):(\d\d).*")
_LONGEST_PAUSE_HOURS = 6


def name_systems(
    rows: pd.DataFrame, settings: InputOptions, place: Place
) -> tuple[Array, tuple[System, ...], list[Note]]:
    """Each row's index into the systems, which are in order of first appearance."""
    names = {role: one_spelling(rows[role]) for role in ("model", "prompt")}
    if (blank := is_blank(names["model"])).any():
        raise refusal("naming.empty_model", place=place(int(np.argmax(blank))))
    _refuse_lookalikes(rows, names)
    key = codes(names["model"]).astype(np.int64) * len(names["prompt"].categories) + codes(names["prompt"])
    pairs, distinct = pd.factorize(key)
    if len(distinct) > settings.limits.systems:
        excess = Phrase("limit.systems", count=len(distinct))
        raise over_limit(excess, "systems", settings.limits.systems, Phrase("limit.check_names"))
    dates = _run_dates(rows, pairs, place, settings.date is not None)
    index = pairs if dates is None else pd.factorize(pairs.astype(np.int64) << 32 | dates)[0]
    index = index.astype(np.int32)

    wordings = {tidy(name).casefold(): wording for name, wording in settings.wordings.items()}
    first_rows = np.searchsorted(np.maximum.accumulate(index), range(index.max() + 1))
    systems = []
    for number, first in enumerate(first_rows):
        model, prompt = names["model"][first], names["prompt"][first]
        written = list(frequencies(rows["wording"][index == number])) if "wording" in rows else []
        wording = wordings.get(prompt.casefold()) or (written[0] if len(written) == 1 else "")
        date = settings.date or dt.date.today() if dates is None else dt.date.fromordinal(int(dates[first]))
        systems.append(System(model, prompt, date, tidy(wording.replace("\r\n", "\n"))))
    pooled = dates is None and _may_be_runs(rows)
    return index, tuple(systems), [Note("read.dates_pooled", warning=True)] if pooled else []


def _refuse_lookalikes(rows: pd.DataFrame, names: Mapping[str, pd.Categorical]) -> None:
    """Spellings of one name are one system, unless each answers the same items. Flags could not tell those apart."""
    if all(len(names[role].categories) == len(rows[role].cat.categories) for role in names):
        return
    spelled = rows.groupby(list(names), observed=True).ngroup()
    runs = [*names.values(), *(rows[name] for name in ("date", "repeat", "test_set") if name in rows)]
    for _, own in rows.assign(spelled=spelled).groupby(runs, observed=True):
        if answer_the_same_items(own, own["spelled"]):
            labels = own.drop_duplicates("spelled")[list(names)].astype(str).agg("/".join, axis=1).str.strip("/")
            raise refusal("naming.lookalikes", names=listing(labels))


def answer_the_same_items(rows: pd.DataFrame, parts: pd.Series) -> bool:
    """Whether these parts of the rows have ids in common, or else as many rows, with the same truths in one order."""
    if "id" in rows:
        return bool(parts.groupby(codes(rows["id"])).nunique().max() > 1)
    truths = pd.Series(codes(rows["truth"]) if "truth" in rows else 0, rows.index)
    first, *others = (own.to_numpy() for _, own in truths.groupby(parts, observed=True))
    return len(first) > 1 and bool(others) and all(np.array_equal(first, each) for each in others)


def _may_be_runs(rows: pd.DataFrame) -> bool:
    """Several plain dates, and no ids to show whether the same items came again."""
    dates = frequencies(rows["date"]) if "date" in rows and "id" not in rows else {}
    return len(dates) > 1 and not any(map(_TIME_OF_DAY.search, dates))


def _run_dates(rows: pd.DataFrame, pairs: Array, place: Place, date_given: bool) -> Array | None:
    """Each row's date, if the dates mark runs. A timestamp per item does not."""
    if "date" not in rows or is_blank(rows["date"]).all():
        return None
    days = _across_midnight(rows, recode(rows["date"], lambda text: _TIME_OF_DAY.sub("", tidy(text))), pairs, place)
    if "counted" in rows and rows["counted"].all():
        marks_runs = True
    elif len(frequencies(rows["date"])) == 1:
        marks_runs = not date_given
    elif pd.Series(codes(days)).groupby(pairs).nunique().max() == 1:
        marks_runs = len(frequencies(days)) > 1 and not is_blank(days).any()
    else:
        marks_runs = _come_again(rows, [pairs], codes(days))
    return read_dates(days, place) if marks_runs else None


def _come_again(rows: pd.DataFrame, keys: Sequence[Array], days: Array) -> bool:
    """Whether the rows of some key answer the same items on two days. Marks without ids cannot show that."""
    if rows.columns.intersection(["id", "truth", "counted"]).empty:
        return False
    runs = rows.assign(day=days).groupby([*keys, *rows.columns.intersection(["test_set"])], observed=True)
    return any(answer_the_same_items(own, own["day"]) for _, own in runs)


def _across_midnight(rows: pd.DataFrame, days: pd.Categorical, pairs: Array, place: Place) -> pd.Categorical:
    """Work that goes on past midnight belongs to the day on which it began, unless it does the same items again."""
    if len(days.categories) < 2 or np.isnan(hours := per_row(rows["date"], _hour, float)).any():
        return days
    try:
        ordinals = read_dates(days, place)
    except InputError:  # they are needed only if they turn out to mark runs
        return days
    spans = pd.Series(hours).groupby(ordinals).agg(["min", "max"])
    began: dict[int, int] = {}
    for day, first in spans["min"].items():
        goes_on = day - 1 in began and first + 24 - spans["max"][day - 1] < _LONGEST_PAUSE_HOURS
        began[day] = began[day - 1] if goes_on else day
    merged = pd.Series(ordinals).map(began).to_numpy()
    if _come_again(rows, [pairs, merged], ordinals):
        return days
    positions, distinct = pd.factorize(merged)
    return from_codes(positions, [dt.date.fromordinal(day).isoformat() for day in distinct])


def _hour(stamp: str) -> float:
    found = _TIME_OF_DAY.search(stamp)
    if not found:
        return math.nan
    hour = int(found[1])
    if half := re.search(r"(?i)(pm|오후)|am|오전", found[0]):
        hour = hour % 12 + (12 if half[1] else 0)
    return hour + int(found[2]) / 60
