"""What page 1, the talk and summary.md say of a later run."""

import pandas as pd
import pytest
from support import document_of, first_row, record, run, section, table, tables, text_of, write

import reportgen
from reportgen.model.document import Chart, Headline, Whisker, parts_of

EAGER, SPARING, GOOD, POOR = (80, 190, 20, 710), (25, 10, 75, 890), (80, 30, 20, 870), (40, 90, 60, 810)
LATER = {"history": "history", "date": "2026-02-05"}


def of_type(kind, part):
    return [each for each in parts_of(part) if isinstance(each, kind)]


def headline(document):
    return text_of(of_type(Headline, section(document, "summary"))[0])


def systems(**cells):
    """Each name is a model and a prompt."""
    return pd.concat(table(*own, name.split("_")[0], prompt=name.split("_")[1]) for name, own in cells.items())


def test_a_new_prompt_is_told_on_the_model_in_use_though_f1_stays():
    known = {"a_plain": EAGER, "b_plain": (80, 230, 20, 670)}
    record(systems(**known), "2026-01-05")
    document = document_of(systems(**known, a_hint=SPARING, b_hint=(30, 12, 70, 888)), baseline="a/plain", **LATER)
    told = "Keep what is in use: the new prompt “hint” brings 55 more missed errors, for 180 fewer false alarms"
    assert told in headline(document) and told in text_of(document.digest)
    assert "recall 80% → 25%, precision 30% → 71%" in text_of(document.slides[1])
    on_both = "On all 2 models, the new prompt “hint” has lower recall and higher precision"
    assert text_of(document.slides[2].title) == text_of(section(document, "changes").title) == on_both


def test_each_new_system_is_set_beside_the_known_one_that_is_most_like_it():
    record(systems(a_plain=GOOD, a_long=POOR, b_plain=POOR), "2026-01-05")
    now = systems(c_plain=EAGER, c_long=EAGER, c_hint=EAGER, b_long=POOR)
    trials = reportgen.evaluate(now, baseline="a/plain", **LATER).news.trials
    assert {
        (each.of, pair.new.system.label, pair.known.system.label) for each in trials for pair in each.contrasts
    } == {
        ("model", "c/plain", "a/plain"),
        ("model", "c/long", "a/long"),
        ("prompt", "c/hint", "c/plain"),
        ("system", "b/long", "a/long"),
    }


def test_a_fall_stands_beside_its_own_past_with_no_gate():
    record(tables(m=GOOD, weak=(5, 200, 95, 700)), "2026-01-05")
    document = document_of(table(60, 30, 40, 870), **LATER)
    page = text_of(section(document, "summary"))
    assert "m has got worse: 20 more missed errors than before" in headline(document)
    assert "because its own answers changed" in page and "Find out what broke" in page
    assert "weak" not in text_of(section(document, "summary").blocks)


@pytest.mark.parametrize(
    ("rival", "told"),
    [
        (SPARING, "so stay with old for now"),  # it would meet one target, and lose the other
        ((80, 186, 20, 714), "so stay with old for now"),  # nearer, by luck
        ((80, 100, 20, 800), "but new comes nearer than the one in use"),
    ],
)
def test_with_no_system_on_target_it_says_whether_to_leave_the_one_in_use(rival, told):
    options = {"baseline": "old", "require": ["recall=60%", "precision=60%"]}
    assert told in headline(document_of(tables(old=EAGER, new=rival), **options))
    assert not reportgen.evaluate(tables(old=EAGER, new=rival), **options).metrics["recommended"].any()


def test_a_target_that_all_miss_is_drawn():
    drawn = of_type(Whisker, section(document_of(tables(a=GOOD, b=POOR), require="precision=95%"), "summary"))
    assert [each.goal for each in drawn] == [100, 100]


def test_a_target_shows_the_figure_that_the_table_has():
    truth = write("truth.csv", table(*GOOD)[["id", "truth"]].to_csv(index=False))
    some = table(*GOOD).drop(columns="truth")[::4]
    page = text_of(section(document_of(some, truth_file=truth, require="recall=60%"), "summary"))
    assert "misses the target of 60% with 750 missing answers as mistakes" in page
    assert f"{first_row(some, truth_file=truth)['recall']:.0%}" in page and "20%" not in page


