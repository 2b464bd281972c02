"""The fixtures are real output of promptfoo and Inspect; their README says how they were made."""

import json

import pytest
from support import FIXTURES, cells, notes, write

import reportgen


def test_promptfoo_truth_from_assertions_and_failed_calls_unanswered():
    path = FIXTURES / "promptfoo-asserts.json"
    assert cells(path) == {
        "strict/short": (3, 2, 0, 1),
        "strict/careful": (3, 1, 0, 2),
        "lenient/short": (1, 0, 2, 3),
        "lenient/careful": (2, 0, 1, 3),
        "flaky/short": (1, 1, 2, 2),
        "flaky/careful": (1, 1, 2, 2),
    }
    analysis = reportgen.evaluate(path)
    assert analysis.metrics["unanswered"].sum() == notes(analysis)["failed_calls"]["n"] == 2


def test_promptfoo_truth_from_a_variable_and_repeats_as_groups():
    path = FIXTURES / "promptfoo-vars.json"
    assert sorted(cells(path).values()) == [(2, 0, 4, 6), (4, 0, 2, 6), (6, 2, 0, 4), (6, 4, 0, 2)]
    assert reportgen.evaluate(path).systems[0].score.groups == 6


@pytest.mark.parametrize(
    ("name", "expected", "unanswered"),
    [
        ("inspect-run.eval", (2, 1, 1, 2), 0),
        ("inspect-run.json", (2, 1, 1, 2), 0),
        ("inspect-epochs.eval", (5, 3, 1, 3), 0),
        ("inspect-failed.eval", (1, 1, 2, 2), 1),
        ("inspect-unfinished.json", (2, 0, 1, 0), 2),
    ],
)
def test_inspect(name, expected, unanswered):
    [row] = reportgen.evaluate(FIXTURES / name).metrics.to_dict("records")
    assert (row["tp"], row["fp"], row["fn"], row["tn"], row["unanswered"]) == (*expected, unanswered)


def test_inspect_epochs_are_groups_unless_speakers_are():
    path = FIXTURES / "inspect-epochs.eval"
    assert reportgen.evaluate(path).material.groups == 2
    assert reportgen.evaluate(path, group="none").systems[0].score.groups == 6
    assert reportgen.evaluate(path).metrics.loc[0, "repeats"] == 2


def test_an_unfinished_run_is_named():
    assert "unfinished" in notes(reportgen.evaluate(FIXTURES / "inspect-unfinished.json"))


def test_inspects_task_is_a_prompt_unless_it_is_named_as_the_test_set():
    log = json.loads((FIXTURES / "inspect-unfinished.json").read_text("utf-8"))
    for task in ("first", "second"):
        write(f"logs/{task}.json", json.dumps(log | {"eval": log["eval"] | {"task": task}}))
    assert sorted(reportgen.evaluate("logs").metrics["prompt"]) == ["first", "second"]
    assert reportgen.evaluate("logs", test_set="task").metrics["test_set"].tolist() == ["", "first", "second"]
