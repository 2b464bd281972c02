"""Simulated files in strangers' shapes, read by the messages alone."""

import csv
import io
import json
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, recall_score
from support import first_row, notes, refusal, write

import reportgen
from reportgen.cli import main

NAMES = [
    ("topic_true", "topic_pred"),
    ("expectedRoute", "actualRoute"),
    ("want", "got"),
    ("manual", "judge_a"),
    ("alpha", "beta"),
    ("ticket.kind", "bot.kind"),
    ("정답 유형", "예측 유형"),
]


def command(arguments):
    out, err = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main(arguments)
    return status, list(csv.DictReader(io.StringIO(out.buffer.getvalue().decode("utf-8-sig")))), err.getvalue()


def proposals(told):
    """Each description with its command's arguments."""
    return {meaning: shlex.split(call) for meaning, call in re.findall(r"(?m)^- (.*)\n +reportgen (.*)", told)}


def saved(records, shape, accuracy):
    if shape == "csv":
        return write("r.csv", pd.DataFrame(records).to_csv(index=False))
    if shape == "jsonl":
        return write("r.jsonl", "\n".join(map(json.dumps, records)))
    by_topic = {name: {"count": 3, "share": 0.5} for name in ("maps", "food")}
    document = {
        "list": records,
        "summary": {"summary": {"accuracy": accuracy}, "by_topic": by_topic, "run": {"cases": records}},
        "checks": {"cases": [each | {"checks": [{"name": "tone", "passed": True}] * 2} for each in records]},
    }[shape]
    return write("r.json", json.dumps(document))


@settings(max_examples=60)
@given(
    names=st.sampled_from(NAMES),
    shape=st.sampled_from(["csv", "jsonl", "list", "summary", "checks"]),
    extras=st.sets(st.sampled_from(["id", "is_long", "region", "question", "latency", "route_ok"])),
    runs=st.sampled_from([1, 1, 3]),
    seed=st.integers(0, 99),
)
def test_the_advice_never_ends_in_a_wrong_number_or_a_circle(names, shape, extras, runs, seed):
    random, size = np.random.default_rng(seed), 60
    truth = np.tile(random.choice(["bill", "ship", "login"], size), runs)
    answer = np.where(random.random(len(truth)) < 0.7, truth, random.choice(["bill", "ship"], len(truth)))
    others = {
        "id": np.tile(np.arange(size), runs),
        "is_long": random.random(len(truth)) < 0.5,
        "region": random.choice(["north", "south"], len(truth)),
        "question": np.tile([f"What about order {i}?" for i in range(size)], runs),
        "latency": random.random(len(truth)).round(3),
        "route_ok": truth == answer,
    }
    columns = {name: others[name] for name in sorted(extras)} | dict(zip(names, (truth, answer), strict=True))
    if runs > 1:
        columns["attempt"] = np.repeat(np.arange(runs), size)
    records = json.loads(pd.DataFrame(columns).to_json(orient="records"))
    accuracy = accuracy_score(truth, answer)

    status, rows, told = command(["metrics", str(saved(records, shape, accuracy))])
    if status:
        true_ones = (f"'{names[0]}' holds the right answers, and '{names[1]}' the", "'route_ok' marks", "The values of")
        offered = proposals(told)
        assert offered, told
        assert all(command(call)[0] == 0 for call in offered.values()), told
        true = (call for meaning, call in offered.items() if meaning.startswith(true_ones) and "--model" not in call)
        status, rows, told = command(next(true))
    [row] = rows
    assert float(row["accuracy"]) == pytest.approx(accuracy), told
    if row.get("macro_recall"):  # it would differ if the two columns were swapped
        assert float(row["macro_recall"]) == pytest.approx(recall_score(truth, answer, average="macro")), told


def test_a_refusal_shows_the_rows_and_a_whole_command_with_the_users_own_flags():
    write("my run.csv", "ask,done\nWhere is it?,1\nWhy?,0\nHow?,1\n")
    _, _, told = command(["metrics", "my run.csv", "--model-name", "v 7"])
    assert "  Where is it? | 1\n" in told
    assert list(proposals(told).values()) == [["metrics", "my run.csv", "--model-name", "v 7", "--correct", "done"]]
    assert "Where is it" not in command(["metrics", "my run.csv", "--no-item-text"])[2]


def test_two_pairs_that_give_different_results_are_not_chosen_between():
    frame = pd.DataFrame(
        {"a_true": list("xyxy"), "a_pred": list("xyxx"), "b_true": list("pqpq"), "b_pred": list("qqpq")}
    )
    told = refusal(frame)
    assert "'a_true' holds the right answers, and 'a_pred'" in told
    assert "'b_true' holds the right answers, and 'b_pred'" in told


def test_a_rival_column_is_named_unless_a_flag_has_chosen():
    frame = pd.DataFrame({"truth": list("abab") * 8, "prediction": list("abaa") * 8, "second_try": list("bbab") * 8})
    assert notes(reportgen.evaluate(frame))["rival"]["flag"] == "--prediction second_try"
    assert "rival" not in notes(reportgen.evaluate(frame, prediction="prediction"))


