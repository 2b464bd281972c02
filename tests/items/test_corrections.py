"""Corrections go round: from the page to a file, into the next build, and back to the page."""

import csv
from pathlib import Path

import pandas as pd
from playwright.sync_api import expect
from support import cells, table, tables

import reportgen

GOOD = (16, 4, 4, 76)


def correct(page, item, truth):
    page.get_by_label(f"Correct the truth: {item}", exact=True).select_option(truth)


def saved(page):
    """Saved under the page's own name for it, over any earlier file."""
    with page.expect_download() as download:
        page.click("#save-corrections")
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)


def test_a_second_round_is_saved_with_the_first_even_in_another_browser(page, opened):
    opened(table(*GOOD))
    correct(page, "w0016", "ok")
    first = saved(page)
    page.evaluate("localStorage.clear()")
    opened(table(*GOOD), corrections=first)
    expect(page.locator(".corrected")).to_have_text(["corrected from error"])
    expect(page.locator("#list-pending")).to_be_hidden()
    correct(page, "w0017", "ok")
    assert saved(page) == first
    assert cells(table(*GOOD), corrections=first)["m"] == (16, 4, 2, 78)


def test_corrections_of_other_test_sets_and_items_stay_in_the_file(page, opened):
    Path("old.csv").write_text("id,corrected_truth,test_set\nw0016,ok,Y\ngone,ok,x\nw0018,ok,X\n")
    opened(table(*GOOD), corrections="old.csv", test_set_name="x")
    correct(page, "w0018", "error")
    correct(page, "w0017", "ok")
    assert sorted(pd.read_csv(saved(page)).to_numpy().tolist()) == [
        ["gone", "ok", "x"],
        ["w0016", "ok", "Y"],
        ["w0017", "ok", "x"],
        ["w0018", "error", "x"],
    ]


def test_a_save_has_another_tabs_corrections(page, opened):
    opened(table(*GOOD))
    other = page.context.new_page()
    other.goto(page.url)
    correct(page, "w0016", "ok")
    correct(other, "w0017", "ok")
    expect(page.get_by_label("Correct the truth: w0017")).to_have_value("ok")
    assert pd.read_csv(saved(page))["id"].tolist() == ["w0016", "w0017"]


def test_pending_ones_outlast_a_title_a_language_a_system_and_other_corrections(page, opened):
    opened(table(*GOOD))
    correct(page, "w0016", "ok")
    Path("other.csv").write_text("id,corrected_truth\nw0017,ok\n")
    opened(tables(a=GOOD, b=GOOD)[::-1], title="Another", lang="ko", corrections="other.csv")
    assert sorted(pd.read_csv(saved(page))["id"]) == ["w0016", "w0017"]


def test_pending_ones_are_not_offered_to_another_test_with_the_same_ids(page, opened):
    opened(table(*GOOD))
    correct(page, "w0016", "ok")
    opened(table(30, 4, 4, 62))
    expect(page.locator("#save-corrections")).to_be_disabled()


def test_pending_ones_are_marked_listed_and_cleared(page, opened):
    opened(table(*GOOD), "outcome=missed")
    correct(page, "w0016", "ok")
    expect(page.locator("tr.pending")).to_have_count(1)
    page.goto(page.url.replace("missed", "false_alarm"))
    correct(page, "w0020", "error")
    page.get_by_role("button", name="List pending (2)").click()
    expect(page.locator("tr.pending")).to_have_count(2)
    expect(page.locator("tbody tr")).to_have_count(2)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear pending").click()
    page.reload()
    expect(page.locator("#save-corrections")).to_have_text("Save corrections (0)")


def test_the_file_is_safe_in_a_spreadsheet_and_reads_back_exactly(page, opened):
    ids = ["=1+1", "'=1+1", "@home", "-x", "'plain", "+82"]
    frame = pd.DataFrame({"id": [*ids, "a", "b"], "truth": ["ok"] * 7 + ["=bad"], "prediction": "=bad"})
    opened(frame)
    for item in ids:
        correct(page, item, "=bad")
    path = saved(page)
    assert not [
        cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row if cell[:1] in set("=+-@")
    ]
    corrected = reportgen.evaluate(frame, corrections=path, focus="=bad")
    assert (corrected.metrics["tp"][0], corrected.warnings) == (7, ())
