"""Page 1 has the same places and at most 230 words, whatever the result."""

from pathlib import Path

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from support import document_of, notes, record, section, simulated, table, tables, text_of, write

import reportgen
from reportgen.cli import main
from reportgen.model.document import Chart, Figures, Headline, LargeBars, Table, parts_of

SPARING, EAGER, GOOD, POOR = (35, 8, 65, 892), (95, 200, 5, 700), (80, 30, 20, 870), (40, 90, 60, 810)


def page_one(source, **options):
    return section(document_of(source, **options), "summary")


def only(kind, part):
    [found] = [each for each in parts_of(part) if isinstance(each, kind)]
    return found


def bars(page):
    return [
        (text_of(each.role), each.name, [part.count for part in each.stack.segments])
        for each in only(LargeBars, page).bars
    ]


def figures(page):
    return {text_of(each.label): text_of((each.before, each.value, each.after)) for each in only(Figures, page).figures}


def headline(page):
    return text_of(only(Headline, page).text)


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
    assert headline(page) == "Decide which mistake hurts more: 192 more false alarms, or 60 more missed errors"
    assert bars(page) == [("Fewer false alarms", "sparing", [65, 35, 8]), ("Fewer misses", "eager", [5, 95, 200])]


def test_a_switch_counts_its_gain_and_its_loss_and_draws_them():
    frame = tables(new=SPARING, old=EAGER)
    page = page_one(
        frame.assign(seconds=frame["model"].map({"new": 3, "old": 1})), baseline="old", require="precision=60%"
    )
    assert headline(page) == "Switch to new: 192 fewer false alarms, for 60 more missed errors"
    assert "But it takes 3.0 times as long (3.0 s against 1.0 s)." in text_of(page)
    assert bars(page) == [("In use", "old", [5, 95, 200]), ("Recommended", "new", [65, 35, 8])]
    assert (figures(page)["Flags that are right"], figures(page)["Time"]) == ("32% → 81%", "1.0 s → 3.0 s")
    new = only(LargeBars, page).bars[1]
    assert text_of(new.above.text) == "Of 100 real errors it catches 35: recall 35%"
    assert text_of(new.below.text) == "Of its 43 flags, 35 are right: precision 81%"
    per_item = new.stack.segments[0].percent / 65
    assert (new.above.width, new.below.start - new.above.start) == pytest.approx((100 * per_item, 65 * per_item))


@pytest.mark.parametrize(
    ("new", "expected"),
    [(("b", "x"), "Switch to b:"), (("a", "y"), "Switch to the prompt “y”:"), (("b", "y"), "Switch to b · y:")],
)
def test_a_switch_names_only_what_differs(new, expected):
    frames = [
        table(*POOR, "a", prompt="x"),
        table(*GOOD, new[0], prompt=new[1]),
        table(1, 90, 99, 810, "c", prompt="z"),
    ]
    assert headline(page_one(pd.concat(frames), baseline="a/x")).startswith(expected)


def test_the_headline_gives_no_counts_that_speak_against_its_answer():
    """`wide` finds the rare class, which macro F1 rewards, and makes more mistakes in all."""
    truth = ["a"] * 900 + ["b"] * 900 + ["c"] * 100
    narrow, wide = ["a"] * 900 + ["b"] * 900 + ["a"] * 100, ["b"] * 120 + ["a"] * 780 + ["b"] * 900 + ["c"] * 100
    page = page_one(pd.DataFrame({"truth": truth, "narrow": narrow, "wide": wide}), prediction=["narrow", "wide"])
    assert headline(page).startswith("Use wide: its overall score (macro F1) is 96%")
    assert figures(page)["Wrong answers"] == "120 vs 100"


def test_the_counts_are_of_the_items_that_both_systems_ran():
    frame = pd.concat([table(*GOOD, "new"), table(*POOR, "old").iloc[:-600]])
    page = page_one(frame, baseline="old")
    assert [sum(counts) for *_, counts in bars(page)] == [190, 130]


def test_the_threshold_and_the_cost_of_a_miss_are_part_of_the_answer():
    frame = table(90, 30, 10, 870)
    scores = frame.assign(score=frame.pop("prediction").map({"error": 0.37, "ok": 0.02}))
    document = document_of(scores, score="score", threshold=0.37, miss_cost=17)
    told = "Flag at 0.37 or above. Of 1,000 items you review 120, and catch 90 of the 100 errors."
    assert told in text_of(section(document, "summary")) and told in text_of(document.slides[1].takeaway)
    assert "one miss counts as 17 false alarms" in text_of(section(document, "summary"))
    assert "one miss counted as 17 false alarms" in text_of(section(document, "method"))


def test_systems_with_scores_are_no_trade_off_as_each_has_a_threshold_to_move():
    frame = tables(sparing=SPARING, eager=EAGER)
    scores = frame.assign(score=frame.pop("prediction").map({"error": 0.9, "ok": 0.1}))
    assert "which mistake" not in headline(page_one(scores, score="score"))


