"""report.html and a notebook's view in a real browser, and their links into items.html."""

import re
from pathlib import Path

import pytest
from every_kind import CASES, labelled
from playwright.sync_api import expect
from support import simulated, tables

import reportgen

PHONE = {"width": 390, "height": 800}
# What a phone would cover, push off its edge or break in two.
FAULTS = """() => {
  const faults = [];
  for (const each of document.querySelectorAll(".segment"))
    if (each.textContent.trim() && each.scrollWidth > each.clientWidth + 1) faults.push(`covered ${each.textContent}`);
  for (const each of document.querySelectorAll(".stacked td, .stack-bar > span"))
    if (each.getBoundingClientRect().right > innerWidth) faults.push(`off the screen ${each.textContent}`);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode())
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z0-9]{2,20}/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) faults.push(`broken ${word}`);
    }
  return document.documentElement.scrollWidth > innerWidth ? [...faults, "too wide"] : faults;
}"""


def report_of(page, source, **options):
    reportgen.build(source, out="out", formats="html,items", **options)
    page.goto(Path("out/report.html").resolve().as_uri())


def with_blanks(frame):
    return frame.assign(prediction=frame["prediction"].where(frame.index % 13 > 0, ""))


MATRICES = {
    "focus": (lambda: with_blanks(labelled(1, ("error", "ok")).query("prompt == 'plain'")), {}),
    "focus among classes": (lambda: simulated(1, classes=("a", "b", "c")), {"focus": "a"}),
    "classes": (lambda: with_blanks(simulated(2, classes=("billing", "log in", "a&b"))), {}),
    "many classes": (lambda: simulated(1, items=900, classes=[f"c{n}" for n in range(14)]), {}),
    **{
        name: (lambda name=name: CASES[name][0](1), CASES[name][1])
        for name in ("detection", "ratings", "multilabel", "sets")
    },
}


@pytest.mark.parametrize("kind", MATRICES)
def test_each_cell_of_a_matrix_opens_just_its_items(page, kind):
    make, options = MATRICES[kind]
    report_of(page, make(), **options)
    links = dict(page.locator("a.cell").evaluate_all("all => all.map(a => [a.href, a.firstChild.textContent])"))
    assert len(links) >= 4
    assert not page.locator(".reading .grid tbody td:not(:has(a))").count() or "classes" not in kind
    for address, count in list(links.items())[:: len(links) // 12 + 1]:
        page.goto(address)
        expect(page.locator("#count")).to_have_text(re.compile(rf"^{count} of"))


def test_a_slices_link_opens_the_mistakes_that_its_sentence_counts(page):
    frame = tables(a=(60, 200, 40, 1700))
    is_child = (frame["truth"] == "ok") & (frame["prediction"] == "error") | (frame.index % 3 == 0)
    report_of(page, frame.assign(age=is_child.map({True: "child", False: "adult"})), slice="age")
    assert "200 of its" in page.inner_text("section.mistakes")
    page.locator("a[href*='slice']").click()
    expect(page.locator("#count")).to_have_text(re.compile("^200 of"))
    page.get_by_role("link", name="Back to the report").click()
    expect(page.locator("section.summary")).to_be_visible()


@pytest.mark.parametrize(("kind", "lang"), [("focus", "en"), ("detection", "ko"), ("classes", "en"), ("ratings", "en")])
def test_the_report_fits_a_phone(page, kind, lang):
    make, options = CASES[kind]
    page.set_viewport_size(PHONE)
    report_of(page, make(1), lang=lang, **options)
    assert page.evaluate(FAULTS) == []


def test_a_notebook_gets_page_one_and_keeps_its_own_styles(page):
    result = reportgen.evaluate(tables(**{"<i>a</i>": (80, 30, 20, 870), "b": (40, 90, 60, 810)}))
    own = "<style>.output td { background: red }</style><p id='own' class='note caught'>the notebook's</p>"
    page.set_content(f"{own}<div class='output'>{result._repr_html_()}</div>")
    colour = "each => getComputedStyle(each).backgroundColor"
    assert page.locator("#own").evaluate(colour) == "rgba(0, 0, 0, 0)"
    assert page.locator(".segment.caught").first.evaluate(colour) != "rgba(0, 0, 0, 0)"
    assert "rgb(255, 0, 0)" not in [each.evaluate(colour) for each in page.locator("td").all()]
    assert "Use <i>a</i>" in page.inner_text(".headline")
