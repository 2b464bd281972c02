import json

import pytest
from support import cells, first_row, notes, refusal, table, write

import reportgen

WIDE = "id,truth,a__x,b__x\n1,error,error,ok\n2,ok,error,ok\n3,ok,ok,ok\n"


def answers(*counts):
    return table(*counts).drop(columns="model").to_csv(index=False)


def test_wide_table_by_pattern_or_by_columns():
    path = write("r.csv", WIDE)
    assert cells(path, prediction="{model}__{prompt}") == {"a/x": (1, 1, 0, 1), "b/x": (0, 0, 1, 2)}
    assert cells(path, prediction=["a__x", "b__x"]) == {"a__x": (1, 1, 0, 1), "b__x": (0, 0, 1, 2)}


def test_wide_table_without_flags_proposes_them():
    assert "prediction=['a__x', 'b__x']" in refusal(write("r.csv", WIDE))


def test_layout_names_systems_and_reads_only_matches():
    write("runs/a/short/out.csv", answers(2, 1, 0, 3))
    write("runs/a/long/out.csv", answers(1, 0, 1, 4))
    write("runs/a/long/other.csv", "broken")
    assert cells("runs", layout="{model}/{prompt}/out.csv") == {"a/short": (2, 1, 0, 3), "a/long": (1, 0, 1, 4)}


def test_without_names_the_shortest_telling_part_of_the_path_is_the_model():
    for model in "ab":
        write(f"runs/{model}/results.csv", answers(2, 1, 0, 3))
    assert set(cells("runs")) == {"a", "b"}
    assert set(cells("runs/a", model_name="m", prompt_name="p")) == {"m/p"}


def test_other_files_are_listed_but_broken_results_are_an_error():
    write("runs/a.csv", answers(2, 1, 0, 3))
    write("runs/README.md", "About")
    reportgen.build("runs", out="runs/report", formats="xlsx")
    analysis = reportgen.evaluate("runs")
    assert len(analysis.systems) == 1
    assert notes(analysis)["skipped"]["n"] == 4
    write("runs/b.csv", "id,truth,guess\nw0000,error,ok\n")
    assert "b.csv" in refusal("runs")


def test_truth_file_joins_by_id_in_any_order():
    truth = write("truth.csv", "id,label,age\n3,ok,old\n1,error,young\n2,ok,old\n")
    given = write("m.csv", "id,label\n1,error\n2,error\n3,ok\n9,ok\n")
    analysis = reportgen.evaluate(given, truth_file=truth, slice="age")
    assert analysis.metrics.loc[0, ["tp", "fp", "fn", "tn"]].tolist() == [1, 1, 0, 1]
    assert notes(analysis)["unmatched"]["n"] == 1
    assert [each.value for each in analysis.findings.slices[0].values] == ["old", "young"]


def test_bare_lists_join_by_position_only_at_equal_length():
    truth = write("truth.txt", "error\nok\nok\n")
    assert cells(write("m.txt", "error\nerror\nok\n"), truth_file=truth) == {"m": (1, 1, 0, 1)}
    assert "lengths must agree" in refusal(write("m.txt", "error\nok\n"), truth_file=truth)


def test_shapes_mix_in_one_run():
    items = write("a.jsonl", "\n".join(map(json.dumps, table(2, 1, 0, 3, model="a").to_dict("records"))))
    counts = write("b.csv", "model,tp,fp,fn,tn\nb,1,0,1,4\n")
    assert cells([items, counts]) == {"a": (2, 1, 0, 3), "b": (1, 0, 1, 4)}


@pytest.mark.parametrize("thousand", ['"1,200"', "1.200", "1 200", "1200.0"])
def test_counts_with_thousands_separators(thousand):
    assert cells(write("r.csv", f"model,TP,FP,FN,TN\nm,8,5,2,{thousand}\n")) == {"m": (8, 5, 2, 1200)}


@pytest.mark.parametrize("bad", ["-1", "2.5", "many", ""])
def test_what_is_not_a_count_is_refused(bad):
    assert "row 2" in refusal(write("r.csv", f"model,tp,fp,fn,tn\nm,8,{bad},2,3\n"))


def test_scores_with_decimal_commas():
    path = write("r.csv", "truth;score\nerror;0,9\nerror;0,25\nok;0,5\nok;0,125\n")
    assert cells(path, score="score") == {"r": (1, 1, 1, 1)}
    assert cells(path, score="score", threshold=0.25) == {"r": (2, 1, 0, 1)}


def test_a_score_per_class():
    path = write("r.csv", "truth,p_a,p_b,p_c\na,.6,.3,.1\nb,.1,.8,.1\nc,.5,.1,.4\nc,.4,.2,.4\n")
    row = first_row(path, score=["p_a", "p_b", "p_c"])
    assert (row["accuracy"], row["unanswered"]) == (0.5, 1)