def test_the_authors_conclusion_takes_the_headline_and_the_last_slide():
    document = document_of(tables(a=GOOD, b=POOR), conclusion="We stay with b until March.")
    on_top = only(Headline, section(document, "summary"))
    assert (on_top.kicker, text_of(on_top.text)) == ("The author’s conclusion", "We stay with b until March.")
    assert text_of(on_top.line).startswith("The test says: Use a:")
    assert text_of(document.slides[-1].title) == "We stay with b until March"


def test_the_field_has_the_system_in_use_however_low_it_ranks():
    systems = {f"s{at}": (80 - 5 * at, 30, 20 + 5 * at, 870) for at in range(9)}
    [field] = [each for each in parts_of(page_one(tables(**systems), baseline="s8")) if isinstance(each, Table)]
    assert [text_of(row[0].text) for row in field.rows] == ["s0 Recommended", "s1", "s2", "s3", "s4", "s8 In use"]


def test_transcripts_are_compared_one_by_one_with_a_real_one_of_each():
    said = ["we saw a red kite today"] * 40
    heard = {"a": ["we saw a red kit today"] * 2 + said[2:], "b": said[:10] + ["we saw the red kite today"] * 30}
    frame = pd.concat(
        pd.DataFrame({"id": range(40), "model": name, "truth": said, "prediction": own}) for name, own in heard.items()
    )
    page = page_one(frame, task="transcripts")
    assert headline(page) == "Use a: 28 fewer mistakes than b" and bars(page) == [("", "", [30, 8, 2])]
    assert [each.text for each in parts_of(page) if getattr(each, "style", "") == "marked"] == ["the", "kit"]


def test_a_count_that_does_not_fit_its_segment_stands_beside_the_bar_and_all_stays_within_the_width():
    [bar] = only(LargeBars, page_one(table(3, 4000, 2, 9000))).bars
    assert [[each.count for each in side] for side in (bar.stack.before, bar.stack.after)] == [[2], [3]]
    assert 80 < bar.stack.end < 95


def test_the_grid_of_test_sets_is_shaded_by_value():
    frame = pd.concat([tables(a=GOOD, b=POOR).assign(corpus="x"), tables(a=POOR, b=SPARING).assign(corpus="y")])
    grid = only(Table, page_one(frame, test_set="corpus"))
    shades = sorted((float(text_of(each.text).split("%")[0]), each.depth) for row in grid.rows for each in row[1:])
    assert [depth for _, depth in shades] == sorted(depth for _, depth in shades) and shades[-1][1] > 5 * shades[0][1]


def test_percentages_are_whole_unless_two_that_differ_would_look_the_same():
    assert (
        figures(page_one(tables(a=(800, 100, 200, 8900), b=(797, 100, 203, 8900))))["Overall score"] == "84.2% vs 84.0%"
    )
    assert figures(page_one(tables(a=GOOD, b=POOR)))["Overall score"] == "76% vs 35%"
    assert figures(page_one(tables(a=GOOD, b=GOOD)))["Overall score"] == "76% for both"


def test_a_failed_gate_takes_the_headline():
    page = page_one(tables(main=GOOD, new=POOR), fail_if_worse_than="main")
    assert headline(page) == "Do not ship new yet: 40 more missed errors, and 60 more false alarms"
    assert text_of(only(Headline, page).line).endswith("Keep main.")
    assert bars(page)[1][:2] == ("Failed a gate", "new")


def test_a_system_that_fell_stands_beside_its_own_past():
    record(table(*GOOD), "2026-01-05")
    page = page_one(
        tables(m=POOR, weak=(5, 200, 95, 700)), history="history", date="2026-02-05", fail_on_regression=True
    )
    assert bars(page) == [("2026-01-05", "m", [20, 80, 30]), ("Best before · Failed a gate", "m", [60, 40, 90])]


def test_where_no_system_is_on_target_none_is_marked_as_the_best():
    document = document_of(tables(a=GOOD, b=(79, 30, 21, 870), c=POOR), require="precision=0.95")
    assert "●" not in text_of((section(document, "summary"), section(document, "ranking").blocks[:3]))
    assert text_of(section(document, "ranking").title).startswith("Every system misses a target")


def test_a_run_that_brings_no_better_system_still_has_its_bar():
    record(table(*GOOD, "old"), "2026-01-05")
    page = page_one(table(*POOR, "new"), history="history", date="2026-02-05")
    assert [each[:2] for each in bars(page)] == [("Best before · Recommended", "old"), ("New", "new")]


def test_the_terminal_and_the_summary_give_the_answer_of_page_1(capsys):
    tables(a=GOOD, b=POOR).to_csv("r.csv", index=False)
    main(["build", "r.csv", "--formats", "md", "--out", "out"])
    answer = only(Headline, page_one("r.csv"))
    for told in ("".join(capsys.readouterr()), Path("out/summary.md").read_text("utf-8").replace("\\", "")):
        assert text_of(answer.text) in told and text_of(answer.line) in " ".join(told.split())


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


