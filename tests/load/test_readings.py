"""What is proposed for simulated tables, and what never is."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_absolute_error
from support import document_of, first_row, notes, refusal, section, text_of, write

import reportgen

TRUTH = np.random.default_rng(0).choice(["bill", "ship", "login"], 60)


def answers(seed):
    return np.where(np.random.default_rng(seed).random(60) < 0.7, TRUTH, "ship")


def test_turns_speakers_and_time_stamps_get_no_part():
    aside = {"turn": np.arange(60) % 3, "speaker": TRUTH, "timestamp": 1_700_000_000 + np.arange(60) * 1.5}
    told = refusal(pd.DataFrame(aside | {"manual": TRUTH, "judge_a": answers(1)}))
    proposed = told.partition("description is true")[2]
    assert "truth='manual', prediction='judge_a'" in proposed
    assert not [name for name in aside if name in proposed]


def test_an_error_rate_is_proposed_as_better_when_lower():
    told = refusal(pd.DataFrame({"file": [f"u{n}.wav" for n in range(60)], "wer": np.linspace(0, 0.6, 60)}))
    assert "measure='wer', lower_is_better='wer'" in told


def test_five_prompts_do_not_become_one_system():
    runs = (
        pd.DataFrame({"qid": range(60), "template": name, "truth": TRUTH, "prediction": answers(seed)})
        for seed, name in enumerate("abcde")
    )
    frame = pd.concat(runs)
    assert "prompt='template'" in refusal(frame)
    assert len(reportgen.evaluate(frame, prompt="template").systems) == 5


def test_rows_of_whole_runs_are_no_items():
    frame = pd.DataFrame({"model": ["aster", "birch", "cedar"], "accuracy": [0.8, 0.7, 0.6], "f1": [0.7, 0.6, 0.5]})
    assert "measure=" not in refusal(frame)


def test_a_measure_can_have_a_column_for_each_system():
    frame = pd.DataFrame({"id": range(60), "aster_score": np.arange(60) % 10, "birch_score": np.arange(60) % 5})
    assert "{model}_score" in refusal(frame)
    metrics = reportgen.evaluate(frame, measure="{model}_score").metrics
    assert dict(zip(metrics["model"], metrics["mean_score"], strict=True)) == {"aster": 4.5, "birch": 2}


def test_measurements_are_no_classes_and_have_no_accuracy():
    truth = np.linspace(2, 3, 60).round(3)
    frame = pd.DataFrame({"y_true": truth, "y_pred": (truth + np.random.default_rng(1).normal(0, 0.1, 60)).round(3)})
    told = refusal(frame)
    assert "task='ratings'" in told
    assert "CLASS" not in told
    row = first_row(frame, task="ratings")
    assert row["mae"] == pytest.approx(mean_absolute_error(frame["y_true"], frame["y_pred"]))
    assert "accuracy" not in row


@pytest.mark.parametrize(
    "text",
    [
        "id,truth,prediction\n1,a,a\n2,b,a\n3,b,b\n4,a,a\naverage,0.75\n",
        "id\ttruth prediction\n1\ta a\n2 b\ta\n3\tb\tb\n4 a a\n",
    ],
)
def test_averages_and_mixed_separators_read_as_the_clean_table(text):
    assert first_row(write("r.txt", text))[["n", "accuracy"]].tolist() == [4, 0.75]


@pytest.mark.parametrize("document", [{"segments": [], "language": "en"}, {"usage": {"seconds": 2}}])
def test_a_folder_of_whisper_or_of_the_transcription_api(document):
    for name, heard in (("u1", "we eat lice"), ("u2", "very light")):
        write(f"base/{name}.json", json.dumps({"text": heard} | document))
        for extension in ("txt", "tsv", "srt", "vtt") if "segments" in document else ():
            write(f"base/{name}.{extension}", heard)
    truth = write("truth.csv", "id,truth\nu1,we eat rice\nu2,very light\n")
    analysis = reportgen.evaluate("base", truth_file=truth)
    assert analysis.metrics["wer"].tolist() == [0.2]
    assert "unmatched" not in notes(analysis)


def test_spans_with_spaces_in_their_types_and_with_padding():
    record = {
        "truth": [-100, "B-first name", "O", "B-city", -100],
        "prediction": ["O", "B-first name", "O", "O", "B-city"],
    }
    row = first_row(write("r.jsonl", json.dumps(record)), task="spans")
    assert row[["precision", "recall"]].tolist() == [1, 0.5]


def test_a_conll_comment_that_ends_like_a_tag_is_no_token():
    text = "# text = so do I\nso O O\ndo O O\nI B-PER B-PER\n\n# text = Kim\nKim B-PER O\n"
    assert first_row(write("r.conll", text), task="spans")[["precision", "recall"]].tolist() == [1, 0.5]


@pytest.mark.parametrize(
    "beside", ["id,dedup_check\n1,pass\n2,fail\n3,pass\n", "check,pass\nschema,1\nsize,0\nnulls,1\n"]
)
def test_a_file_of_checks_beside_the_results_is_no_system(beside):
    write(
        "runs/aster.csv", pd.DataFrame({"id": range(60), "truth": TRUTH, "prediction": answers(1)}).to_csv(index=False)
    )
    write("runs/checks.csv", beside)
    analysis = reportgen.evaluate("runs")
    assert analysis.metrics["model"].tolist() == ["aster"]
    assert "checks.csv" in notes(analysis)["skipped"]["files"]


@pytest.mark.parametrize(
    ("truth", "answer", "values"),
    [
        ("ground_truth", "llm_verdict", ("pass", "fail")),
        ("label", "gpt4", ("pass", "fail")),
        ("human", "judge", ("pass", "fail")),
        ("correct_diagnosis", "ai_diagnosis", (1, 0)),
        ("is_match", "predicted_match", (1, 0)),
    ],
)
def test_verdicts_beside_their_truth_are_not_taken_for_marks(truth, answer, values):
    frame = pd.DataFrame({truth: np.where(TRUTH == "bill", *values), answer: np.where(answers(1) == "bill", *values)})
    assert f"truth='{truth}', prediction='{answer}'" in refusal(frame)


SAID = [f"the {colour} drone flies at heading {number}" for colour in ("red", "grey") for number in range(10)]
HEARD = [text.replace("flies", "lies") for text in SAID]


@pytest.mark.parametrize(
    ("columns", "flags"),
    [
        ({"refs": SAID, "hyps": HEARD}, "truth='refs', prediction='hyps'"),
        ({"key": range(20), "transcript": SAID, "prediction": HEARD}, "truth='transcript', prediction='prediction'"),
        ({"model": np.repeat([*"abc"], 20), "reference": SAID * 3, "asr": HEARD * 3}, "prediction='asr'"),
    ],
)
def test_transcripts_are_proposed_under_other_names(columns, flags):
    assert f"{flags}, task='transcripts'" in refusal(pd.DataFrame(columns))


def test_two_tasks_in_one_table_are_no_systems():
    urgent = np.where(TRUTH == "bill", "urgent", "later")
    tasks = {"gold_topic": TRUTH, "pred_topic": answers(1), "gold_priority": urgent, "pred_priority": np.sort(urgent)}
    told = refusal(pd.DataFrame(tasks | {"pred_reason": SAID * 3}))
    assert "truth='gold_topic', prediction='pred_topic'\n" in told
    assert "pred_reason" not in told.partition("description is true")[2]


def test_amounts_that_come_again_are_measurements_and_their_error_is_no_answer():
    rent = np.repeat([900, 1200, 2500, 4000], 15)
    guess = rent + np.random.default_rng(2).normal(0, 200, 60)
    told = refusal(pd.DataFrame({"actual_rent": rent, "predicted_rent": guess, "abs_error": abs(guess - rent)}))
    assert "They are measurements" in told
    assert "prediction='abs_error'" not in told


def test_a_judges_total_ranks_and_the_row_number_is_no_grade():
    tone, facts = np.arange(8) % 5 + 1, np.arange(8) % 2
    grades = {"case": range(1, 9), "tone_score": tone, "faithfulness": facts, "total": tone + facts + 10}
    assert "measure=['total', 'tone_score', 'faithfulness']" in refusal(pd.DataFrame(grades))


def test_a_short_test_of_sums_has_no_classes():
    truth = np.arange(15) * 7
    row = first_row(pd.DataFrame({"answer": truth, "output": truth + (truth % 3 == 0)}))
    assert (row["accuracy"], row["unanswered"]) == (pytest.approx(10 / 15), 0)


def test_comments_between_the_rows_are_passed_over():
    text = "word\ttruth\tprediction\nThe\tDT\tDT\nrun\tNN\tVB\n\n# sentence 2\nA\tDT\tDT\nwalk\tVB\tVB\n"
    assert first_row(write("tags.tsv", text))["accuracy"] == 0.75


def test_a_cut_off_row_is_not_taken_for_a_comment():
    assert "row 3" in refusal(write("r.csv", "text,truth,prediction\nfine,a,a\n# 1 fan of this\ngood,b,b\n"))


def test_marks_without_ids_on_two_days_are_one_run():
    row = first_row(pd.DataFrame({"date": np.repeat(["2026-01-05", "2026-01-06"], 20), "correct": [1] * 30 + [0] * 10}))
    assert (row["n"], row["accuracy"]) == (40, 0.75)


@pytest.mark.parametrize("time", ["1,5 s", "1-2s", "0:00:01,5"])
def test_a_time_that_is_no_plain_duration_gives_no_figure(time):
    assert "seconds" not in first_row(pd.DataFrame({"truth": TRUTH, "prediction": answers(1), "latency": time}))


def test_columns_named_after_a_kind_of_model_are_systems_side_by_side():
    told = refusal(pd.DataFrame({"y_true": TRUTH, "y_pred_classic": answers(1), "y_pred_llm": answers(2)}))
    assert "prediction=['y_pred_classic', 'y_pred_llm']" in told


def test_the_answers_to_a_named_truth_are_no_truth_themselves():
    amounts = np.linspace(1.04, 90.04, 17)
    columns = {"expected_answer": [f"{each:.0f}%" for each in amounts], "answer": amounts}
    told = refusal(pd.DataFrame(columns | {"explanation_result": [f"so it is {each}" for each in amounts]}))
    assert "truth='answer'" not in told


def test_values_that_name_prompts_are_not_added_up_in_silence():
    frame = pd.DataFrame({"scaffold": np.repeat(["baseline", "steps", "table"], 20), "correct": answers(1) == TRUTH})
    assert "model='scaffold'" in "".join(reportgen.evaluate(frame).warnings)


def test_a_truth_that_fits_is_named_where_the_marks_are_taken():
    is_ill, flagged = TRUTH == "bill", answers(1) == "bill"
    columns = {"label": np.where(is_ill, "GON+", "GON-"), "label_numeric": is_ill * 1, "prediction": flagged * 1}
    result = reportgen.evaluate(pd.DataFrame(columns | {"correct": is_ill == flagged}))
    assert "truth='label_numeric'" in "".join(result.warnings)


@pytest.mark.parametrize(("parts", "warns"), [(["train_cv", "test"], True), (["train", "taxi"], False)])
def test_training_rows_among_the_tests_are_a_caution(parts, warns):
    frame = pd.DataFrame({"part": np.repeat(parts, 30), "truth": TRUTH, "prediction": answers(1)})
    assert ("training data" in text_of(section(document_of(frame), "summary"))) == warns


def test_labels_joined_by_commas_are_no_open_answers():
    random, names = np.random.default_rng(3), [f"mood_{letter}" for letter in "abcdefgh"]
    truth = [*names, *(",".join(random.choice(names, 2, replace=False)) for _ in range(32))]
    given = [each if number % 2 else f"{each},calm" for number, each in enumerate(truth)]
    assert "task='multilabel'" in "".join(
        reportgen.evaluate(pd.DataFrame({"actual": truth, "predicted": given})).warnings
    )


def test_scores_of_classes_are_known_by_their_classes_and_an_error_flag_is_no_mark():
    truth = np.array([*"ABC"] * 20)
    scores = {f"prob_{each}": np.where(truth == each, 0.6, 0.2) for each in "ABC"}
    frame = pd.DataFrame(scores | {"truth": truth, "error": False})
    assert "correct='error'" not in refusal(frame)
    assert first_row(frame, score=list(scores))["accuracy"] == 1
    rubric = {f"{name}_score": np.arange(60) % 5 + 1 for name in ("tone", "facts", "safety")}
    assert "scores of the classes" not in refusal(pd.DataFrame(rubric | {"expected_topic": TRUTH}))


def test_a_refused_reading_is_not_proposed_again():
    frame = pd.DataFrame({"truth": np.arange(60) % 3, "probA": 0.2, "probB": 0.5, "probC": 0.3})
    assert "description is true" not in refusal(frame, score=["probA", "probB", "probC"])


def test_long_passages_that_are_read_twice_are_transcripts():
    said = [" ".join(f"word{n * 50 + at}" for at in range(30)) for n in range(4)] * 2
    frame = pd.DataFrame({"reference": said, "prediction": [each.replace(" ", " um ", 2) for each in said]})
    assert "task='transcripts'" in refusal(frame)
