import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import f1_score
from statsmodels.stats.multitest import multipletests
from support import refusal, simulated, table, tables, write

import reportgen


def test_p_is_from_the_jackknife_of_the_difference():
    frame = simulated(models=2, items=500)

    def difference(part):
        first, second = (f1_score(f["truth"], f["prediction"], pos_label="error") for _, f in part.groupby("model"))
        return first - second

    left_out = np.array([difference(frame[frame["speaker"] != each]) for each in frame["speaker"].unique()])
    z = abs(difference(frame)) / np.sqrt(left_out.var() * 19)
    assert reportgen.evaluate(frame).pairs[0].comparison.p == pytest.approx(2 * stats.t.sf(z, 19))


def test_all_pairs_are_corrected_as_statsmodels_does():
    comparisons = [pair.comparison for pair in reportgen.evaluate(simulated(models=6)).pairs]
    assert len(comparisons) == 15
    expected = multipletests([each.p for each in comparisons], method="holm")[1]
    assert [each.corrected_p for each in comparisons] == pytest.approx(expected)


@pytest.mark.parametrize(("differing", "least_p"), [(0, 1), (1, 1), (5, 1 / 16)])
def test_a_handful_of_differing_items_is_never_proof(differing, least_p):
    analysis = reportgen.evaluate(tables(a=(500, 0, 0, 500), b=(500 - differing, 0, differing, 500)))
    assert analysis.pairs[0].comparison.p >= least_p
    assert analysis.order.kind == "tied"


def test_row_order_does_not_change_the_pairing():
    frame = simulated(speakers=0)
    ordered, shuffled = (reportgen.evaluate(each).pairs for each in (frame, frame.sample(frac=1, random_state=1)))
    assert [each.comparison.p for each in shuffled] == pytest.approx([each.comparison.p for each in ordered])


def test_counts_are_compared_unpaired_and_rows_without_ids_by_position():
    counts = reportgen.evaluate(write("r.csv", "model,tp,fp,fn,tn\na,90,10,10,890\nb,40,60,60,840\n"))
    assert (counts.pairs[0].comparison.paired, counts.order.kind) == (False, "leads")
    assert reportgen.evaluate(simulated().drop(columns="id")).pairs[0].comparison.paired


def test_a_partial_run_does_not_win_by_its_easy_items():
    frame = pd.concat([table(30, 20, 20, 130, model="whole"), table(30, 0, 20, 150, model="part")[:25]])
    metrics = reportgen.evaluate(frame).metrics
    assert metrics[["model", "coverage"]].to_numpy().tolist() == [["whole", "complete"], ["part", "partial"]]
    assert metrics["f1"].tolist() == [0.6, 1]


def test_nearly_complete_runs_are_ranked_on_the_items_that_they_share():
    frame = pd.concat([table(40, 0, 10, 50, model="a")[:95], table(41, 0, 9, 50, model="b")[10:]])
    analysis = reportgen.evaluate(frame)
    assert (analysis.material.shared_items, analysis.metrics["model"].tolist()) == (85, ["b", "a"])
    assert analysis.metrics["n"].tolist() == [90, 95]


def test_the_shortest_run_is_set_aside_until_enough_is_shared():
    frame = pd.concat([table(40, 0, 10, 50, model="a")[:90], table(50, 0, 0, 50, model="b")[35:]])
    analysis = reportgen.evaluate(frame)
    assert [(each.system.model, each.set_aside) for each in analysis.systems] == [("a", False), ("b", True)]
    assert [each.values["rival"].system.model for each in analysis.answer.cautions] == ["b"]


def test_beta_ranks_by_what_a_miss_costs():
    frame = tables(eager=(19, 20, 1, 60), quiet=(12, 1, 8, 79))
    assert [reportgen.evaluate(frame, beta=beta).metrics.loc[0, "model"] for beta in (None, 2)] == ["quiet", "eager"]
    assert "--focus" in refusal(simulated(classes=list("abc")), beta=2)


def test_a_slice_gap_is_a_finding_only_beyond_chance_and_a_tiny_slice_is_marked():
    parts = {"adult": (45, 10, 5, 140), "child": (15, 4, 35, 146), "unknown": (1, 1, 1, 1)}
    frame = pd.concat(table(*counts, age=age) for age, counts in parts.items()).drop(columns="id")
    age, coin = reportgen.evaluate(frame.assign(coin=np.arange(len(frame)) % 2), slice=["age", "coin"]).findings.slices
    assert [each.tiny for each in age.values] == [False, False, True]
    assert {(gap.value, gap.metric.name) for gap in age.gaps} == {("adult", "recall"), ("child", "recall")}
    assert coin.tested and not coin.gaps


def test_a_system_that_is_dearer_and_no_better_is_not_worth_its_price():
    systems = {"best": (19, 9), "wasteful": (15, 12), "cheap": (10, 1)}
    frame = pd.concat(table(tp, 2, 20 - tp, 78, model=name, cost=cost) for name, (tp, cost) in systems.items())
    analysis = reportgen.evaluate(frame)
    assert [each.system.model for each in analysis.findings.prices[0].worth_it] == ["cheap", "best"]


def test_mistakes_are_real_and_do_not_depend_on_row_order():
    frame = tables(a=(10, 30, 10, 50), b=(15, 40, 5, 40))
    found = [reportgen.evaluate(each, feature="a").findings.samples for each in (frame, frame[::-1])]
    assert found[0] == found[1]
    assert {each.kind: each.total for each in found[0]} == {"false_alarm": 30, "missed": 10}
    assert {(each.truth, each.answer) for each in found[0][0].examples} == {("ok", "error")}


def test_systems_differ_in_a_group_just_where_their_counts_do():
    speakers = np.repeat(np.arange(40), 4)
    items = pd.DataFrame({"speaker": speakers, "truth": list("aabc") * 40, "perfect": list("aabc") * 40})
    frame = items.assign(poor=list("bcac") * 40, swapped=list("cbac") * 40)
    analysis = reportgen.evaluate(frame, prediction=["perfect", "poor", "swapped"])
    assert [pair.comparison.differing for pair in analysis.pairs] == [40, 40, 0]
    assert analysis.metrics["tied_with_best"].tolist() == [True, False, False]


def test_a_system_that_a_tied_one_beats_is_ruled_out_though_the_first_does_not_beat_it():
    """The first's catches are all of two speakers, so it has a wide interval. The other two are steady."""
    speaker, place = np.divmod(np.arange(4000), 200)
    is_error = place < np.where(speaker < 2, 150, 10)
    flags = {
        "uneven": is_error & (speaker < 2),
        "steady": (is_error & (place % 10 > 0)) | (place > 188),
        "noisy": (is_error & (place % 10 > 0)) | (place > 183),
    }
    shared = {"id": range(4000), "speaker": speaker, "truth": np.where(is_error, "error", "ok")}
    frame = pd.concat(
        pd.DataFrame(shared | {"model": name, "prediction": np.where(each, "error", "ok")})
        for name, each in flags.items()
    )
    first, steady, noisy = reportgen.evaluate(frame).systems
    assert (first.system.label, noisy.against_best.beyond_chance) == ("uneven", False)
    assert (steady.tied_with_best, noisy.tied_with_best) == (True, False)
