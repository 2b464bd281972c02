"""Several test sets: each apart, and their mean."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import f1_score
from support import document_of, record, records, refusal, section, simulated, table, tables, text_of, write

import reportgen

GOOD, POOR = (80, 30, 20, 870), (40, 90, 60, 810)


def sets(**frames):
    return pd.concat((frame.assign(corpus=name) for name, frame in frames.items()), ignore_index=True)


def rows(analysis, *columns):
    return analysis.metrics.set_index(["test_set", "model"])[list(columns)]


@pytest.mark.parametrize("speakers", [(0, 0), (9, 14), (9, 0)])
def test_the_mean_is_unweighted_and_its_variances_add_up(speakers):
    parts = {
        "x": simulated(2, items=90, speakers=speakers[0]),
        "y": simulated(2, items=140, speakers=speakers[1], seed=2).replace(r"^s(\d)", r"t\1", regex=True),
    }
    analysis = reportgen.evaluate(sets(**parts), test_set="corpus")
    first, second = analysis.metrics["model"][:2]

    def f1(frame, model):
        return f1_score(*(frame[frame["model"] == model][name] == "error" for name in ("truth", "prediction")))

    def half_width(measure):
        units = [frame.get("speaker", frame["id"]) for frame in parts.values()]
        left_out = [
            [measure(f[unit != each]) for each in unit.unique()] for f, unit in zip(parts.values(), units, strict=True)
        ]
        variance = sum(np.var(each) * (len(each) - 1) for each in left_out) / 4
        return stats.t.ppf(0.975, sum(map(len, left_out)) - 1) * np.sqrt(variance)

    mean, found = analysis.metrics.iloc[0], analysis.pairs[0].comparison
    assert mean["f1"] == pytest.approx(np.mean([f1(each, first) for each in parts.values()]))
    assert mean["f1"] - mean["f1_low"] == pytest.approx(half_width(lambda frame: f1(frame, first)))
    assert found.interval.high - found.difference == pytest.approx(half_width(lambda f: f1(f, first) - f1(f, second)))


def test_each_set_has_the_figures_that_it_has_alone():
    parts = {"x": simulated(seed=1), "y": simulated(seed=2)}
    together = reportgen.evaluate(sets(**parts), test_set="corpus").metrics
    for name, frame in parts.items():
        alone = reportgen.evaluate(frame).metrics.drop(columns="recommended")
        assert together[together["test_set"] == name][alone.columns].to_numpy().tolist() == alone.to_numpy().tolist()


def test_every_set_looks_for_the_same_class():
    frame = sets(x=table(5, 2, 5, 88, labels="ab"), y=table(20, 2, 5, 3, labels="ab"))
    assert set(reportgen.evaluate(frame, test_set="corpus").metrics["focus"].dropna()) == {"a"}


def test_page_1_names_a_set_on_which_the_leader_loses():
    frame = sets(x=tables(a=GOOD, b=POOR), y=tables(a=GOOD, b=POOR), z=tables(a=POOR, b=GOOD))
    text = text_of(section(document_of(frame, test_set="corpus"), "summary"))
    assert "Use a:" in text and "On “z”, a loses to b" in text
    assert reportgen.evaluate(frame, test_set="corpus").metrics["recommended"].sum() == 1


def test_a_system_that_lacks_a_set_is_not_in_the_mean():
    frame = sets(x=tables(a=POOR, b=GOOD), y=tables(a=POOR))
    assert rows(reportgen.evaluate(frame, test_set="corpus", baseline="b")).index.tolist() == [
        ("", "a"),
        ("x", "b"),
        ("x", "a"),
        ("y", "a"),
    ]


def test_where_no_system_ran_every_set_the_mean_is_over_those_that_one_did():
    frame = sets(x=tables(a=POOR), y=tables(b=GOOD), z=tables(b=POOR))
    assert rows(reportgen.evaluate(frame, test_set="corpus"), "recall").loc[""].to_dict() == {
        "recall": {"b": pytest.approx(0.6)}
    }
    assert "one more set is reported apart" in text_of(document_of(frame, test_set="corpus"))


def test_ids_that_start_again_propose_the_flag():
    assert "test_set='corpus'" in refusal(sets(x=table(*GOOD), y=table(5, 5, 5, 5)))


@pytest.mark.parametrize("truth_file", ["truth/{test_set}.csv", "truth.csv"])
def test_each_set_meets_its_own_truth(truth_file):
    parts = {"x": table(8, 1, 2, 9), "y": table(1, 1, 3, 15)}
    for name, frame in parts.items():
        write(f"runs/{name}/m.csv", frame[["id", "prediction"]].to_csv(index=False))
        write(f"truth/{name}.csv", frame[["id", "truth"]].to_csv(index=False))
    sets(**parts).rename(columns={"corpus": "test_set"})[["test_set", "id", "truth"]].to_csv("truth.csv", index=False)
    analysis = reportgen.evaluate("runs", layout="{test_set}/{model}.csv", truth_file=truth_file)
    assert analysis.metrics["recall"].tolist() == [0.525, 0.8, 0.25]


def test_history_and_gates_work_per_set():
    options = {"test_set": "corpus", "fail_on_regression": True}
    for _ in range(2):
        record(sets(x=table(*GOOD), y=table(*GOOD)), "2026-01-05", **options)
    assert len(records()) == 2
    analysis = record(sets(x=table(*GOOD), y=table(*POOR)), "2026-02-05", fail_under="recall=0.5", **options)
    assert [failure[:13] for failure in analysis.failed_gates] == ["y: The recall", "m is worse th"]
    assert analysis.trend.changes[0].outcome == "worse"
    assert record(table(*GOOD, "new"), "2026-03-05", test_set_name="y").against_baseline.comparison.verdict == "better"


def test_a_correction_belongs_to_its_set():
    frame = sets(x=table(*GOOD), y=table(*GOOD))
    reportgen.build(frame, out="out", formats="review", test_set="corpus")
    review = pd.read_excel("out/review.xlsx", dtype=str, engine="openpyxl")
    review.loc[(review["id"] == "w0099") & (review["test_set"] == "y"), "corrected_truth"] = "ok"
    review.to_csv("fix.csv", index=False)
    assert rows(reportgen.evaluate(frame, test_set="corpus", corrections="fix.csv"), "fn")["fn"].tolist()[1:] == [
        20,
        19,
    ]
    assert "test_set" in refusal(
        frame, test_set="corpus", corrections=write("bare.csv", "id,corrected_truth\nw0099,ok\n")
    )


KINDS = {
    "counts": (
        lambda n: pd.DataFrame({"model": ["a", "b"], "tp": [50, 20 + n], "fp": 9, "fn": [10, 40 - n], "tn": 500}),
        {},
    ),
    "marks": (
        lambda n: simulated(2, seed=n).pipe(lambda f: f[["model", "id"]].assign(correct=f["truth"] == f["prediction"])),
        {},
    ),
    "other classes": (lambda n: simulated(2, classes=list("abcdef"[n : 2 * n + 2]), seed=n), {}),
    "ratings": (lambda n: simulated(2, classes=list("1234"), seed=n), {"task": "ratings"}),
    "multilabel": (lambda n: simulated(2, classes=["a", "a;b", "c"], seed=n), {"task": "multilabel"}),
    "transcripts": (lambda n: simulated(2, classes=["a b", "a c", "d"], seed=n), {"task": "transcripts"}),
    "detection": (
        lambda n: simulated(2, classes=["a x", "a b"], seed=n).assign(script="a b"),
        {"task": "transcripts", "script": "script"},
    ),
    "scores": (
        lambda n: simulated(2, seed=n).assign(
            score=lambda f: (f.pop("prediction") == "error") * 0.5 + f.index % 9 / 20
        ),
        {"score": "score"},
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_result_can_have_test_sets(kind):
    source, options = KINDS[kind]
    result = reportgen.build(
        sets(x=source(1), y=source(2)), out="out", formats="html,pptx,md,xlsx,review", test_set="corpus", **options
    )
    by_set = rows(result, result.metric.name)[result.metric.name].unstack(level=0)
    assert by_set[""].tolist() == pytest.approx(by_set[["x", "y"]].mean(axis=1).tolist())
    assert result.metrics[f"{result.metric.name}_low"].notna().all()


def test_small_falls_on_many_sets_fail_the_gate_in_the_mean():
    frame = sets(**{f"set{n}": tables(old=(40, 5, 10, 45), new=(37, 5, 13, 45)) for n in range(8)})
    analysis = reportgen.evaluate(frame, test_set="corpus", fail_if_worse_than="old")
    assert not any(each.analysis.failures for each in analysis.sets)
    assert analysis.failed_gates[0].startswith("new is worse than old")


def test_a_candidate_that_skips_a_set_is_named_and_does_not_pass():
    frame = sets(x=tables(old=POOR, new=GOOD), y=table(*POOR, "old"))
    analysis = reportgen.evaluate(frame, test_set="corpus", fail_if_worse_than="old")
    assert analysis.failed_gates == ("new did not run the test set y.",)
    assert "new did not run all of 'y'" in analysis.warnings[0]
    assert "'new' did not run" in text_of(section(document_of(frame, test_set="corpus"), "summary"))


def test_a_warning_about_one_set_names_it():
    frame = sets(x=table(*GOOD, speaker="ana"), y=table(*GOOD).assign(speaker=np.arange(1000) % 20))
    [warning] = reportgen.evaluate(frame, test_set="corpus").warnings
    assert warning.startswith("x: ")


def test_standing_corrections_wait_for_a_test_set_that_this_month_does_not_run():
    fix = write("fix.csv", "test_set,id,corrected_truth\nchildren,w0000,ok\nadults,w0001,ok\nadults,w0002,slip\n")
    children = table(6, 3, 2, 89)
    for month in (
        reportgen.evaluate(children.assign(corpus="children"), test_set="corpus", corrections=fix),
        reportgen.evaluate(children, test_set_name="children", corrections=fix),
    ):
        assert month.metrics.loc[0, ["tp", "fp"]].tolist() == [5, 4]
        assert "2 corrections are for a test set that this run does not have" in month.warnings[0]
    assert "--test-set-name" in refusal(children, corrections=fix)
