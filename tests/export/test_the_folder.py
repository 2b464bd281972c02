"""A build replaces only what reportgen wrote, and leaves no item text in a folder that is meant to be shared."""

from pathlib import Path

import pytest
from support import snapshot, table, write

import reportgen
from reportgen.export.ownership import LEDGER

ITEMS = table(3, 2, 1, 9).assign(text=lambda rows: "private " + rows["id"])


def build(formats="md", **options):
    return reportgen.build(ITEMS, out="out", formats=formats, **options)


def refused(formats="md", **options):
    before = snapshot("out")
    with pytest.raises(reportgen.InputError) as caught:
        build(formats, **options)
    assert snapshot("out") == before
    return str(caught.value)


@pytest.mark.parametrize("name", ["results.json", "metrics.csv", "summary.md", "metrics.xlsx", "items.html"])
@pytest.mark.parametrize("beside_a_report", [False, True])
def test_a_file_of_the_users_is_not_replaced(name, beside_a_report):
    if beside_a_report:
        build()
    write(f"out/{name}", '{"my": "own work"}')
    assert name in refused("md,xlsx,items")


def test_a_report_replaces_its_own_files_whichever_build_wrote_them():
    for formats, title in (("md,xlsx", "First"), ("items", "Second"), ("md,xlsx,items", "Third")):
        build(formats, title=title)
    assert "Third" in Path("out/summary.md").read_text()


def test_a_report_of_version_1_is_replaced_apart_from_its_workbook():
    build("md,review")
    Path("out", LEDGER).unlink()
    assert "summary.md" in refused()
    write("out/results.json", '{"format": "reportgen-results", "format_version": 1}')
    build("md,review", title="Again")
    assert "Again" in Path("out/summary.md").read_text() and Path("out/review-2.xlsx").exists()


def test_no_earlier_file_with_item_text_stays_in_a_folder_to_share():
    build("md,items,review,html")
    told = refused(item_text=False)
    assert all(name in told for name in ("items.html", "review.xlsx", "report.html")) and "summary.md" not in told


def test_earlier_files_without_item_text_may_stay():
    build("html", item_text=False)
    build("md", item_text=False)
    assert not any(b"private" in data for data in snapshot("out").values())
