"""Systems side by side: prompt against model, the top two item by item, and quality against price."""

from dataclasses import replace
from statistics import fmean
from typing import Literal

import numpy as np
import pandas as pd

from reportgen.analyze.jackknife import edit_counts
from reportgen.analyze.metrics import Question
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.scores import shared_items
from reportgen.model.analysis import Agreement, Effect, Price
from reportgen.model.categorical import Array

_CLEARLY_MORE = 1.25


def is_right(rows: pd.DataFrame, question: Question) -> Array:
    """With a focus, only that class's question counts. An utterance is right when it needs no edit."""
    if "length" in rows:
        return np.asarray(edit_counts(rows) == 0)
    truth, answer = rows["truth"].to_numpy(), rows["answer"].to_numpy()
    if question.focus is None:
        return np.asarray(truth == answer)
    return np.asarray(((truth == question.focus) == (answer == question.focus)) & (answer < len(question.classes)))


def effects(ranking: Ranking, question: Question) -> tuple[Effect, ...]:
    metrics = [question.metric] if question.focus is None else ["precision", "recall", question.metric]
    standings, contenders = ranking.standings, set(ranking.contenders)
    found = []
    kinds: tuple[tuple[Literal["model", "prompt"], str], ...] = (("prompt", "model"), ("model", "versioned_prompt"))
    for changed, same in kinds:
        pairs = [
            (standings[a].score.values, standings[b].score.values, comparison)
            for (a, b), comparison in ranking.pairs.items()
            if {a, b} <= contenders and getattr(standings[a].system, same) == getattr(standings[b].system, same)
        ]
        changes = {
            metric: [abs(x - y) for a, b, _ in pairs if (x := a[metric]) is not None and (y := b[metric]) is not None]
            for metric in metrics
        }
        if changes[question.metric]:
            means = {metric: fmean(values) for metric, values in changes.items() if values}
            found.append(Effect(changed, len(pairs), sum(each.beyond_chance for *_, each in pairs), means))
    if len(found) < len(kinds):
        return ()
    return tuple(replace(own, larger_in=_larger_in(own, other)) for own, other in (found, found[::-1]))


def _larger_in(own: Effect, other: Effect) -> tuple[str, ...]:
    rival = other.mean_change
    return tuple(name for name, change in own.mean_change.items() if change > _CLEARLY_MORE * rival.get(name, change))


def agreement(ranking: Ranking, question: Question) -> tuple[Agreement, ...]:
    top = ranking.entries[:2]
    if len(top) < 2 or not len(items := shared_items(top)):
        return ()
    rows = [entry.on(items) for entry in top]
    first, second = (is_right(each, question) for each in rows)

    def among(kind: Literal["focus", "other", "all"], mask: Array | bool) -> Agreement:
        cells = (first & second, first & ~second, ~first & second, ~first & ~second)
        return Agreement(kind, *(int((cell & mask).sum()) for cell in cells))

    if question.focus is None:
        return (among("all", True),)
    real = rows[0]["truth"].to_numpy() == question.focus
    return among("focus", real), among("other", ~real)


def prices(ranking: Ranking, question: Question) -> tuple[Price, ...]:
    found = []
    for name in ("cost", "seconds"):
        values = {i: ranking.standings[i].score.values for i in ranking.contenders}
        price = {i: p for i, v in values.items() if (p := v.get(name)) is not None and v[question.metric] is not None}
        if len(set(price.values())) < 2:
            continue
        cheapest_first = sorted(price, key=lambda i: (price[i], i))
        worth_it: list[int] = []
        for i in cheapest_first:
            if not worth_it or ranking.standings[i].rank < ranking.standings[worth_it[-1]].rank:
                worth_it.append(i)
        tied = next((i for i in cheapest_first if ranking.standings[i].tied_with_best), None)
        found.append(Price(name, tuple(worth_it), tied))
    return tuple(found)
