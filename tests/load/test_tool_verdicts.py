"""Our headline figure equals the tool's own, on logs that it wrote. The fixtures' README says how they were made."""

import json
import re

import jiwer
import pytest
from support import FIXTURES, cells, first_row, notes, refusal, write

import reportgen
from reportgen.load.tools import inspect_log

LM_EVAL, INSPECT, PROMPTFOO, SCLITE = (FIXTURES / name for name in ("lm-eval", "inspect", "promptfoo", "sclite"))


def kind_of(analysis):
    if analysis.scoring.task != "labels":
        return analysis.scoring.task
    return "classes" if analysis.focus is None else "focus"


def samples(task, model="a"):
    return next(LM_EVAL.glob(f"demo__table-{model}/samples_{task}_*"))


@pytest.mark.parametrize(
    ("task", "kind"),
    [
        ("yesno", "focus"),
        ("tone", "classes"),
        *((task, "marks") for task in ("sums", "facts", "lastword", "aliases", "referent")),
    ],
)
def test_lm_evaluation_harness(task, kind):
    own = json.loads(next(LM_EVAL.glob("demo__table-a/results_*")).read_bytes())["results"][task]
    own = {key.partition(",")[2]: value for key, value in own.items() if key.startswith(("acc,", "exact_match,"))}
    analysis = reportgen.evaluate(samples(task))
    assert (kind_of(analysis), set(analysis.metrics["model"]), analysis.warnings) == (kind, {"demo/table-a"}, ())
    ours = dict(zip(analysis.metrics["prompt"], analysis.metrics["accuracy"], strict=True))
    assert ours == pytest.approx(own if len(own) > 1 else {"": next(iter(own.values()))})


def test_another_of_its_metrics_and_a_folder_of_its_runs():
    flag = notes(reportgen.evaluate(samples("facts")))["several_scores"]["flag"]
    assert first_row(samples("facts"), correct=flag.split()[1])["accuracy"] == pytest.approx(5 / 7)
    assert reportgen.evaluate([samples("yesno"), samples("yesno", "b")]).pairs[0].comparison.shared == 6
    assert len(reportgen.evaluate(LM_EVAL).sets) == 7
    assert notes(reportgen.evaluate(LM_EVAL, test_set="none"))["tasks_pooled"]["n"] == 7


def inspect_figure(name, scorer=0):
    header = json.loads(inspect_log.zipfile.ZipFile(INSPECT / name).read("header.json"))
    return header["results"]["scores"][scorer]["metrics"]["accuracy"]["value"]


@pytest.mark.parametrize("name", sorted(path.name for path in INSPECT.iterdir() if "partial" not in path.name))
def test_inspect(name):
    analysis = reportgen.evaluate(INSPECT / name)
    assert analysis.metrics["accuracy"].tolist() == pytest.approx([inspect_figure(name)])
    assert "stated_differs" not in notes(analysis)
    assert (analysis.scoring.task != "marks") == name.startswith(("choice-shuffled", "system"))


@pytest.mark.parametrize("name", sorted(path.name for path in (FIXTURES / "inspect-epochs").iterdir()))
def test_inspects_missing_scores_and_reducers(name):
    analysis = reportgen.evaluate(FIXTURES / "inspect-epochs" / name)
    assert analysis.metrics[analysis.metric.name].tolist() == pytest.approx(
        [inspect_figure(f"../inspect-epochs/{name}")]
    )
    assert "stated_differs" not in notes(analysis)


def test_a_log_is_ranked_by_its_headline_unless_a_focus_is_asked_for():
    path = FIXTURES / "inspect-run.eval"
    analysis = reportgen.evaluate(path)
    assert (analysis.metric.name, analysis.metrics["tp"][0]) == ("accuracy", 2)
    assert reportgen.evaluate(path, focus="error").metric.name == "f1"


def test_the_choices_texts_are_the_classes_however_they_were_shuffled():
    one, other = (reportgen.evaluate(INSPECT / f"choice-shuffled-{by}.eval") for by in ("dataset", "solver"))
    assert one.classes == other.classes
    assert min(map(len, one.classes)) > 1


def test_inspects_second_scorer_and_its_partial_credit():
    second = first_row(INSPECT / "two-scorers.eval", correct="scores.includes")
    assert second["accuracy"] == pytest.approx(inspect_figure("two-scorers.eval", 1))
    assert '--map "P=0"' in refusal(INSPECT / "graded-partial.eval")


@pytest.mark.parametrize("given_by", ["solver", "config", "arg"])
def test_two_logs_that_differ_only_in_their_system_prompt(given_by):
    analysis = reportgen.evaluate(sorted(INSPECT.glob(f"system-{given_by}-*")))
    assert analysis.metrics["accuracy"].tolist() == pytest.approx([5 / 6, 3 / 6])
    assert analysis.pairs[0].comparison.paired