@pytest.mark.parametrize(
    "text",
    [
        "Actual / Predicted,error,ok\nerror,8,2\nok,5,30\n",
        "Predicted / Actual,error,ok\nerror,8,5\nok,2,30\n",
        ",예측 오류,예측 정상\n실제 오류,8,2\n실제 정상,5,30\n",
        ",,Predicted,,\n,,ok,error,Total\nActual,ok,30,5,35\n,error,2,8,10\n,Total,32,13,45\n",
    ],
)
def test_a_typed_matrix_is_read_by_its_headers(text):
    assert cells(write("m.csv", text)) == {"m": (8, 5, 2, 30)}


def test_a_matrix_that_does_not_name_its_axes_is_refused():
    assert "Actual / Predicted" in refusal(write("m.csv", ",error,ok\nerror,8,2\nok,5,30\n"))


def test_a_prompt_column_of_item_text_is_not_a_prompt():
    frame = table(2, 1, 0, 3, prompt=[f"Is word {i} right?" for i in range(6)])
    assert cells(frame) == {"m": (2, 1, 0, 3)}
    assert "prompt_is_text" in notes(reportgen.evaluate(frame))
    assert len(cells(frame, prompt="prompt")) == 6


@pytest.mark.parametrize("header", ["id,label,pred", "id,truth,prediction"])
def test_numbered_labels_in_a_short_table_are_not_a_matrix(header):
    row = first_row(write("r.csv", f"{header}\n1,2,3\n2,2,2\n3,1,1\n"))
    assert (row["n"], row["accuracy"]) == (3, 2 / 3)


def test_expected_beside_actual_is_not_guessed():
    path = write("r.csv", "expected,actual,response\nerror,ok,ok\nok,ok,ok\n")
    assert "'expected' or 'actual'" in refusal(path)
    assert cells(path, truth="expected", prediction="actual") == {"r": (0, 0, 1, 1)}


def test_a_bare_pattern_leaves_the_items_own_columns_alone():
    path = write("r.csv", "id,word,latency,truth,a,b\n1,rice,2,error,error,ok\n2,light,3,ok,ok,ok\n")
    assert set(cells(path, prediction="{model}")) == {"a", "b"}


def test_tables_without_ids_that_are_added_up_are_named():
    right, wrong = ({"truth": "error", "prediction": answer} for answer in ("error", "ok"))
    path = write("r.json", json.dumps({"model": "m", "first": [right, right, wrong], "second": [wrong]}))
    assert "r.json [second]" in notes(reportgen.evaluate(path))["pooled"]["files"]


def test_a_count_in_scientific_notation_is_read_only_if_it_kept_every_digit():
    assert cells(write("r.csv", "model,tp,fp,fn,tn\nm,8.00E+00,5,2,1.20E+02\n")) == {"m": (8, 5, 2, 120)}
    assert "1.23E+04" in refusal(write("r.csv", "model,tp,fp,fn,tn\nm,8,5,2,1.23E+04\n"))


def test_full_width_characters_read_as_ordinary_ones():
    row = first_row(write("r.csv", "ｔｒｕｔｈ,pred,seconds\nerror,ｅｒｒｏｒ,１．５\nｏｋ,ok,２．５\n"))
    assert (row["accuracy"], row["seconds"]) == (1, 2)


def test_a_column_of_times_that_is_not_used_is_named():
    assert notes(reportgen.evaluate(table(1, 1, 1, 1, latency="fast")))["not_numbers"]["column"] == "latency"


def test_json_lines_with_carriage_returns():
    assert cells(write("r.jsonl", "\r".join(map(json.dumps, table(2, 1, 0, 3).to_dict("records"))))) == {
        "m": (2, 1, 0, 3)
    }


def test_counts_beside_a_truth_file():
    truth = write("truth.csv", "id,truth\n1,error\n2,ok\n")
    assert cells(write("r.csv", "model,tp,fp,fn,tn\nm,1,0,0,1\n"), truth_file=truth) == {"m": (1, 0, 0, 1)}


def test_a_name_flag_that_the_input_contradicts_is_refused():
    assert "this input names 'v2'" in refusal(table(1, 1, 1, 1, "v2"), model_name="v3")
    assert set(cells(table(1, 1, 1, 1, "v2"), model_name="v2", prompt_name="p")) == {"v2/p"}


def test_scores_where_low_means_the_focus_class():
    path = write("r.csv", "truth,score\nerror,20\nerror,60\nok,55\nok,90\nok,95\n")
    assert "flag_below=True" in reportgen.evaluate(path, score="score", threshold=60).warnings[0]
    analysis = reportgen.evaluate(path, score="score", threshold=60, flag_below=True)
    assert analysis.metrics.loc[0, ["tp", "fp", "fn", "tn", "roc_auc"]].tolist() == [2, 1, 0, 2, 5 / 6]
    assert 60 <= analysis.findings.curves[0].choices[0].threshold < 90
    assert not analysis.warnings


def test_transcripts_without_their_task_get_the_flag():
    path = write("r.csv", "said,heard\nwe eat rice,we eat rice\ni think so,i sink so\nit is fine,it is pine\n")
    assert "task='transcripts'" in refusal(path)
    assert "task='transcripts'" in refusal(path, truth="said", prediction="heard")


def test_learners_are_groups():
    assert reportgen.evaluate(table(1, 1, 1, 1, 학습자=list("aabb"))).material.groups == 2
