"""Simulated logs, written after each tool's source, for what the real ones in the fixtures do not show."""

import json
import math

import pytest
from support import FIXTURES, cells, first_row, notes, record, refusal, write

import reportgen
from reportgen.model.chat import resolve


def lines(name, *values):
    return write(name, "".join(json.dumps(each) + "\n" for each in values))


def inspect_log(scores, name="log.json", epochs=1, **spec):
    samples = [
        {"id": at // epochs, "epoch": at % epochs + 1, "input": "q", "target": f"city {at // epochs}", "scores": each}
        for at, each in enumerate({key: {"value": value} for key, value in own.items()} for own in scores)
    ]
    return write(
        name, json.dumps({"status": "success", "eval": {"task": "qa", "model": "m", **spec}, "samples": samples})
    )


TWO_SCORERS = [{"form": "C", "rubric": {"tone": 1, "facts": mark}} for mark in (1, 1, 1, 0)]
HEADLINE = {"headline_metric": {"scorer": "rubric", "score": "facts"}}


def test_inspects_headline_can_be_one_of_a_scorers_several_marks():
    assert first_row(inspect_log(TWO_SCORERS, **HEADLINE))["accuracy"] == 0.75
    assert first_row("log.json", correct="scores.rubric.tone")["accuracy"] == 1


def test_a_failed_grader_does_not_count_against_the_model():
    analysis = reportgen.evaluate(inspect_log([{"judge": mark} for mark in ("C", "I", math.nan, "C", "C")]))
    assert analysis.metrics.loc[0, ["n", "accuracy"]].tolist() == [4, 0.75]
    assert notes(analysis)["unscored"]["n"] == 1


def test_a_log_that_lacks_its_reduced_scores_counts_every_epoch():
    path = inspect_log([{"match": mark} for mark in "CCCICIIII"], epochs=3, config={"epochs_reducer": ["max"]})
    analysis = reportgen.evaluate(path)
    assert (analysis.metrics["accuracy"][0], notes(analysis)["not_reduced"]["reducer"]) == (pytest.approx(4 / 9), "max")


def test_runs_that_differ_in_a_task_argument_are_two_systems():
    for shots in (0, 5):
        spec = {"task_args": {"shots": shots}, "model_args": {"api_key": f"secret {shots}"}}
        inspect_log([{"match": "C"}, {"match": "I"}], f"logs/{shots}.json", **spec)
    assert sorted(reportgen.evaluate("logs").metrics["prompt"]) == ["qa [shots=0]", "qa [shots=5]"]


def test_a_suite_takes_one_filter_so_that_every_task_is_in_its_mean():
    analysis = reportgen.evaluate(FIXTURES / "lm-eval" / "demo__table-a")
    assert set(analysis.metrics["prompt"]) == {""}
    assert "one_filter" in notes(analysis)


def test_a_task_without_a_metric_of_0_or_1_is_scored_by_its_choices():
    def sample(number, truth, choice):
        likelihoods = [[-1 if at == choice else -3, False] for at in (0, 1)]
        logged = {
            "doc_id": number,
            "target": truth,
            "filtered_resps": likelihoods,
            "arguments": [["q", "no"], ["q", "yes"]],
        }
        return logged | {"metrics": ["mcc"], "mcc": [truth, choice]}

    path = lines("cola.jsonl", *(sample(at, *pair) for at, pair in enumerate([(1, 1), (1, 0), (0, 0), (0, 0)])))
    assert first_row(path)[["accuracy", "mcc"]].tolist() == pytest.approx([0.75, 3**-0.5])


def harness(model, targets, picked, marks, metric="acc", **results):
    """A task whose choices are the texts 1 to 4."""
    samples = (
        {
            "doc_id": at,
            "target": target,
            "arguments": [["q", f" {number}"] for number in "1234"],
            "filtered_resps": [[-1 if number == choice else -3, False] for number in "1234"],
            "metrics": [metric],
            metric: mark,
        }
        for at, (target, choice, mark) in enumerate(zip(targets, picked, marks, strict=True))
    )
    time = "2026-12-01T10-00-00.000001"
    write(f"lm/{model}/results_{time}.json", json.dumps({"model_name": model, "results": {}, **results}))
    return lines(f"lm/{model}/samples_quiz_{time}.jsonl", *samples)


@pytest.mark.parametrize("targets", ["23232323", "12121212"], ids=["texts", "indexes"])
def test_a_target_is_a_text_or_an_index_as_the_harness_marked_it(targets):
    analysis = reportgen.evaluate(harness("m", targets, "23232332", [1] * 6 + [0] * 2))
    assert (sorted(analysis.classes), analysis.metrics["accuracy"][0], analysis.warnings) == (["2", "3"], 0.75, ())


@pytest.mark.parametrize("options", [{}, {"measure": "bias"}])
def test_the_harness_says_which_way_is_better(options):
    paths = [
        harness(model, "0" * 10, "1" * 10, [1] * n + [0] * (10 - n), "bias", higher_is_better={"quiz": {"bias": False}})
        for model, n in (("biased", 8), ("fair", 5))
    ]
    metrics = reportgen.evaluate(paths, **options).metrics
    assert metrics[["model", "mean_bias"]].to_numpy().tolist() == [["fair", 0.5], ["biased", 0.8]]


def test_each_logs_own_figure_is_held_against_ours():
    paths = [
        harness(model, "2323", "2322", [1, 1, 1, 0], results={"quiz": {"acc,filter 1": figure}})
        for model, figure in (("a", 0.75), ("b", 0.5))
    ]
    assert notes(reportgen.evaluate(paths))["stated_differs"] == {"system": "b", "theirs": "50.0%", "ours": "75.0%"}


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_promptfoos_reasoning_is_no_part_of_the_answer(between):
    log = json.loads((FIXTURES / "promptfoo-asserts.json").read_bytes())
    for result in (each for each in log["results"]["results"] if (each.get("response") or {}).get("output")):
        response = result["response"]
        response["output"] = f"Reasoning: It could be ok, or an error.\nLet me see.{between}{response['output']}"
    assert cells(write("log.json", json.dumps(log))) == cells(FIXTURES / "promptfoo-asserts.json")


def test_a_custom_tools_input_is_an_answer():
    of_responses = batch_line("b", "m")
    of_responses["response"]["body"] = {"model": "m", "output": [{"type": "custom_tool_call", "input": "no"}]}
    lines("b.jsonl", batch_line("a", "m", tool_calls=[{"type": "custom", "custom": {"input": "yes"}}]), of_responses)
    assert first_row("b.jsonl", truth_file=write("truth.csv", "id,truth\na,yes\nb,no\n"))["accuracy"] == 1


def batch_line(item, model=None, **message):
    body = {"model": model, "choices": [{"message": message}]} if model else {"error": {}}
    return {"custom_id": item, "response": {"status_code": 200 if model else 400, "body": body}, "error": None}


def test_an_error_file_goes_to_the_batch_that_lacks_its_requests():
    call = {"content": None, "tool_calls": [{"function": {"name": "tag", "arguments": '{"label": "yes"}'}}]}
    lines("runs/1.jsonl", batch_line("a", "aster", **call))
    lines("runs/2.jsonl", batch_line("a", "birch", content="yes"), batch_line("b", "birch", content="no"))
    lines("runs/errors.jsonl", batch_line("b"))
    truth = write("truth.csv", "id,truth\na,yes\nb,no\nc,no\n")
    metrics = reportgen.evaluate("runs", truth_file=truth).metrics.set_index("model")
    assert metrics["accuracy"].to_dict() == {"birch": 1, "aster": 0.5}
    lines("runs/errors.jsonl", batch_line("c"))
    assert "of which batch" in refusal("runs", truth_file=truth)


def test_whisper_cpp_can_cut_a_character_between_segments():
    said = " 오늘 날씨가 좋다".encode()
    segments = b",".join(b'{"text": "%s"}' % part for part in (said[:3], said[3:12], said[12:]))
    write("cpp/a.wav.json", b'{"systeminfo": "AVX", "transcription": [%s]}' % segments)
    assert first_row("cpp", truth_file=write("said.tsv", "a\t오늘 날씨가 좋다\n"))["wer"] == 0


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Thinking: hm\n\nIt could be b.\n\na\n\nThat is because of the tone.", 0),
        ("Thinking: hm\n\nIt is hard.\n\nb", 1),
        ("A\n\nQuestion: Which is cold?\nAnswer: B", 0),
        ("A\nWhich one flies?\nA. rock\nB. owl\nAnswer:\nB", 0),
        ("A\nLet me check again:\nA. rock\nB. owl\nAnswer: B", None),
        ("A\nIs that right?\nAnswer: B", None),
    ],
)
def test_where_an_answer_begins_and_ends(answer, expected):
    assert resolve(answer, {"a": 0, "b": 1}) == expected


def test_whispers_rules_leave_kinda_alone():
    speech = write("m.csv", "id,truth,prediction\na,it is kind of cold,it is kinda cold\nb,we go,we go\n")
    assert first_row(speech, task="transcripts", normalize="english")["wer"] == pytest.approx(2 / 7)


def test_no_gain_is_claimed_across_another_headline_scorer():
    record(inspect_log(TWO_SCORERS), "2026-01-05")
    assert "break_scoring" in notes(record(inspect_log(TWO_SCORERS, **HEADLINE), "2026-02-05"))
