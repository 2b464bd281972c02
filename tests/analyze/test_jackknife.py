"""The quick jackknife is the plain one: the metric worked out again without each unit."""

import numpy as np
import pytest
from every_kind import CASES, labelled

from reportgen import pipeline
from reportgen.analyze.mean_run import mean_run
from reportgen.analyze.scorer import scorer_of
from reportgen.analyze.system_rows import systems_of
from reportgen.stats.jackknife import units_of_rows, variance
from reportgen.stats.metrics import of_one_class


def with_scores(seed):
    frame = labelled(seed, ("error", "ok"))
    return frame.assign(score=np.random.default_rng(seed).integers(1, 20, len(frame)) / 20)


def with_probabilities(seed):
    frame = labelled(seed, ("a", "b", "c"))
    frame[["p_a", "p_b", "p_c"]] = np.random.default_rng(seed).dirichlet([1, 1, 1], len(frame))
    return frame


def apart(seed):
    """Two test sets with no speaker in common."""
    frame = CASES["sets"][0](seed).query("seed == 1").drop(columns="seed")
    return frame.assign(speaker=frame["corpus"] + frame["speaker"])


KINDS = CASES | {
    "scores": (with_scores, {"score": "score", "metric": "average_precision", "beta": 2, "miss_cost": 3}),
    "probabilities": (with_probabilities, {"score": ["p_a", "p_b", "p_c"]}),
    "characters": (CASES["transcripts"][0], {"task": "transcripts", "unit": "char"}),
    "sets": (apart, {"test_set": "corpus"}),
}
WEIGHTLESS = ("counts", "detection", "spans")  # a row of theirs is not an item
WAYS = [(kind, way) for kind in KINDS for way in ("groups", "items")]
WAYS += [(kind, "weights") for kind in KINDS if kind not in WEIGHTLESS]
WAYS += [(kind, "base_rate") for kind in ("focus", "counts", "scores", "sets")]


def scorer_and_rows(kind, way):
    make, options = KINDS[kind]
    source = make(1)
    options = {**options, **{"items": {"group": "none"}, "base_rate": {"base_rate": 0.02}}.get(way, {})}
    if way == "weights":
        source["sample_weight"] = 1 + source["id"].str[-1].astype(int) % 3
    evaluation = pipeline.evaluate(*pipeline.prepare(source, options), details=False)
    runs = evaluation.runs
    run = mean_run(runs, [each.label for each in runs[0].systems]) if len(runs) > 1 else runs[0]
    scorer = scorer_of(run, evaluation.settings)
    rows = systems_of(scorer.run)[0].rows
    return scorer, rows.groupby("part").head(36) if run.parts else rows[:36]


def without_each_unit(rows):
    """A row of counts stands for many items, and loses one of them."""
    unit = units_of_rows(rows)[1]
    if "weight" in rows and rows["weight"].max() > 1:
        return [rows.assign(weight=rows["weight"] - (unit == each)) for each in unit]
    return [rows[unit != each] for each in np.unique(unit)]


@pytest.mark.parametrize(("kind", "way"), WAYS)
def test_every_metric_of_every_kind(kind, way):
    scorer, own = scorer_and_rows(kind, way)
    of_classes = [of_one_class(name, label) for name in ("recall", "precision") for label in scorer.kind.target_classes]
    for rows in (own, *scorer.kind.no_work(own).values()):
        parts = [part for _, part in rows.groupby("part")] if scorer.run.parts else [rows]
        without = [[scorer.kind.sums(each) for each in without_each_unit(part)] for part in parts]
        for metric in (*scorer.metrics, *of_classes):
            quick = scorer.jackknife(rows, metric)
            plain = [np.array([scorer.kind.estimate(metric, each).estimate for each in part]) for part in without]
            if scorer.run.parts:  # the variance of a mean of independent figures
                expected = sum(each.var() * (len(each) - 1) for each in plain) / len(plain) ** 2
                assert variance(quick.left_out, quick.units.copies) == pytest.approx(expected, nan_ok=True), metric
            else:
                found = quick.left_out if quick.units.of_row is None else quick.left_out[quick.units.of_row]
                assert found == pytest.approx(plain[0], nan_ok=True), metric
