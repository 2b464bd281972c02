"""Files that could give a wrong number without a word of warning."""

import errno
import json
import os
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from support import (
    FIXTURES,
    cells,
    document_of,
    first_row,
    notes,
    record,
    refusal,
    section,
    simulated,
    table,
    text_of,
    write,
)

import reportgen
from reportgen.cli import main

CLEAN = "id,truth,prediction\n1,error,error\n2,ok,ok\n3,error,ok\n"


def test_a_guess_that_copies_the_truth_is_refused_but_a_named_prediction_is_not():
    frame = pd.DataFrame({"label": list("ABAB"), "answer": list("ABAB"), "said": list("BBBB")})
    assert "prediction='said'" in refusal(frame)
    assert first_row(frame.rename(columns={"answer": "pred"}))["accuracy"] == 1
    assert first_row(frame.drop(columns="said").assign(response_time=0.25))["accuracy"] == 1


def test_a_copy_of_a_truth_that_is_kept_apart():
    answers = write("m.csv", "id,label,model_reply\n1,yes,Perhaps\n2,no,Never\n")
    assert "prediction='model_reply'" in refusal(answers, truth_file=write("t.csv", "id,truth\n1,yes\n2,no\n"))


def test_the_files_own_marks_are_named_on_page_1_only_where_they_differ():
    frame = pd.DataFrame({"expected": ["2", "3"], "response": ["2", "three"], "passed": [True, True]})
    assert "differ from this report’s on 1 of 2 answers" in text_of(section(document_of(frame), "summary"))
    assert "marks_differ" not in notes(reportgen.evaluate(frame.assign(passed=[True, False])))


def test_ids_that_lost_their_zeros():
    padded = write("a.csv", "id,truth,prediction\n01,error,error\n02,ok,ok\n10,ok,ok\n")
    bare = write("b.csv", "id,truth,prediction\n1,error,ok\n2,ok,ok\n10,ok,ok\n")
    assert "leading zeros" in refusal([padded, bare])
    assert "leading zeros" in refusal(write("c.csv", "id,prediction\n1,ok\n2,ok\n10,ok\n"), truth_file=padded)
    assert first_row(write("d.csv", "id,truth,prediction\n01,error,error\n1,ok,ok\n"))["n"] == 2


@pytest.mark.parametrize(
    ("content", "options", "note"),
    [
        ("truth,prediction\na;b,b;a\na,a\nb,b\n", {}, "joined_labels"),
        ("truth,prediction\ngood morning,<sil> good [noise] morning\n", {"task": "transcripts"}, "tags"),
        ("truth,prediction\n今日は晴れです,今日は雨です\n", {"task": "transcripts"}, "no_spaces"),
        ("truth,prediction\nनमस्ते दुनिया,नमस्ते\n", {"task": "transcripts", "normalize": "english"}, "not_english"),
    ],
)
def test_a_reading_that_looks_wrong_is_named_in_the_terminal_and_on_page_1(content, options, note):
    analysis = reportgen.evaluate(write("m.csv", content), **options)
    [found] = [each for each in analysis.notes if each.key == f"read.{note}"]
    assert found.warning and found.caveat


def test_lists_and_sentences_are_no_classes():
    assert "list of labels" in refusal(pd.DataFrame({"truth": [["a", "b"], ["a"]], "prediction": [["b", "a"], ["a"]]}))
    assert "task='transcripts'" in refusal(
        write("m.csv", "truth,prediction\nwe eat rice,we eat rice\nit is late,it is eight\n")
    )


def test_english_rules_leave_cause_alone():
    frame = pd.DataFrame({"truth": ["the cause"], "prediction": ["the because"]})
    assert first_row(frame, task="transcripts", normalize="english")["wer"] == 0.5


def test_row_numbers_go_by_position_only_where_there_is_no_doubt():
    answers, labels = write("predict_results.txt", "index\tprediction\n0\tpos\n1\tneg\n2\tpos\n"), ("pos", "neg", "neg")
    assert first_row(answers, truth_file=write("t.txt", "label\n" + "\n".join(labels)))["accuracy"] == 2 / 3
    from_one = write("t.csv", "id,label\n1,pos\n2,neg\n3,neg\n")
    assert "--id none" in refusal(answers, truth_file=from_one)
    assert first_row(answers, truth_file=from_one, id="none")["accuracy"] == 2 / 3
    assert first_row(write("m.txt", "pos\nneg\npos\n"), truth_file=from_one)["accuracy"] == 2 / 3
    assert "--id none" in refusal("m.txt", truth_file=write("u.csv", "id,label\n2,neg\n1,pos\n3,neg\n"))


@pytest.mark.parametrize("rows", ["True,1\nFalse,0\nTrue,0", "1,TRUE\n0,false\n1.0,False", "True,1\nFalse,0\n1,False"])
def test_true_is_1(rows):
    assert cells(write("m.csv", f"truth,prediction\n{rows}\n")) == {"m": (1, 0, 1, 1)}


