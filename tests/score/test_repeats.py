import pandas as pd
import pytest
from support import document_of, first_row, record, refusal, section, table, tables, text_of, write

import reportgen

A, B = (84, 0, 0, 216), (80, 0, 4, 216)


def seeds(frame, *values, column="seed"):
    return pd.concat((frame.assign(**{column: value}) for value in values), ignore_index=True)


@pytest.mark.parametrize("ids", [True, False])
def test_identical_reruns_add_no_certainty(ids):
    once = tables(a=(70, 9, 14, 207), b=(62, 12, 22, 204)).drop(columns=[] if ids else "id")
    single, pooled = reportgen.evaluate(once), reportgen.evaluate(seeds(once, 1, 2, 3))
    assert pooled.pairs[0].comparison.p == pytest.approx(single.pairs[0].comparison.p)
    assert pooled.metrics["f1_low"].tolist() == pytest.approx(single.metrics["f1_low"].tolist(), abs=0.002)
    assert pooled.metrics[["n", "repeats"]].to_numpy().tolist() == [[900, 3]] * 2


def test_the_spread_is_that_of_single_repeats():
    frame = pd.concat([table(*A, seed=7), table(*B, seed=42)])
    assert first_row(frame)[["f1_min", "f1_max"]].tolist() == [160 / 164, 1]
    assert "Single repeats gave 98–100%" in text_of(section(document_of(frame), "summary"))


def test_a_column_whose_values_have_other_items_is_no_repeat():
    assert "repeats" not in first_row(table(*A).assign(trial=[1, 2, 3] * 100))


def test_a_repeated_id_proposes_the_flag():
    frame = seeds(table(*A), "x", "y", column="run")
    assert "repeat='run'" in refusal(frame)
    assert first_row(frame, repeat="run")["repeats"] == 2


def test_repeats_can_come_from_the_path_and_meet_a_truth_file():
    for seed in (1, 2):
        write(f"runs/m/seed{seed}.csv", table(*B)[["id", "prediction"]].to_csv(index=False))
    truth = write("truth.csv", table(*B)[["id", "truth"]].to_csv(index=False))
    assert first_row("runs", layout="{model}/seed{repeat}.csv", truth_file=truth)[["repeats", "tp"]].tolist() == [
        2,
        160,
    ]


def test_a_system_with_fewer_repeats_lacks_nothing():
    analysis = reportgen.evaluate(
        pd.concat([seeds(table(50, 9, 34, 207, "thrice"), 1, 2, 3), table(*A, "once", seed=9)])
    )
    assert analysis.metrics[["model", "coverage", "recommended"]].iloc[0].tolist() == ["once", "complete", True]
    assert not analysis.warnings


def test_a_record_keeps_its_repeats_in_their_groups():
    record(seeds(table(*A, "old"), 1, 2, 3), "2026-01-05")
    again = record(seeds(table(*B, "new"), 4, 5, 6), "2026-02-05")
    assert again.metrics["tied_with_best"].all() and not again.news.revised
    once = record(table(*B, "third"), "2026-03-05")
    assert (len(once.ranked), once.trend.breaks, once.news.revised, once.material.shared_items) == (
        3,
        (),
        {},
        300,
    )


def test_a_correction_reaches_every_repeat():
    fix = write("fix.csv", "id,corrected_truth\nw0080/2,ok\n")
    assert first_row(seeds(table(*B), 1, 2), corrections=fix)["fn"] == 6


def test_reruns_of_counts_are_refused():
    assert "row per item" in refusal(
        write("c.csv", "model,seed,tp,fp,fn,tn\nm,1,5,5,5,85\nm,2,6,5,4,85\n"), repeat="seed"
    )


def test_reruns_of_transcripts_are_grouped_by_utterance():
    once = pd.DataFrame({"id": range(12), "script": "a b c", "truth": "a x c", "prediction": ["a x c", "a b y"] * 6})
    options = {"task": "transcripts", "script": "script"}
    single, pooled = first_row(once, **options), first_row(seeds(once, 1, 2), **options)
    assert pooled[["f1_low", "wer_low"]].tolist() == pytest.approx(single[["f1_low", "wer_low"]].tolist())
    assert pooled["units"] == 24


def test_more_data_means_more_items_and_not_more_repeats():
    frame = pd.concat([seeds(table(70, 12, 14, 204, "a"), 1, 2, 3), seeds(table(67, 14, 17, 202, "b"), 1, 2, 3)])
    assert "different items, up from 300 " in text_of(section(document_of(frame), "summary"))


def test_a_lead_on_the_one_shared_repeat_is_not_recommended_against_the_rest():
    poor = (40, 50, 44, 166)
    frame = pd.concat([table(*A, "a", seed=1), seeds(table(*poor, "a"), 2, 3), table(70, 9, 14, 207, "b", seed=1)])
    assert reportgen.evaluate(frame).answer.objection.way == "repeats"
    assert "only the first repeat counts" in text_of(section(document_of(frame), "summary"))


def test_a_win_that_rests_on_one_bad_seed_says_so():
    unstable = pd.concat([seeds(table(*A, "old"), 1, 2), table(30, 60, 54, 156, "old", seed=3)])
    steady = seeds(table(*B, "new"), 1, 2, 3)
    told = text_of(section(document_of(pd.concat([unstable, steady])), "summary"))
    assert "Use new" in told and "the best repeat of old (100%) beats the worst of new (98%)" in told


@pytest.mark.parametrize("path", ["{}/seed{}/predictions.csv", "{}_run-{}.csv"])
def test_reruns_in_numbered_paths_propose_the_layout(path):
    for model in ("bert-base", "gpt"):
        for seed in (13, 42):
            write("runs/" + path.format(model, seed), table(*B).drop(columns="model").to_csv(index=False))
    layout = path.format("{model}", "{repeat}")
    assert f'layout="{layout}"' in reportgen.evaluate("runs").warnings[0]
    assert reportgen.evaluate("runs", layout=layout).metrics["repeats"].tolist() == [2, 2]
    assert "{repeat}" in refusal("runs", layout=path.format("{model}", "{seed}"))


def test_two_systems_with_one_accuracy_differ_in_how_steady_they_are():
    def runs(model, wrong):
        marks = (
            {"model": model, "seed": seed, "id": at, "correct": at not in own}
            for seed, own in enumerate(wrong)
            for at in range(50)
        )
        return pd.DataFrame(marks)

    both = pd.concat([runs("steady", [range(10)] * 3), runs("shaky", [range(10), range(10, 20), range(20, 30)])])
    metrics = reportgen.evaluate(both).metrics.set_index("model")
    assert metrics["right_every_repeat"].to_dict() == {"steady": 0.8, "shaky": 0.4}
    two_sets = pd.concat([both.assign(part="a"), both.assign(part="b", correct=True)])
    assert set(reportgen.evaluate(two_sets, test_set="part").metrics["right_every_repeat"][:2].round(9)) == {0.9, 0.7}
