"""Inputs that are easily counted wrongly. Each gives its right figure, or a refusal that names the cause."""

import numpy as np
import pandas as pd
import pytest
from support import first_row, notes, refusal, run, table, tables, write

import reportgen

GOOD, POOR = (16, 4, 4, 76), (8, 12, 12, 68)
QUESTIONS = [f"What did patient {number} say about the pain?" for number in range(12)]


def test_questions_that_are_asked_again_do_not_become_systems():
    frame = pd.DataFrame({"model": "m", "prompt": QUESTIONS * 3, "score": np.arange(36) / 40})
    for source in (frame, frame.assign(id=range(36)), frame.assign(id=np.arange(36) // 12)):
        assert "the items' own text or the systems' prompts" in refusal(source, measure="score")
    assert len(reportgen.evaluate(frame, measure="score", prompt="none").systems) == 1


@pytest.mark.parametrize("dropped", [[], ["id"]])
def test_sentences_that_are_tried_on_the_same_items_are_prompts(dropped):
    frame = pd.concat(table(*GOOD, prompt=each) for each in ("Find the errors in this text.", "Is it right?"))
    assert len(reportgen.evaluate(frame.drop(columns=dropped)).systems) == 2


def test_sentences_that_are_read_by_many_speakers_do_not_become_classes():
    frame = pd.DataFrame({"truth": QUESTIONS * 9, "prediction": QUESTIONS * 9})
    heard = frame["prediction"].mask(frame.index % 5 == 0, frame["prediction"].str.replace("pain", "plane"))
    assert "task='transcripts'" in refusal(frame.assign(prediction=heard))
    misheard = frame["prediction"].mask(frame.index % 5 == 0, QUESTIONS[0])
    assert "task='transcripts'" in refusal(frame.assign(prediction=misheard))


def test_classes_can_have_long_names():
    names = [
        "where is my parcel",
        "cancel the whole order",
        "talk to a person",
        "change of address",
        "card was declined",
    ]
    frame = pd.DataFrame({"truth": names * 8, "prediction": names * 7 + names[::-1]})
    assert len(reportgen.evaluate(frame).classes) == 5


@pytest.mark.parametrize("dropped", [[], ["id"]])
def test_two_systems_that_differ_in_case_are_not_merged(dropped):
    assert "'SVC', 'svc' answer the same items" in refusal(tables(SVC=GOOD, svc=POOR).drop(columns=dropped))


def test_one_system_in_two_spellings_is_one():
    frame = table(*GOOD).assign(model=["SVC"] * 50 + ["svc"] * 50)
    assert first_row(frame)["n"] == 100
    log = tables(SVC=GOOD, svc=POOR).assign(date=["2026-01-05"] * 100 + ["2026-02-05"] * 100)
    assert len(reportgen.evaluate(log).systems) == 1


def test_a_layout_does_not_merge_the_systems_of_one_file():
    wide = table(*GOOD).drop(columns=["id", "model"]).assign(second=table(*POOR)["prediction"])
    write("wide/m/p.csv", wide.rename(columns={"prediction": "first"}).to_csv(index=False))
    write("long/m/p.csv", tables(first=GOOD, second=POOR).to_csv(index=False))
    for folder, options in (("wide", {"prediction": ["first", "second"]}), ("long", {})):
        metrics = reportgen.evaluate(folder, layout="{model}/{prompt}.csv", **options).metrics
        assert metrics[["prompt", "n", "tp"]].to_numpy().tolist() == [["p [first]", 100, 16], ["p [second]", 100, 8]]


GRADES = pd.DataFrame({"id": range(8), "score": [4, 5, 4, 5, 0, 0, 0, 0], "tone": [2, 4, 3, 3, 1, 1, 1, 1]})


@pytest.mark.parametrize(
    ("column", "fine", "failed"),
    [
        ("judge_failed", False, True),
        ("grader_error", "", "Rate limit exceeded"),
        ("judgeError", "N/A", "429"),
        ("채점실패", 0, 1),
    ],
)
def test_a_grade_is_blank_where_the_grader_failed(column, fine, failed):
    frame = GRADES.assign(**{column: [fine] * 4 + [failed] * 4})
    assert first_row(frame, measure="score")[["n", "mean_score"]].tolist() == [4, 4.5]
    assert first_row(frame.assign(correct=frame["score"] > 4), correct="correct")["accuracy"] == 0.5


@pytest.mark.parametrize("column", ["judge_failed", "judge_status", "judge_failure_reason"])
def test_a_verdict_is_not_taken_for_a_failure(column):
    frame = GRADES.assign(
        correct=[1] * 4 + [0] * 4, **{column: [""] * 4 + ["failed" if "status" in column else "yes"] * 4}
    )
    assert first_row(frame, correct="correct")["accuracy"] == 0.5


def test_a_failure_that_names_one_measure_leaves_the_others():
    frame = GRADES.assign(tone_judge_failed=[False] * 4 + [True] * 4)
    assert first_row(frame, measure=["score", "tone"])[["mean_score", "mean_tone"]].tolist() == [2.25, 3]


@pytest.mark.parametrize("value", [-1, -999, 99])
def test_a_lone_value_outside_the_scale_is_refused_until_it_is_mapped(value):
    write("r.csv", pd.DataFrame({"id": range(6), "score": [8, 9, 6, 9, value, value]}).to_csv(index=False))
    assert "outside the scale" in refusal("r.csv", measure="score")
    assert first_row("r.csv", measure="score", map=f"{value}=")["mean_score"] == 8
    assert first_row("r.csv", measure="score", map=f"{value}={value}")["mean_score"] == pytest.approx(
        (32 + 2 * value) / 6
    )


def test_the_proposed_map_of_a_negative_value_can_be_pasted():
    write("r.csv", "id,score\n1,8\n2,6\n3,-1\n")
    assert '--map="-1="' in run("metrics", "r.csv", "--measure", "score").stderr
    assert run("metrics", "r.csv", "--measure", "score", "--map=-1=").returncode == 0


@pytest.mark.parametrize("scale", [[-1, 0, 1], [-1, 1], [-2, -1, 0, 3], [40, 70, 99]])
def test_a_scale_may_have_such_values(scale):
    assert first_row(pd.DataFrame({"score": scale}), measure="score")["mean_score"] == pytest.approx(np.mean(scale))


def test_a_rating_of_minus_one_is_refused_until_it_is_mapped():
    frame = pd.DataFrame({"truth": [1, 2, 3, 4, 5] * 2, "prediction": [1, 2, 3, 4, 5, 1, 2, 3, 4, -1]})
    assert "outside the scale" in refusal(frame, task="ratings")
    assert first_row(frame, task="ratings", map="-1=")["mae"] == 0


@pytest.mark.parametrize("said", ["it is all right now", "it is All  Right, now", "it is “all right” now."])
def test_a_phrase_can_be_mapped(said):
    frame = pd.DataFrame(
        {"truth": [said, "all of it is right"], "prediction": ["it is alright now", "all of it is right"]}
    )
    assert first_row(frame, task="transcripts", map=["all right=alright", "all=each"])["wer"] == 0


def test_one_stray_part_does_not_void_a_sentence():
    truth, offsets = [["B-per", "O", "B-loc", "O"]] * 10, [[[0, 1, "per"], [2, 3, "loc"]]] * 10
    tags = reportgen.evaluate(truth, [["B-per", "O", "B-loc", "[SEP]"]] * 10, task="spans")
    spans = reportgen.evaluate(offsets, [[*each, [9, 4, "per"]] for each in offsets], task="spans")
    assert (tags.metrics["f1"][0], spans.metrics["f1"][0], notes(tags)["stray_tags"]["text"]) == (1, 1, "'[SEP]'")
    assert "[SEP]" in refusal({"truth": [["B-per", "O", "[SEP]"]], "prediction": [["B-per", "O", "O"]]}, task="spans")


def test_a_rare_na_does_not_make_a_third_class():
    path = write("r.csv", "truth,prediction\n" + "error,error\nok,ok\n" * 20 + "NA,NA\n")
    assert '--map "NA="' in refusal(path)
    assert [len(reportgen.evaluate(path, **each).classes) for each in ({"map": "NA="}, {"classes": "NA"})] == [2, 3]


def test_short_questions_that_outnumber_their_answers_do_not_become_systems():
    frame = pd.DataFrame({"prompt": [f"Translate word{number}" for number in range(40)] * 3, "correct": 1})
    assert "the items' own text" in refusal(frame)


def test_two_runs_on_either_side_of_midnight_are_not_added_up():
    one = table(*GOOD).drop(columns="id")
    assert first_row(pd.concat([one.assign(date="2026-01-01 22:00"), one.assign(date="2026-01-02 01:00")]))["n"] == 100