def test_totals_subtotals_and_averages_of_counts_are_no_systems():
    rows = ["a,1,8,2,4,86", "a,2,6,4,6,84", "a Total,,14,6,10,170", "b,1,1,3,11,85", "Subtotal,,1,3,11,85"]
    closing = ["합계,,15,9,21,255", "Average,,5,3,7,85"]
    assert set(cells(write("c.csv", "\n".join(["model,prompt,tp,fp,fn,tn", *rows, *closing])))) == {"a/1", "a/2", "b/1"}
    assert "average" in cells(write("c.csv", "model,tp,fp,fn,tn\na,8,2,4,86\nb,6,4,6,84\naverage,9,1,3,87\n"))


@pytest.mark.parametrize(
    "text",
    [
        "word,truth,prediction\nrice,error,error\nfan,ok,ok\ntotal,error,ok\n",
        CLEAN + "Total,3,3\n",
        '\ufeffid,truth,prediction\n1,error,error\n2,ok,ok\n\ufeff"id",truth,prediction\n3,error,ok\n',
        '"truth" "prediction"\n"1" "error" "error"\n"2" "ok" "ok"\n"3" "error" "ok"\n',
        "model,truth,prediction\nm 1,error,error\nM  1,ok,ok\nm\u00a01,error,ok\n",
    ],
)
def test_as_people_save_them(text):
    assert list(cells(write("m.csv", text)).values()) == [(1, 0, 1, 1)]


def test_a_header_that_lacks_its_last_name_is_not_taken_for_row_names():
    assert "4 fields" in refusal(write("m.csv", "id,truth,prediction\n1,ok,ok,0.9\n2,ok,error,0.2\n"))


def test_typed_columns():
    frame = pd.DataFrame({"truth": [b"error", b"ok"], "score": np.float32([0.7, 0.1]), "audio": [b"\xff\x00", b"\xfe"]})
    frame.assign(latency=pd.to_timedelta([1500, 2500], "ms")).to_parquet("m.parquet")
    write("m.csv", "truth,score,latency\nerror,0.699999988079071,0 days 00:00:01.5\nok,0.1,2500 ms\n")
    for name in ("m.parquet", "m.csv"):
        assert first_row(name, score="score", threshold=0.7)[["focus", "tp", "seconds"]].tolist() == ["error", 1, 2]


def test_a_run_that_crosses_midnight_is_one_run():
    def run(start, **options):
        return table(3, 1, 1, 5, timestamp=pd.date_range(start, periods=10, freq="5min").astype(str), **options)

    assert (
        reportgen.evaluate(pd.concat([run("2026-01-05 23:00", model="a"), run("2026-01-06 00:10", model="b")])).trend
        is None
    )
    monthly = reportgen.evaluate(pd.concat([run("2026-01-05 23:40"), run("2026-02-05 23:40")]))
    assert [(point.system.date.day, point.score.count("n")) for point in monthly.trend.points] == [(5, 10), (5, 10)]


def test_what_lies_beside_the_results():
    record(write("run/aster.csv", CLEAN), "2026-01-05", history="run/history", out="run/out")
    write("run/per_class.csv", "class,precision,recall,support\nerror,1,0.5,2\nok,0.5,1,1\n")
    write("run/summary.json", '{"labels": ["error", "ok"], "accuracy": 0.67}')
    write("run/package-lock.json", '{"packages": {"a": {"label": "ok"}}}')
    write("run/~$aster.xlsx", "lock")
    write("run/log.txt", "")
    analysis = reportgen.evaluate("run")
    assert analysis.metrics[["model", "n"]].to_numpy().tolist() == [["aster", 3]]
    assert "log.txt" in notes(analysis)["empty"]["files"]


@pytest.mark.parametrize("options", [{"exclude": "crashed"}, {"only": "good", "layout": "{model}/p.csv"}])
def test_the_files_of_a_system_that_is_left_out_need_not_be_readable(options):
    write("runs/good/p.csv", CLEAN)
    write("runs/crashed/p.csv", 'id,truth,prediction\n1,"err')
    assert first_row("runs", **options)["n"] == 3


