import json
import shutil
from pathlib import Path

import pytest
from support import FIXTURES, cells, notes, record, records, refusal, snapshot, table, tables, write

import reportgen


def test_an_earlier_system_is_ranked_and_tested_without_its_files():
    record(table(30, 20, 10, 140, "old"), "2026-01-05")
    analysis = reportgen.evaluate(table(10, 40, 30, 120, "new"), history="history", date="2026-02-05")
    assert [(each.system.model, each.earlier) for each in analysis.systems] == [("old", True), ("new", False)]
    assert analysis.pairs[0].comparison.paired
    assert analysis.against_baseline.comparison.verdict == "worse"


def test_a_record_holds_no_item_text():
    record(table(3, 2, 1, 9, text="a private sentence"), "2026-01-05")
    assert "private" not in records()[0].read_text()


def test_the_same_run_again_changes_nothing():
    record(table(3, 2, 1, 9), "2026-01-05")
    before = snapshot("history")
    record(table(3, 2, 1, 9), "2026-01-05")
    assert snapshot("history") == before


def test_a_correction_takes_the_place_and_the_earlier_record_is_kept():
    for counts in ((3, 2, 1, 9), (2, 2, 2, 9), (3, 2, 1, 9)):
        record(table(*counts), "2026-01-05")
        assert cells(table(1, 1, 3, 10, "next"), history="history", date="2026-02-01")["m"] == counts
    assert len(records()) == 3


def test_runs_may_arrive_out_of_date_order():
    record(table(4, 1, 0, 10), "2026-03-01")
    record(table(1, 1, 3, 10), "2026-01-01")
    newcomer = table(2, 2, 2, 9, "next")
    assert cells(newcomer, history="history", date="2026-04-01")["m"] == (4, 1, 0, 10)
    assert cells(newcomer, history="history", date="2026-02-01")["m"] == (1, 1, 3, 10)


def test_two_histories_merge_by_copying():
    record(table(3, 2, 1, 9, "hers"), "2026-01-05", history="hers")
    record(table(2, 2, 2, 9, "his"), "2026-01-05")
    shutil.copytree("hers", "history", dirs_exist_ok=True)
    assert set(cells(table(1, 1, 3, 10, "next"), history="history", date="2026-02-01")) == {"hers", "his", "next"}


def test_reindenting_a_record_does_not_damage_it():
    record(table(3, 2, 1, 9), "2026-01-05")
    write(records()[0], json.dumps(json.loads(records()[0].read_text()), indent=2).replace("\n", "\r\n"))
    assert "m" in cells(table(1, 1, 3, 10, "next"), history="history", date="2026-02-01")


@pytest.mark.parametrize(
    ("spoil", "note"),
    [
        (lambda text: text[:200], "record_damaged"),
        (lambda text: "", "record_damaged"),
        (lambda text: text.replace('"answer":[0', '"answer":[1'), "record_damaged"),
        (lambda text: text.replace('"format_version":4', '"format_version":99'), "record_newer"),
    ],
)
def test_a_record_that_cannot_be_used_is_named_and_left_untouched(spoil, note):
    record(table(3, 2, 1, 9), "2026-01-05")
    [path] = records()
    spoiled = write(path, spoil(path.read_text())).read_bytes()
    analysis = record(table(3, 2, 1, 9), "2026-01-05")
    assert notes(analysis)[note]["file"] == str(path)
    assert path.read_bytes() == spoiled
    assert len(records()) == 2


def test_a_retired_system_leaves_the_report_and_keeps_its_record():
    record(tables(kept=(3, 2, 1, 9), retired=(4, 0, 0, 11)), "2026-01-05", exclude="retired")
    newcomer, options = table(1, 1, 3, 10, "next"), {"history": "history", "date": "2026-02-01"}
    assert set(cells(newcomer, exclude="retired", **options)) == {"kept", "next"}
    assert "retired" in cells(newcomer, **options)


def test_a_file_that_names_no_model_is_refused():
    table(3, 2, 1, 9).drop(columns="model").to_csv("results.csv")
    assert "--model-name" in refusal("results.csv", history="history")


def test_evaluate_records_nothing():
    reportgen.evaluate(table(3, 2, 1, 9), history="history")
    assert not Path("history").exists()


def test_records_of_format_version_1_open_whole():
    """These files are never regenerated: they are what users have stored."""
    stored = FIXTURES / "stored-v1"
    analysis = reportgen.evaluate(table(2, 2, 2, 9, "next"), config=stored / "reportgen.toml", date="2026-03-01")
    old = next(each for each in analysis.systems if each.system.model == "old")
    assert [old.score.count(name) for name in ("tp", "fp", "fn", "tn")] == [3, 2, 1, 9]
    assert (old.system.wording, old.score.groups, old.score.values["seconds"]) == ("Find the errors.", 3, 1.5)
    assert old.score.values["roc_auc"] == pytest.approx((3 * 9 + (3 * 2 + 1 * 9) / 2) / (4 * 11))
    assert analysis.trend.remarks == {"2026-01-05": "first run"}
    assert {point.system.model: point.score.values.get("wer") for point in analysis.trend.points}["asr"] == 2 / 7
    assert [note.key for note in analysis.notes if note.warning] == ["read.unused_messages"]
