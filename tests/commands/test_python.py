"""Calls as a scikit-learn user makes them. Apart from the digits, the data is simulated."""

import inspect
import pydoc
import re
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn import metrics
from support import pdf_pages, write

import reportgen
from reportgen.language.messages import messages_in
from reportgen.options.settings import Settings
from reportgen.options.signature import stub
from reportgen.options.spelling import as_arguments

ROOT = Path(__file__).parents[2]
TRUTH, ANSWERS = [2, 10, 10, 1, 1, 2], [2, 10, 1, 1, 1, 10]


def refusal(source, **options):
    with pytest.raises(reportgen.InputError) as caught:
        reportgen.evaluate(source, **options)
    return str(caught.value)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_manuals_example_runs_and_gives_scikit_learns_figures():
    names = {}
    exec(re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"))[1], names)
    result, y = names["result"], names["y"]
    for _, row in result.metrics.iterrows():
        answers, chances = names["answers"][row["model"]], names["chances"][row["model"]]
        expected = [
            metrics.accuracy_score(y, answers),
            metrics.f1_score(y, answers, average="macro"),
            metrics.log_loss(y, chances),
            metrics.roc_auc_score(y, chances, multi_class="ovr"),
        ]
        assert row[["accuracy", "macro_f1", "log_loss", "roc_auc"]].tolist() == pytest.approx(expected)
        assert (result.matrix(row["model"]).to_numpy() == metrics.confusion_matrix(y, answers)).all()
    assert result.recommended == "neighbours"
    assert "Toosure" in "".join(pdf_pages("output/digits/report.pdf"))


@pytest.mark.parametrize(
    "shaped",
    [
        list,
        tuple,
        np.array,
        pa.array,
        pd.Categorical,
        lambda values: np.array(values, float),
        lambda values: np.array(values)[:, None],
        lambda values: pd.Series(values, range(len(values), 0, -1)),
        lambda values: pd.DataFrame({"y": values}),
    ],
)
def test_any_array_is_paired_by_position(shaped):
    for truth, answers in ((shaped(TRUTH), pd.Series(ANSWERS)), (pd.Series(TRUTH), shaped(ANSWERS))):
        matrix = reportgen.evaluate(truth, answers).matrix()
        assert matrix.to_numpy().tolist() == metrics.confusion_matrix(TRUTH, ANSWERS).tolist()
        assert matrix.loc[2, 10] == 1


def test_any_table_is_read_as_a_frame_is():
    columns = {"model": "m", "truth": TRUTH, "prediction": ANSWERS}
    frame = pd.DataFrame(columns)
    arrow = pa.Table.from_pandas(frame)
    for source in (columns, frame.to_dict("records"), arrow, arrow.to_reader()):
        assert reportgen.evaluate(source).metrics.equals(reportgen.evaluate(frame).metrics)


def test_paths_come_in_any_container():
    write("m.csv", "truth,prediction\na,a\nb,a\n")
    for source in (Path().glob("*.csv"), pd.Series(["m.csv"]), np.array(["m.csv"]), {"m.csv"}):
        assert reportgen.evaluate(source).metrics["accuracy"].tolist() == [0.5]


def test_a_settings_file_does_not_redirect_the_arrays():
    write("reportgen.toml", 'truth = "gold"\nprediction = "guess"\nscore = "p"\n')
    assert reportgen.evaluate(TRUTH, ANSWERS).metrics.loc[0, "n"] == 6


def test_arrays_describe_the_items():
    truth = np.arange(120) % 2
    answers = np.where(np.arange(120) < 12, 1 - truth, truth)
    options = {"repeat": np.arange(120) // 40, "group": np.arange(120) // 6, "slice": {"half": np.arange(120) < 60}}
    result = reportgen.evaluate(truth, answers, metric="accuracy", **options)
    assert result.metrics.loc[0, ["folds", "accuracy_min", "accuracy_max"]].tolist() == [3, 0.7, 1]
    assert (result.material.groups, result.findings.slices[0].name) == (20, "half")


def test_rows_of_zeros_and_ones_are_several_labels():
    truth, answers = np.random.default_rng(1).integers(0, 2, (2, 60, 3))
    row = reportgen.evaluate(truth, answers, task="multilabel").metrics.iloc[0]
    assert row["macro_f1"] == pytest.approx(metrics.f1_score(truth, answers, average="macro"))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"y_pred": ANSWERS[1:]}, "y_true 6, y_pred 5"),
        ({"y_pred": {"svm": ANSWERS[1:]}}, "y_pred['svm'] 5"),
        ({"y_pred": np.full((6, 3), 1 / 3)}, "y_score="),
        ({"y_pred": "prediction"}, "prediction="),
        ({"y_pred": {}}, "y_pred="),
        ({"y_score": np.full((6, 4), 0.25)}, "classes=model.classes_"),
        ({"y_pred": {"a": ANSWERS}, "y_score": {"b": np.ones(6)}}, "same names"),
        ({"y_pred": ANSWERS, "y_true": TRUTH}, "once"),
        ({"y_pred": ANSWERS, "group": [1, 2]}, "group 2"),
        ({"y_pred": ANSWERS, "mis_cost": 2}, "miss_cost"),
        ({"y_pred": ANSWERS, "threshold": 0.3}, "score=COLUMN"),
        ({"y_pred": list("abcabc")}, 'map=["a=CLASS", "b=CLASS", "c=CLASS"]'),
        ({"y_pred": ["a"] * 6, "map": "a b"}, "map='a b'"),
        ({}, "y_true and y_pred"),
    ],
)
def test_a_mistake_is_told_in_pythons_terms(arguments, said):
    told = refusal(TRUTH, **arguments)
    assert said in told
    assert "--" not in told


def test_no_refusal_keeps_a_flag_and_the_users_text_stays():
    messages = (text for key, text in messages_in("refusals-en").items() if not key.startswith("call."))
    assert [text for text in messages if re.search("--[a-z]", as_arguments(text))] == []
    assert "'--truth x'" in refusal({"a": ["b"], "--truth x": ["c"]})


def test_a_matrix_needs_one_system_and_classes():
    frame = pd.DataFrame({"model": "m", "prompt": ["p", "p", "q", "q"], "truth": ["a", "b"] * 2})
    result = reportgen.evaluate(frame.assign(prediction=["a", "", "a", "b"]))
    assert result.matrix("m/p").loc["b", "(unanswered)"] == 1
    with pytest.raises(reportgen.InputError, match="m/q"):
        result.matrix("m")
    with pytest.raises(reportgen.InputError, match="no confusion matrix"):
        reportgen.evaluate({"score": [1, 2.5]}, measure="score").matrix()


def test_help_and_the_stub_show_every_option():
    for function in (reportgen.evaluate, reportgen.build):
        assert {each.name for each in fields(Settings)} <= inspect.signature(function).parameters.keys()
        assert "miss_cost: one miss" in pydoc.render_doc(function)
    assert (ROOT / "reportgen/api.pyi").read_text("utf-8") == stub(reportgen.evaluate, reportgen.build)


def test_an_unknown_task_in_the_settings_file_is_refused_with_its_name():
    write("reportgen.toml", 'task = "rating"')
    assert "reportgen.toml: task cannot be 'rating'. Did you mean 'ratings'?" in refusal(
        {"truth": ["a"], "prediction": ["a"]}
    )