def test_with_test_sets_the_review_has_every_systems_answers_and_counts_name_their_set():
    frame = pd.concat([tables(a=GOOD, b=POOR).assign(corpus="x"), tables(a=POOR, b=GOOD).assign(corpus="y")])
    frame = frame.assign(query="where is it")
    review = reportgen.evaluate(frame, test_set="corpus").review
    assert review[["a", "b"]].replace("", None).notna().all(axis=None)
    assert text_of(section(document_of(frame, test_set="corpus"), "mistakes").title).startswith("y: ")


def test_the_systems_that_differ_are_named_even_where_the_second_is_recommended():
    marks = {"high": np.arange(600) > 60, "cheap": (np.arange(600) > 62) | (np.arange(600) == 0)}
    frame = pd.concat(
        pd.DataFrame(
            {"id": range(600), "model": name, "correct": own, "question": "why", "cost": 1 + 9 * (name == "high")}
        )
        for name, own in marks.items()
    )
    document = document_of(frame)
    assert headline(section(document, "summary")).startswith("Use cheap: it costs")
    assert "2 items that high gets right and cheap does not" in text_of(section(document, "mistakes"))


def test_which_to_choose_backs_no_other_system_than_page_1():
    frame = tables(dear=EAGER, cheap=SPARING, middle=GOOD)
    frame["cost"] = frame["model"].map({"dear": 0.01, "middle": 0.005, "cheap": 0.001})
    document = document_of(frame, require="recall=0.9")
    assert headline(section(document, "summary")).startswith("Use dear")
    assert "as far as middle" not in text_of(section(document, "choice"))


def test_items_that_every_model_misses_are_doubted_only_if_they_are_few():
    def steps(missed, models=("a", "b", "c"), prompts=("x", "x", "x")):
        frames = [
            table(100 - missed, 0, missed, 900, model, prompt=prompt)
            for model, prompt in zip(models, prompts, strict=True)
        ]
        return text_of(page_one(pd.concat(frames)))

    assert "Recheck 9 labels" in steps(9)
    assert "Recheck" not in steps(10) + steps(9, models="aab", prompts="xyx")


def test_an_invented_span_is_marked_in_its_sentence():
    truth, words = ["B-person", "O", "O", "O"], ["Mina", "flew", "to", "it"]
    frame = pd.DataFrame(
        {
            "tokens": [words] * 30,
            "truth": [truth] * 30,
            "prediction": [truth] * 22 + [["B-person", "B-person", "O", "O"]] * 8,
        }
    )
    mistakes = section(document_of(frame, task="spans"), "mistakes")
    assert {each.text for each in parts_of(mistakes) if getattr(each, "style", "") == "marked"} == {"flew"}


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
    assert "59.8%" in text_of(section(document_of(frame, require="precision=60%"), "summary"))


def test_a_failed_gate_keeps_the_last_slide_whatever_the_author_concludes():
    last = document_of(tables(main=GOOD, new=POOR), fail_if_worse_than="main", conclusion="Ship it.").slides[-1]
    assert text_of(last.title).startswith("Do not ship new") and text_of(last.takeaway) == "Author’s note. Ship it."


def test_a_saving_against_a_third_system_stays_out_of_the_headline():
    frame = tables(old=POOR, big=GOOD, small=GOOD)
    page = page_one(frame.assign(cost=frame["model"].map({"old": 1, "big": 10, "small": 2})), baseline="old")
    assert headline(page) == "Switch to small: 60 fewer false alarms, and 40 fewer missed errors"
    assert "as good as big, and it costs 2,000 per 1,000 items, and not 10,000" in text_of(page)


def test_the_metric_of_a_failed_floor_is_among_the_figures():
    assert figures(page_one(tables(a=GOOD, b=POOR), fail_under="recall=0.99"))["Errors caught"] == "80% vs 40%"


def test_on_several_test_sets_a_system_that_fell_stands_beside_its_own_past():
    def run(cells):
        return pd.concat(tables(m=cells, k=SPARING).assign(corpus=name) for name in "xy")

    record(run(GOOD), "2026-01-05", test_set="corpus")
    page = page_one(run(POOR), test_set="corpus", history="history", date="2026-02-05", fail_on_regression=True)
    assert figures(page.blocks[1])["Overall score"] == "76% → 35%"


def test_where_the_choice_turns_is_told_only_while_it_is_open():
    frame = tables(sparing=SPARING, eager=EAGER, old=(10, 300, 90, 600))
    assert "If one miss is worse than 3" in text_of(page_one(frame))
    choice = section(document_of(frame, baseline="old"), "choice")
    assert "If one miss" not in text_of(choice) and text_of(choice.title).startswith("Switching cuts false alarms by")
