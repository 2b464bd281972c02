"""Page 1 is one answer, one scorecard and at most 230 words, whatever the result."""

from pathlib import Path

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from support import document_of, notes, record, section, simulated, table, tables, text_of, write

import reportgen
from reportgen.cli import main
from reportgen.model.document import Chart, parts_of

SPARING, EAGER, GOOD, POOR = (35, 8, 65, 892), (95, 200, 5, 700), (80, 30, 20, 870), (40, 90, 60, 810)


def page_one(source, **options):
    return section(document_of(source, **options), "summary")


def only(kind, part):
    [found] = [each for each in parts_of(part) if isinstance(each, kind)]
    return found


def columns(page):
    return [(text_of(each.role), text_of(each.name)) for each in only(Scorecard, page).columns]


def rows(page):
    return {text_of(row.question): [text_of(each.value) for each in row.figures] for row in only(Scorecard, page).rows}


def crowded():
    frame = simulated(5, ("plain", "verbatim", "coach"), items=600)
    return frame.assign(seconds=frame["model"].str[-1].astype(int) + 1, cost=0.002, corpus=frame.index % 3)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"require": ["precision=0.3", "recall=0.5", "seconds=4"], "baseline": "model-0/plain", "base_rate": 0.03},
        {"test_set": "corpus", "fail_under": "f1=0.99", "fail_if_worse_than": "model-1/coach"},
        {"focus": "none", "history": "history"},
    ],
)
def test_it_has_at_most_230_words_at_full_size(options):
    if "history" in options:
        record(simulated(2, items=600), "2026-01-05", focus="none")
    reportgen.build(crowded(), out="out", formats="pdf", **options)
    text = pypdfium2.PdfDocument("out/report.pdf")[0].get_textpage()
    assert sum(any(map(str.isalpha, word)) for word in text.get_text_range().split()) <= 230
    reportgen.build(table(*GOOD), out="short", formats="pdf")
    short = pypdfium2.PdfDocument("short/report.pdf")[0].get_textpage()
    [crowded_box, short_box] = [each.get_charbox(each.get_text_range().index("We tested")) for each in (text, short)]
    assert crowded_box[3] - crowded_box[1] == pytest.approx(short_box[3] - short_box[1], abs=0.01)


def test_a_trade_off_sets_its_two_ends_side_by_side():
    page = page_one(tables(sparing=SPARING, eager=EAGER))
    assert text_of(only(Callout, page).headline) == "Two systems stand out. Decide which mistake hurts more."
    assert columns(page) == [("If false alarms hurt more", "sparing"), ("If misses hurt more", "eager")]
    assert rows(page)["Does it catch the errors?"] == ["35%", "95%"]


def test_a_switch_says_what_is_given_up_and_the_scorecard_shows_it():
    frame = tables(new=SPARING, old=EAGER)
    page = page_one(
        frame.assign(seconds=frame["model"].map({"new": 3, "old": 1})), baseline="old", require="precision=60%"
    )
    assert "But it catches fewer errors (35% against 95%), and it takes 3.0 times as long." in text_of(page)
    assert columns(page) == [("In use", "old"), ("Recommended", "new")]
    assert rows(page)["When it flags, is it right?"] == ["32% ×", "81%"]
    assert rows(page)["How long does it take?"] == ["1.0 s", "3.0 s"]


def test_percentages_are_whole_unless_two_that_differ_would_look_the_same():
    found = rows(page_one(tables(a=(800, 100, 200, 8900), b=(797, 300, 203, 8700))))
    assert found["Does it catch the errors?"] == ["80.0%", "79.7%"]
    assert found["When it flags, is it right?"] == ["89%", "73%"]


def test_a_failed_gate_comes_before_the_answer():
    page = page_one(tables(main=GOOD, new=POOR), fail_if_worse_than="main")
    assert [each.style for each in parts_of(page) if isinstance(each, Callout)] == ["failure", "verdict"]
    assert ("Failed a gate", "new") in columns(page)


def test_where_no_system_is_on_target_none_is_marked_as_the_best():
    document = document_of(tables(a=GOOD, b=(79, 30, 21, 870), c=POOR), require="precision=0.95")
    assert "●" not in text_of((section(document, "summary"), section(document, "ranking").blocks[:3]))
    assert text_of(section(document, "ranking").title).startswith("Every system misses a target")


def test_a_run_that_brings_no_better_system_still_has_its_column():
    record(table(*GOOD, "old"), "2026-01-05")
    page = page_one(table(*POOR, "new"), history="history", date="2026-02-05")
    assert columns(page) == [("Best before · Recommended", "old"), ("Best of this run", "new")]


