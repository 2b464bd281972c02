"""Where one system's mistakes gather: words, sentences and spellings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from reportgen.analyze.decide.ranking import Entry
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import clip
from reportgen.language.messages import Phrase
from reportgen.model.comparison import ALPHA
from reportgen.model.english import in_standard_english
from reportgen.model.findings import Gathering, HotSpots, Pattern, Slice, Spot, Step
from reportgen.model.notes import Note
from reportgen.model.runs import POSITIONAL, Run
from reportgen.stats.metrics import RECALL

_MOST_SPOTS, _FEWEST_MISTAKES, _FEWEST_IN_A_SENTENCE, _Z = 5, 3, 3, 1.96


def gathering(examined: Entry, slices: Sequence[Slice], scorer: Scorer) -> Gathering:
    gaps = [gap for part in slices for gap in part.gaps_of(examined.standing) if gap.is_worse]
    miss_cost = scorer.settings.miss_cost or 1
    gap = max(
        gaps,
        key=lambda each: (not each.explained_by, each.mistakes * (miss_cost if each.metric == RECALL else 1)),
        default=None,
    )
    own, may_name = examined.ranked, scorer.settings.item_text
    if not len(own.items):
        return Gathering(gap=gap)
    by_kind = chances_of(own, scorer)
    spots, respelled = [], pd.Series(dtype=int)
    for kind, rows in by_kind.items():
        words = as_words(own, rows, scorer) if may_name else None
        spots.append(HotSpots(kind, int(rows["mistakes"].sum()), *_worst_and_commonest(words)))
        if kind != "missed" and words is not None:
            respelled = _respelled(words)
    spots.sort(key=lambda each: -each.total * (miss_cost if each.kind == "missed" else 1))
    patterns = [*_failed_sentences(by_kind.get("false_alarm")), *scorer.kind.patterns(own)]
    if respelled.empty:
        return Gathering(tuple(spots), tuple(patterns), gap=gap)
    return Gathering(tuple(spots), (*patterns, _spellings(respelled, scorer.run)), respelled.idxmax()[1], gap)


def chances_of(own: SystemRows, scorer: Scorer) -> dict[str, pd.DataFrame]:
    """For each kind of mistake, the rows in which it could be made, with their `mistakes` and `chances`."""
    found = {}
    for kind, (mistakes, chances) in scorer.kind.mistakes(own.rows).items():
        rows = own.rows.assign(mistakes=mistakes.astype(int), chances=chances.astype(int))
        found[kind] = rows[(chances > 0) | (mistakes > 0)]
    return found


def as_words(own: SystemRows, rows: pd.DataFrame, scorer: Scorer) -> pd.DataFrame | None:
    """A table of `chances_of` with a row per `word`, where the items are words or consist of them."""
    words = scorer.kind.words(own)
    if words is not None:
        return words
    return rows if "word" in rows else None


def rates_by(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Mistakes and chances for each value, by the lower end of the rate's interval, so that 1 of 1 is not first."""
    sums = rows.groupby(column, observed=True)[["mistakes", "chances"]].sum()
    sums = sums.set_axis(sums.index.astype("str")).sort_index()
    sums = sums[(sums["chances"] > 0) & (sums.index.str.strip() != "") & ~sums.index.str.startswith(POSITIONAL)]
    n, rate = sums["chances"], sums["mistakes"] / sums["chances"]
    p = rate.clip(upper=1)
    # The lower end of Wilson's interval.
    low = (p + _Z**2 / (2 * n) - _Z * np.sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))) / (1 + _Z**2 / n)
    return sums.assign(rate=rate, rate_low=low.clip(lower=0)).sort_values("rate_low", ascending=False, kind="stable")


def heard_instead(rows: pd.DataFrame) -> dict[str, str]:
    """For each word, what was most often heard where it went wrong."""
    if "heard" not in rows:
        return {}
    found: dict[str, str] = {}
    for word, heard in _mistaken_pairs(rows).sort_values(ascending=False, kind="stable").index:
        found.setdefault(word, heard)
    return found


