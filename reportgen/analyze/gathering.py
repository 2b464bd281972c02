"""Where one system's mistakes gather: words, speakers, sentences and spellings."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.systems import SystemRows
from reportgen.model.english import in_standard_english
from reportgen.model.findings import Cluster, Gathering, HotSpots, Slice, Spot
from reportgen.model.runs import POSITIONAL
from reportgen.model.score import ALPHA

_MOST_SPOTS, _FEWEST_MISTAKES, _FEWEST_IN_A_SENTENCE, _LOOP_WORDS, _Z = 5, 3, 3, 8, 1.96


def gathering(own: SystemRows, index: int, slices: Sequence[Slice], rules: Rules) -> Gathering:
    gaps = [(part.name, gap) for part in slices for gap in part.gaps_of(index) if gap.is_worse]
    gap = max(gaps, key=lambda pair: (not pair[1].explained_by, pair[1].mistakes), default=None)
    if not len(own.items):
        return Gathering(gap=gap)
    spots, spelling = [], None
    for kind, tries in rules.tries(own).items():
        words = rules.word_tries(own, tries) if rules.settings.item_text else None
        groups = tries if rules.settings.item_text and "group" in tries else None
        spots.append(HotSpots(kind, int(tries["mistakes"].sum()), _worst(words, "word"), _worst(groups, "group")))
        if kind != "missed" and words is not None:
            spelling = _spelling(words)
    spots.sort(key=lambda each: -each.total)
    failed = _failed_sentences(own, rules.tries(own).get("false_alarm"))
    return Gathering(tuple(spots), failed, spelling, _loops(own, rules), gap)


def rates_by(tries: pd.DataFrame, column: str) -> pd.DataFrame:
    """Mistakes and chances for each value, by the lower end of the rate's interval, so that 1 of 1 is not first."""
    sums = tries.groupby(column, observed=True)[["mistakes", "chances"]].sum()
    sums = sums.set_axis(sums.index.astype("str")).sort_index()
    sums = sums[(sums["chances"] > 0) & (sums.index.str.strip() != "") & ~sums.index.str.startswith(POSITIONAL)]
    n, rate = sums["chances"], sums["mistakes"] / sums["chances"]
    p = rate.clip(upper=1)
    low = (p + _Z**2 / (2 * n) - _Z * np.sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))) / (1 + _Z**2 / n)
    return sums.assign(rate=rate, rate_low=low.clip(lower=0)).sort_values("rate_low", ascending=False, kind="stable")


def heard_instead(tries: pd.DataFrame) -> dict[str, str]:
    """For each word, what was most often heard where it went wrong."""
    if "heard" not in tries:
        return {}
    pairs = tries.loc[tries["mistakes"] > 0, ["word", "heard"]].astype("str").value_counts().sort_index()
    return dict(reversed(pairs.sort_values(ascending=False, kind="stable").index.tolist()))


def _worst(tries: pd.DataFrame | None, column: str) -> tuple[Spot, ...]:
    """Only those that are clearly above the system's own average, and only where the rates differ at all."""
    if tries is None or not tries["chances"].sum():
        return ()
    rates = rates_by(tries, column)
    average = tries["mistakes"].sum() / tries["chances"].sum()
    if not _rates_differ(rates, average):
        return ()
    worst = rates[(rates["rate_low"] > average) & (rates["mistakes"] >= _FEWEST_MISTAKES)].head(_MOST_SPOTS)
    instead = heard_instead(tries[tries["word"].isin(worst.index)]) if column == "word" else {}
    return tuple(
        Spot(row.Index, int(row.mistakes), int(row.chances), instead.get(row.Index)) for row in worst.itertuples()
    )


def _rates_differ(rates: pd.DataFrame, average: float) -> bool:
    """Pearson's test. Among a hundred speakers who are all alike, a few would still look bad."""
    if len(rates) < 2 or not average:
        return False
    expected = average * rates["chances"]
    variance = expected * (1 - average if average < 1 else 1)  # an error rate can pass 100%
    return bool(chdtrc(len(rates) - 1, ((rates["mistakes"] - expected) ** 2 / variance).sum()) < ALPHA)


def _spelling(tries: pd.DataFrame) -> Cluster | None:
    """Mistakes in which the same word was heard, and only written another way."""
    if "heard" not in tries:
        return None
    pairs = tries.loc[tries["mistakes"] > 0, ["word", "heard"]].astype("str").value_counts().sort_index()
    # The rules are slow, and another spelling has digits or begins alike.
    likely = [(w, h) for w, h in pairs.index if w and h and w != h and (w[:2] == h[:2] or not (w + h).isalpha())]
    same = pairs[
        [(w, h) for w, h in likely if (w + h).isascii() and in_standard_english(w) == in_standard_english(h) != ""]
    ]
    return Cluster(len(same), int(same.sum()), example=same.idxmax()) if len(same) else None


def _failed_sentences(own: SystemRows, tries: pd.DataFrame | None) -> Cluster | None:
    """Those in which half of the correct words, and at least three, were flagged."""
    if tries is None or "sentence" not in tries:
        return None
    sums = tries.groupby("sentence", observed=True)[["mistakes", "chances"]].sum()
    failed = sums[(sums["mistakes"] >= _FEWEST_IN_A_SENTENCE) & (2 * sums["mistakes"] >= sums["chances"])]
    # Where they are not few, they are no place to look first.
    if not 0 < len(failed) <= len(sums) / 3:
        return None
    return Cluster(len(failed), int(failed["mistakes"].sum()), own.rows["sentence"].nunique())


def _loops(own: SystemRows, rules: Rules) -> Cluster | None:
    """Transcripts that run on to twice the length of what was said."""
    edits = own.rows if own.edits is None else own.edits
    if "insertions" not in edits:
        return None
    loops = edits[(edits["insertions"] >= edits["length"]) & (edits["insertions"] >= _LOOP_WORDS)]
    if loops.empty:
        return None
    longest = rules.run.utterances[loops["item"][loops["insertions"] == loops["insertions"].max()].to_numpy()].min()
    named = rules.settings.item_text and not longest.startswith(POSITIONAL)
    return Cluster(len(loops), int(loops["insertions"].sum()), len(edits), (longest if named else "", ""))