PASTED = {
    "wide": ({"a.csv": "truth,model A,model B\nerror,error,ok\nok,ok,ok\n"}, "a.csv"),
    "score": ({"a.csv": "truth,Prob \nerror,0.9\nok,0.1\n"}, "a.csv"),
    "marks": ({"a.csv": "id,is it ok\n1,pass\n2,fail\n"}, "a.csv"),
    "partial mark": ({"a.csv": "id,correct\n1,1\n2,half right\n"}, "a.csv"),
    "own marks": ({"a.csv": "truth,response,is correct\n2,2,1\n3,three,1\n"}, "a.csv"),
    "missing value": ({"a.csv": "truth,prediction\n" + "1,1\n0,0\n" * 30 + "#N/A,1\n"}, "a.csv"),
    "stray": ({"a.csv": "truth,prediction\n" + "1,1\n0,0\n" * 30 + "-100,1\n"}, "a.csv"),
    "tags": ({"a.csv": "truth,prediction\na b,<sil> a b\n"}, "a.csv --task transcripts"),
    "script": ({"a.csv": "Script (text),said,heard\na b,a c,a c\n"}, "a.csv --task transcripts"),
    "zeros": ({"a.csv": CLEAN, "b.csv": CLEAN.replace("\n1", "\n01")}, "a.csv b.csv"),
}


@pytest.mark.parametrize("case", PASTED)
def test_a_proposed_flag_works_when_pasted(case, capsys):
    files, call = PASTED[case]
    for name, text in files.items():
        write(name, text)
    main(["metrics", *call.split()])
    told = capsys.readouterr().err
    flags = re.findall(r'--(?:prediction|score|correct|map|script|layout) (?:"[^"]+"|(?!FROM)\w+)|--id none', told)
    assert flags
    assert not re.search(r"--[a-z-]+ '", told), "cmd.exe passes single quotes on"
    assert main(["metrics", *call.split(), *shlex.split(" ".join(flags))]) == 0
    assert not [flag for flag in flags if flag in capsys.readouterr().err]


def test_no_flag_in_the_manual_or_the_source_has_single_quotes():
    root = FIXTURES.parents[1]
    paths = [
        *root.glob("*.md"),
        *root.glob("docs/*.md"),
        *root.glob("reportgen/**/*.py"),
        *root.glob("reportgen/**/*.toml"),
    ]
    assert not [path.name for path in paths if re.search(r"--[a-z-]+ '", path.read_text("utf-8"))]


def test_a_file_name_that_is_not_utf_8():
    for name in ("모델", "결과물"):
        write(os.fsdecode(b"runs/" + name.encode("cp949") + b".csv"), CLEAN)
    assert len(reportgen.build("runs", out="out", formats="html,xlsx", history="history").metrics) == 2


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"note": "\udcb0\udce1"}, "--note is not text in UTF-8"),
        ({"truth_file": "x" * 300}, "too long"),
        ({"history": "x" * 300}, "too long"),
        ({"truth_file": "~nobody-here/t.csv"}, "~nobody-here/t.csv cannot be read"),
    ],
)
def test_what_the_system_refuses_is_explained(options, told):
    assert told in refusal(write("m.csv", CLEAN), **options)


def test_a_full_disk_while_rendering(monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("weasyprint.HTML.render", full)
    with pytest.raises(reportgen.InputError, match="Free some space"):
        reportgen.build(write("m.csv", CLEAN), out="out")


def test_an_expression_that_fails_on_one_record_loses_that_answer_alone():
    rows = [{"truth": label, "out": [label]} for label in "ab" * 10] + [{"truth": "a", "out": None}]
    row = first_row(write("r.jsonl", "\n".join(map(json.dumps, rows))), prediction="join('', out)")
    assert row[["n", "unanswered"]].tolist() == [21, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"q1": {"truth": "a", "prediction": "b"}, "q1": {"truth": "a", "prediction": "a"}}', "'q1' comes twice"),
        ('{"columns": ["id", "truth", "prediction"], "data": [[1, "a", "a"], ["b", "b"]]}', "record 2: it has 2"),
    ],
)
def test_a_json_document_loses_no_record_in_silence(text, cause):
    assert cause in refusal(write("r.json", text))


def test_a_null_among_json_records_is_counted_as_it_is_in_json_lines():
    rows = [{"truth": "a", "prediction": "a"}, None, {"truth": "b", "prediction": "a"}]
    document, lines = write("r.json", json.dumps(rows)), write("r.jsonl", "\n".join(map(json.dumps, rows)))
    assert (
        notes(reportgen.evaluate(document))["no_truth"]["n"] == notes(reportgen.evaluate(lines))["no_truth"]["n"] == 1
    )


def test_a_name_typed_in_full_width_letters_is_the_same_name():
    frame = table(5, 9, 4, 80, "gpt-4")
    frame.loc[0, "model"] = "ｇｐｔ－４"
    assert cells(frame) == {"gpt-4": (5, 9, 4, 80)}


def test_a_column_whose_values_repeat_the_truths_is_named_as_the_systems():
    frame = simulated(2, speakers=0).drop(columns=["id", "prompt"]).rename(columns={"model": "tried"})
    frame["half"] = ["first"] * 150 + ["second"] * 300 + ["first"] * 150
    assert "model='tried'" in refusal(frame)
    assert not reportgen.evaluate(frame, model="tried").warnings