def _worst_and_commonest(words: pd.DataFrame | None) -> tuple[tuple[Spot, ...], tuple[Spot, ...]]:
    """The words whose rate is clearly above the average, if rates differ at all; and those most often wrong."""
    if words is None or not words["chances"].sum():
        return (), ()
    rates = rates_by(words, "word")
    average = words["mistakes"].sum() / words["chances"].sum()
    worst = rates[(rates["rate_low"] > average) & (rates["mistakes"] >= _FEWEST_MISTAKES)]
    commonest = rates[rates["mistakes"] > 1].sort_values("mistakes", ascending=False, kind="stable")

    def spots(found: pd.DataFrame) -> tuple[Spot, ...]:
        top = found.head(_MOST_SPOTS)
        instead = heard_instead(words[words["word"].isin(top.index)])
        return tuple(
            Spot(row.Index, int(row.mistakes), int(row.chances), instead.get(row.Index)) for row in top.itertuples()
        )

    return spots(worst) if _rates_differ(rates, average) else (), spots(commonest)


def _rates_differ(rates: pd.DataFrame, average: float) -> bool:
    """Whether the rates differ by Pearson's test. Of a hundred words that are alike, a few would still look bad."""
    if len(rates) < 2 or not average:
        return False
    expected = average * rates["chances"]
    variance = expected * (1 - average if average < 1 else 1)  # an error rate can pass 100%
    return bool(chdtrc(len(rates) - 1, ((rates["mistakes"] - expected) ** 2 / variance).sum()) < ALPHA)


def _respelled(words: pd.DataFrame) -> pd.Series:
    """How often each word was heard rightly, and only written another way, by the two spellings."""
    if "heard" not in words:
        return pd.Series(dtype=int)
    pairs = _mistaken_pairs(words)
    return pairs[[(word, heard) for word, heard in pairs.index if _is_other_spelling(word, heard)]]


def _spellings(respelled: pd.Series, run: Run) -> Pattern:
    mistakes, (word, heard) = int(respelled.sum()), (clip(each, 24) for each in respelled.idxmax())
    text = [Phrase("spots.spelling", word=word, heard=heard)]
    step = Step(Phrase("step.spelling", n=mistakes, word=word, heard=heard), mistakes)
    if len(run.utterances) and run.scoring.normalize != "english":
        text.append(Phrase("spots.normalize"))
        step = replace(step, advice=Note("read.try_normalize"))
    return Pattern(Phrase("spots.title_spelling", n=mistakes), tuple(text), step)


def _is_other_spelling(word: str, heard: str) -> bool:
    if not word or not heard or word == heard or not (word + heard).isascii():
        return False
    # Whisper's rules are slow, and another spelling has digits or begins alike.
    is_likely = word[:2] == heard[:2] or not (word + heard).isalpha()
    standard = in_standard_english(word) if is_likely else ""
    return bool(standard) and standard == in_standard_english(heard)


def _mistaken_pairs(words: pd.DataFrame) -> pd.Series:
    """How often each word went wrong, for each thing that was heard in its place."""
    return words.loc[words["mistakes"] > 0, ["word", "heard"]].astype("str").value_counts().sort_index()


def _failed_sentences(correct_words: pd.DataFrame | None) -> Iterator[Pattern]:
    """The sentences in which half of the correct words, and at least three, were flagged."""
    if correct_words is None or "sentence" not in correct_words:
        return
    sums = correct_words.groupby("sentence", observed=True)[["mistakes", "chances"]].sum()
    failed = sums[(sums["mistakes"] >= _FEWEST_IN_A_SENTENCE) & (2 * sums["mistakes"] >= sums["chances"])]
    # Where they are not few, they are no place to look first.
    if 0 < len(failed) <= len(sums) / 3:
        mistakes, alarms = int(failed["mistakes"].sum()), int(sums["mistakes"].sum())
        yield Pattern(
            Phrase("spots.title_sentences", n=len(failed), mistakes=mistakes, fp=alarms),
            (Phrase("spots.sentences"),),
            Step(Phrase("step.failed_sentences", sentences=len(failed), n=mistakes, fp=alarms), mistakes),
        )