def test_the_trend_follows_the_system_in_use_on_the_items_of_every_run():
    both = tables(used=(60, 40, 40, 860), loud=(99, 800, 1, 100))
    for date, step in (("2026-01-05", 3), ("2026-01-20", 1)):
        record(both[both["id"].str[1:].astype(int) % 3 < 4 - step], date)
    options = {"baseline": "used", "require": ["recall=50%", "precision=50%"], **LATER}
    document = document_of(both, **options)
    recall, precision = (each.plot for each in of_type(Chart, section(document, "changes")))
    for plot in (recall, precision):
        [[marks]] = (line.stretches for line in plot.lines)
        assert [each.x for each in marks] == [0, 1, 2] and len({each.y for each in marks}) == 1
    assert "recall is level, and precision is level for used" in text_of(section(document, "summary"))
    assert "the 334 items of every run" in text_of(section(document, "changes"))


def test_corrections_are_news_once_and_undoing_them_is_no_correction():
    fix = write("fix.csv", "id,corrected_truth\nw0000,ok\nw0001,ok\n")
    record(table(*GOOD), "2026-01-05")
    assert "2 labels corrected" in text_of(document_of(table(*GOOD), corrections=fix, **LATER).digest)
    record(table(*GOOD), "2026-01-20", corrections=fix)
    again = document_of(table(*GOOD), corrections=fix, **LATER)
    assert "corrected" not in text_of(section(again, "summary")) and "2 labels" in text_of(section(again, "method"))
    assert "2 corrections undone" in text_of(document_of(table(*GOOD), **LATER).digest)


def test_a_baseline_that_was_scored_in_another_way_is_asked_for_and_nothing_is_recommended():
    speech = pd.DataFrame({"id": range(20), "truth": "six cats", "prediction": "6 cats"})
    record(speech.assign(model="old"), "2026-01-05", task="transcripts")
    options = {"task": "transcripts", "normalize": "english", "baseline": "old", **LATER}
    assert reportgen.evaluate(speech.assign(model="new"), **options).chosen is None
    assert "Run old on this test" in text_of(section(document_of(speech.assign(model="new"), **options), "summary"))


def test_a_name_does_not_turn_on_the_other_files():
    for name in ("jan/aster/plain", "jan/birch/plain", "feb/aster/plain", "feb/aster/coach", "feb/cedar/results"):
        write(f"{name}.csv", table(*GOOD).drop(columns="model").to_csv(index=False))
    record("jan", "2026-01-05")
    names = reportgen.evaluate("feb", **LATER).metrics[["model", "prompt"]].to_numpy().tolist()
    assert sorted(names) == [["aster", "coach"], ["aster", "plain"], ["birch", "plain"], ["cedar", ""]]


def test_the_list_has_a_row_for_each_record_in_the_metric_that_ranked_it():
    record(tables(eager=EAGER, sparing=SPARING), "2026-01-05", metric="precision", test_set_name="spring")
    [row] = (line.split() for line in run("history", "--history", "history").stdout.splitlines() if "2026" in line)
    assert row[1:] == ["spring", "1,000", "2", "sparing", "precision", "71.4%"]


def test_a_worse_wording_and_a_prompt_that_cuts_both_ways_are_told_as_such():
    record(table(*GOOD, prompt="p", wording="Find errors."), "2026-01-05")
    worse = document_of(table(*POOR, prompt="p", wording="Find mistakes."), **LATER)
    assert "a new wording of “p” brings 40 more missed errors" in headline(worse)
    record(systems(a_plain=EAGER, b_plain=EAGER), "2026-01-05", history="two")
    mixed = document_of(systems(a_q=GOOD, b_q=(80, 400, 20, 500)), history="two", date="2026-02-05")
    assert "helps in some cases, and hurts in others" in text_of(section(mixed, "changes").title)


def test_a_lone_folder_is_no_model_unless_the_history_knows_it():
    for name in ("a/jan/gpt", "b/aster/plain", "b/birch/plain", "c/aster/coach"):
        write(f"{name}.csv", table(*GOOD).drop(columns="model").to_csv(index=False))
    assert first_row("a")[["model", "prompt"]].tolist() == ["gpt", ""]
    record("b", "2026-01-05")
    assert [each.system.label for each in reportgen.evaluate("c", **LATER).trend.new] == ["aster/coach"]
