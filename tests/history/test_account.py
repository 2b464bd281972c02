"""Why a figure moved: the parts add up, and each is what scikit-learn gives for that change alone."""

import re

import numpy as np
import pandas as pd
import pytest
from every_kind import CASES
from sklearn.metrics import precision_score
from support import document_of, record, section, simulated, table, text_of

import reportgen
from reportgen.model.document import Figures, parts_of

LATER = {"history": "history", "date": "2026-02-05"}


def precision(frame, base_rate=None):
    is_error = frame["truth"] == "error"
    share = is_error.mean()
    weights = np.where(is_error, base_rate / share, (1 - base_rate) / (1 - share)) if base_rate else None
    return precision_score(is_error, frame["prediction"] == "error", sample_weight=weights)


def flipped(column, share, random):
    return column.mask(random.random(len(column)) < share, column.map({"error": "ok", "ok": "error"}))


def split_of(analysis, name):
    return next(each for each in analysis.news.account.splits if each.metric.name == name)


@pytest.mark.parametrize("seed", range(6))
def test_each_part_is_that_change_alone_and_the_page_shows_a_true_sum(seed):
    random = np.random.default_rng(seed)
    whole = simulated(["m"], items=600, seed=seed).sample(frac=1, random_state=seed, ignore_index=True)
    then, rate_then = whole[:500], [None, 0.1][seed % 2]
    relabelled = whole.assign(truth=flipped(whole["truth"], 0.03, random))
    now = relabelled.assign(prediction=flipped(whole["prediction"], 0.08, random))[40:]
    record(then, "2026-01-05", base_rate=rate_then)
    options = {"baseline": "m", "base_rate": 0.03, "require": "precision=0.01", **LATER}

    found = split_of(reportgen.evaluate(now, **options), "precision")
    stages = [precision(each, rate_then) for each in (then, then[40:], relabelled[40:500], now[:460], now)]
    gone, labels, answers, added = np.diff(stages)
    assert (found.then, found.now) == pytest.approx((stages[0], precision(now, 0.03)))
    expected = {"answers": answers, "labels": labels, "items": gone + added, "settings": found.now - stages[-1]}
    assert found.parts == pytest.approx(expected)

    *_, printed = (each for each in parts_of(section(document_of(now, **options), "summary")) if type(each) is Figures)
    *terms, total = (float(re.sub(r"[=%+ ]", "", each.value).replace("−", "-")) for each in printed.figures)
    assert len(terms) == 5 and sum(terms) == pytest.approx(total)


@pytest.mark.parametrize("kind", CASES)
def test_for_every_kind_the_parts_lead_from_the_last_report_to_this_one(kind):
    make, options = CASES[kind]
    then = record(make(1), "2026-01-05", **options)
    now = reportgen.evaluate(make(2), **options, **LATER)
    system, found = now.news.account.system, split_of(now, now.metric.name)
    assert found.then == pytest.approx(then.standing_of(system).score.of(now.metric))
    assert found.now == pytest.approx(system.score.of(now.metric))
    assert found.then + sum(found.parts.values()) == pytest.approx(found.now)


def sets(**shares):
    marks = (pd.DataFrame({"set": name, "correct": np.arange(100) < right}) for name, right in shares.items())
    return pd.concat(each.assign(model="m", id=[f"q{at}x" for at in range(100)]) for each in marks)


@pytest.mark.parametrize(
    ("today", "added", "gone", "of_items"),
    [
        ({"a": 70, "b": 60}, (), ("c",), 0.1),
        ({"a": 70}, (), ("b", "c"), 0.2),
        ({"a": 70, "b": 60, "c": 40, "d": 100}, ("d",), (), 0.675 - 1.7 / 3),
    ],
)
def test_test_sets_that_come_and_go_are_named_and_accounted_for(today, added, gone, of_items):
    record(sets(a=80, b=60, c=40), "2026-01-05", test_set="set")
    analysis = reportgen.evaluate(sets(**today), test_set="set", **LATER)
    found = split_of(analysis, "accuracy")
    assert (analysis.news.sets_added, sorted(analysis.news.sets_gone)) == (added, list(gone))
    assert (found.then, found.parts["items"]) == pytest.approx((0.6, of_items))
    summary = text_of(document_of(sets(**today), test_set="set", **LATER).digest)
    assert all(f"“{name}”" in summary for name in (*added, *gone))


def test_a_second_build_of_the_day_still_speaks_of_the_month_before():
    record(table(30, 20, 10, 140)[::2], "2026-01-05")
    first, again = (record(table(30, 20, 10, 140), "2026-02-05").news for _ in range(2))
    assert first.revised == again.revised == {"added": 100}
    assert (again.since.month, again.account.splits) == (1, first.account.splits)


def marks(right, size=200, **columns):
    return pd.DataFrame(
        {"model": "a", "id": [f"q{at}x" for at in range(size)], "correct": np.arange(size) < right, **columns}
    )


def test_a_test_set_that_skipped_a_month_is_not_new():
    record(sets(a=80, b=50), "2026-01-05", test_set="set")
    record(sets(a=80), "2026-01-20", test_set="set")
    analysis = reportgen.evaluate(sets(a=80, b=20), test_set="set", **LATER)
    assert (analysis.news.sets_added, split_of(analysis, "accuracy").parts["answers"]) == ((), pytest.approx(-0.15))


def test_it_starts_from_the_items_and_the_weights_that_the_last_report_had():
    both = pd.concat([marks(160), marks(100, model="b")[30:]])
    record(both, "2026-01-05")
    assert not any(split_of(reportgen.evaluate(both, baseline="a", **LATER), "accuracy").parts.values())
    record(marks(100, sample_weight=1), "2026-01-05", history="weighted")
    heavier = marks(100, sample_weight=[3] * 100 + [1] * 100)
    found = split_of(reportgen.evaluate(heavier, history="weighted", date="2026-02-05"), "accuracy")
    assert (found.then, found.parts["items"], found.parts["answers"]) == pytest.approx((0.5, 0.25, 0))


def test_a_further_repeat_is_the_systems_own_answers():
    record(pd.concat([marks(160, seed=1), marks(100, seed=2)]), "2026-01-05")
    three = pd.concat([marks(160, seed=1), marks(100, seed=2), marks(40, seed=3)])
    assert split_of(reportgen.evaluate(three, **LATER), "accuracy").parts["answers"] == pytest.approx(-0.15)


def test_the_trend_ends_with_todays_run_however_small():
    for month, right in enumerate((100, 200, 300), 9):
        record(marks(right, 400), f"2025-{month:02}-05")
    [course] = reportgen.evaluate(marks(10, 90), **LATER).trend.courses
    assert list(course.values.values()) == pytest.approx([1, 1, 1, 1 / 9])