def test_the_trend_never_falls_because_a_weaker_system_was_tried():
    for date, cells, name in (("01-05", POOR, "first"), ("02-05", GOOD, "second")):
        record(table(*cells, name), f"2026-{date}")
    page = page_one(
        table(*SPARING, "third"), history="history", date="2026-03-05", baseline="first", require="recall=0.7"
    )
    plot = only(Chart, page).plot
    assert [(each.x, each.y) for each in plot.best[0]] == [(0, 0.4), (1, 0.8), (2, 0.8)]
    assert {each.y for each in plot.in_use[0]} == {0.4}
    assert ([each.y for each in plot.others], plot.target[0]) == ([0.35], 0.7)
    assert "The best recall so far is still 80%" in text_of(page)


def test_the_terminal_and_the_summary_give_the_answer_of_page_1(capsys):
    tables(a=GOOD, b=POOR).to_csv("r.csv", index=False)
    main(["build", "r.csv", "--formats", "md", "--out", "out"])
    answer = only(Callout, page_one("r.csv"))
    for told in ("".join(capsys.readouterr()), Path("out/summary.md").read_text("utf-8").replace("\\", "")):
        assert text_of(answer.headline) in told and text_of(answer.text) in " ".join(told.split())


def test_the_lesson_is_short_once_there_are_earlier_runs():
    def backup(**options):
        return [each for each in document_of(table(*GOOD), **options).slides if each.kicker.startswith("Backup")]

    record(table(*POOR, "old"), "2026-01-05")
    assert backup(history="history") and not backup() and not backup(history="history", lesson="full")


def test_a_guessed_focus_proposes_none_and_tells_no_story_of_a_referee():
    frame = table(40, 10, 8, 42, labels=("1", "2"))
    assert "focus_guess" in notes(reportgen.evaluate(frame))
    assert "referee" not in text_of(document_of(frame))


def test_a_system_below_a_coin_toss_is_named():
    frame = pd.concat([table(40, 10, 10, 40, "good", ("1", "2")), table(15, 35, 35, 15, "bad", ("1", "2"))])
    assert "below a coin toss in this test: bad" in text_of(section(document_of(frame, focus="none"), "ranking"))


def test_marks_are_not_said_to_be_wrong_in_the_same_way():
    marks = pd.concat(pd.DataFrame({"id": range(60), "model": name, "correct": np.arange(60) > 3}) for name in "abc")
    text = text_of(section(document_of(marks), "mistakes"))
    assert "Every system disagrees with the answer key" in text and "same" not in text


def test_review_is_said_to_hold_one_systems_mistakes():
    text = text_of(section(document_of(tables(a=GOOD, b=POOR), formats="review"), "mistakes"))
    assert "review.xlsx lists every mistake of a." in text


def test_with_test_sets_the_review_has_every_systems_answers_and_counts_name_their_set():
    frame = pd.concat([tables(a=GOOD, b=POOR).assign(corpus="x"), tables(a=POOR, b=GOOD).assign(corpus="y")])
    review = reportgen.evaluate(frame, test_set="corpus").review
    assert review[["a", "b"]].replace("", None).notna().all(axis=None)
    assert text_of(section(document_of(frame, test_set="corpus"), "mistakes").title).startswith("y: ")


def test_a_matrix_of_digits_carries_the_digits():
    document = document_of(simulated(1, items=900, classes=list("0123456789"), speakers=0))
    plot = only(Chart, section(document, "systems")).plot
    assert plot.columns == plot.rows and set(plot.rows) == set("0123456789")


def test_paying_more_is_not_said_to_help_for_a_system_that_is_rejected():
    frame = tables(dear=EAGER, cheap=(20, 8, 80, 892))
    frame["cost"] = frame["model"].map({"dear": 0.01, "cheap": 0.001})
    assert "Paying more helps" in text_of(document_of(frame))
    assert "Paying more helps" not in text_of(document_of(frame, require="precision=0.6"))


def test_a_column_is_called_by_its_words():
    frame = pd.concat([table(*GOOD, age_group="adult"), table(*POOR, age_group="child")]).drop(columns="id")
    text = text_of(page_one(write("r.csv", frame.to_csv(index=False))))
    assert "age group “child”" in text and "age_group" not in text


def test_the_grid_shows_on_which_side_of_the_target_a_figure_lies():
    counts = {("a", "x"): (136, 77, 32, 1355), ("a", "y"): (73, 49, 95, 1383), ("b", "x"): (60, 110, 108, 1322)}
    frame = pd.concat(table(*cells, model=model, prompt=prompt) for (model, prompt), cells in counts.items())
    assert "59.8% ×" in text_of(section(document_of(frame, require="precision=60%"), "summary"))