@pytest.mark.parametrize("name", sorted(path.name for path in PROMPTFOO.glob("*.json")))
def test_promptfoo(name):
    columns = [each["metrics"] for each in json.loads((PROMPTFOO / name).read_bytes())["results"]["prompts"]]
    totals = [sum(each[f"test{outcome}Count"] for outcome in ("Pass", "Fail", "Error")) for each in columns]
    own = sorted(each["testPassCount"] / total for each, total in zip(columns, totals, strict=True) if total)
    analysis = reportgen.evaluate(PROMPTFOO / name, correct="correct" if name == "thinking.json" else None)
    assert sorted(analysis.metrics["accuracy"]) == pytest.approx(own)
    assert not {"unfinished", "marks_differ", "stated_differs"} & notes(analysis).keys()


def test_thinking_is_no_part_of_the_answer_and_the_difference_is_told():
    analysis = reportgen.evaluate(PROMPTFOO / "thinking.json")
    assert analysis.metrics["accuracy"].tolist() == [0.75, 0.75]
    assert notes(analysis)["marks_differ"]["n"] == 3


def test_promptfoo_tests_in_another_order_are_the_same_items():
    for number in "12":
        write(f"runs/{number}/out.json", (PROMPTFOO / f"order-{number}.json").read_bytes())
    [pair] = reportgen.evaluate("runs", layout="{model}/out.json").pairs
    assert (pair.comparison.shared, pair.comparison.differing) == (4, 2)


def test_promptfoos_other_formats():
    assert cells(PROMPTFOO / "formats.jsonl") == cells(PROMPTFOO / "formats.json")
    assert "promptfoo's CSV output" in refusal(PROMPTFOO / "formats.csv")
    old = {"results": {"version": 2, "results": [{"provider": {"id": "echo"}, "success": True}]}}
    assert "promptfoo's old output" in refusal(write("old.json", json.dumps(old)))


def test_an_unpriced_or_cached_call_does_not_cost_nothing():
    costs = reportgen.evaluate(PROMPTFOO / "cost.json").metrics["cost"]
    assert costs.isna().sum() == 1
    assert costs.max() == pytest.approx(8.4e-06 / 2)


@pytest.mark.parametrize("report", ["tab", "alternatives", "optional-D", "speakers-spu_id"])
def test_sclite(report):
    text, name = (SCLITE / f"{report}.txt").read_text(), report.partition("-")[0]
    _, words, *_, errors, _ = map(int, re.findall(r"\d+", re.search(r"\| Sum +\|.*", text)[0]))
    analysis = reportgen.evaluate(SCLITE / f"{name}.hyp.trn", truth_file=SCLITE / f"{name}.ref.trn", task="transcripts")
    assert analysis.metrics.loc[0, ["wer", "reference_length"]].tolist() == pytest.approx([errors / words, words])
    assert analysis.material.groups == len(re.findall(r"(?m)^ *\d+: +\S+$", text))


def test_whispers_files_are_one_system():
    folder = FIXTURES / "whisper"
    analysis = reportgen.evaluate(folder, truth_file=folder / "reference.trn")
    said = [line.rpartition("(")[0] for line in (folder / "reference.trn").read_text().splitlines()]
    heard = [json.loads(path.read_bytes())["text"] for path in sorted(folder.glob("*.json"))]
    plain = ([re.sub(r"[^\w' ]", " ", text.lower()) for text in side] for side in (said, heard))
    assert analysis.metrics[["model", "wer"]].to_numpy().tolist() == [["whisper", pytest.approx(jiwer.wer(*plain))]]


# These tools cannot be run offline. Their records are written here, after their source.


def lines(name, *records):
    return write(name, "".join(json.dumps(each) + "\n" for each in records))


def test_openai_batch_with_its_error_file():
    def line(item, status, **body):
        return {"id": "r", "custom_id": item, "response": {"status_code": status, "body": body}, "error": None}

    chat = [{"message": {"content": "yes"}}]
    output = [{"type": "reasoning"}, {"type": "message", "content": [{"type": "output_text", "text": "no"}]}]
    lines("batch/output.jsonl", line("b", 200, model="m-1", output=output), line("a", 200, model="m-1", choices=chat))
    lines("batch/errors.jsonl", line("c", 400, error={"message": "yes"}))
    truth = write("truth.csv", "id,label\na,yes\nb,no\nc,yes\n")
    assert cells("batch", truth_file=truth) == {"m-1": (1, 0, 1, 1)}
    assert "--truth-file" in refusal("batch")


def test_llama_factory():
    pairs = (("ok", "error\n"), ("error", "error\n"), ("ok", "ok\n"))
    log = lines("v1.jsonl", *({"prompt": f"Item {i}", "predict": a, "label": t} for i, (a, t) in enumerate(pairs)))
    assert cells(log) == {"v1": (1, 0, 1, 1)}


def test_nemo_manifests_with_segments_and_appended_models():
    segment = {"audio_filepath": "a.wav", "text": "the soup was cold", "pred_text_big": "the soup was cold"}
    manifest = lines("m.json", *(segment | {"offset": at, "pred_text_small": "the soap was cold"} for at in (0, 2.5)))
    assert reportgen.evaluate(manifest).metrics[["model", "wer"]].to_numpy().tolist() == [["big", 0], ["small", 0.25]]