def test_systems_that_would_be_added_up_in_silence_are_named():
    frame = pd.DataFrame({"method": ["knn"] * 4 + ["svm"] * 4, "truth": list("ab") * 4, "prediction": list("abaaabab")})
    assert notes(reportgen.evaluate(frame))["may_be_systems"]["flag"] == "--model method"


def test_a_file_for_each_item_is_one_system():
    for number in range(12):
        write(f"aster/{number}.json", json.dumps({"id": number, "truth": "a", "prediction": "ab"[number < 3]}))
    assert first_row("aster")[["model", "n", "accuracy"]].tolist() == ["aster", 12, 0.75]


def test_open_answers_are_right_or_wrong_unless_they_cannot_be_read():
    truth = [str(1000 + 7 * number) for number in range(40)]
    answers = [f"{int(each):,}" if number % 4 else "3" for number, each in enumerate(truth)]
    analysis = reportgen.evaluate(pd.DataFrame({"truth": truth, "prediction": answers}))
    assert (analysis.scoring.task, analysis.metrics.loc[0, "accuracy"]) == ("marks", 0.75)
    assert "open_answers" in notes(analysis)
    talk = pd.DataFrame({"truth": truth, "prediction": [f"I make it {each} in all" for each in truth]})
    assert "no classes" in refusal(talk)
    assert first_row(talk.assign(is_correct=[1, 0] * 20))["accuracy"] == 0.5


def test_a_readable_column_is_taken_where_the_named_one_is_talk():
    frame = pd.DataFrame({"gold": list("AB") * 10, "response": "Well, let me think it over", "parsed_answer": "A"})
    analysis = reportgen.evaluate(frame)
    assert analysis.metrics.loc[0, ["accuracy", "unanswered"]].tolist() == [0.5, 0]
    assert "parsed_answer" in notes(analysis)["taken_as"]["flag"]


def test_only_transcripts_are_proposed_as_transcripts():
    said = [f"we walked to the old mill number {i}" for i in range(6)]
    heard = pd.DataFrame({"reference": said, "response": [each.replace("old", "cold") for each in said]})
    assert "They are transcripts" in refusal(heard)
    assert "They are transcripts" not in refusal(
        heard.assign(response=[f"It takes {i} hours on foot" for i in range(6)])
    )


def test_scores_outside_0_to_1_are_not_cut_in_silence():
    logits = pd.DataFrame({"truth": [1, 1, 0, 0], "score": [3.1, 0.2, -0.3, -4]})
    assert "threshold='0'" in refusal(logits, score="score")
    assert not reportgen.evaluate(logits, score="score", threshold=0).warnings
    assert "from 20 to 90" in refusal(logits.assign(score=[90, 70, 40, 20]), score="score")


@pytest.mark.parametrize("header", ["", "word gold guess\n", "0 1 2\n"])
def test_columns_by_position_with_or_without_a_header(header):
    path = write("t.txt", header + "rice ok bad\nlight bad bad\nfan ok ok\n")
    truth, prediction = ("1", "2") if header.startswith("0") else ("2", "3")  # a column's own name wins
    assert first_row(path, truth=truth, prediction=prediction)[["n", "accuracy"]].tolist() == [3, 2 / 3]


@pytest.mark.parametrize("role", ["model", "prompt", "repeat", "correct"])
def test_none_declines_a_guess(role):
    column = "seed" if role == "repeat" else role
    frame = pd.DataFrame({column: [1, 1, 0, 0], "truth": list("abab"), "prediction": list("aaab")})
    analysis = reportgen.evaluate(frame, **{role: "none"})
    assert analysis.metrics[["n", "accuracy"]].to_numpy().tolist() == [[4, 0.75]]
    assert f"{role} =" not in notes(analysis)["columns"]["columns"]


def test_a_column_that_is_really_named_none_wins():
    frame = pd.DataFrame({"truth": list("ab"), "none": list("aa"), "prediction": list("ab")})
    assert first_row(frame, prediction="none")["accuracy"] == 0.5


def test_a_blank_seed_a_stray_rating_and_ids_without_their_zeros_are_named():
    seeds = pd.DataFrame({"id": [1, 2] * 2, "seed": ["7", "7", "8", ""], "truth": list("ab") * 2, "prediction": "a"})
    assert notes(reportgen.evaluate(seeds))["blank_repeat"] == {"n": 1, "place": "data, row 4"}
    ratings = pd.DataFrame({"truth": [1, 2, 3, 4, 5] * 8 + [-9], "prediction": 3})
    assert "map='-9='" in refusal(ratings, task="ratings")
    assert len(reportgen.evaluate(ratings, task="ratings", map="-9=").classes) == 5
    padded = pd.DataFrame({"id": ["01", "02"], "truth": list("ab"), "prediction": "a"})
    assert "leading zeros" in refusal(padded, corrections=write("fixes.csv", "id,corrected_truth\n2,a\n"))
