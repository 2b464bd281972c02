"""summary.md, and the same in a notebook."""

import pickle
from pathlib import Path

from markdown_it import MarkdownIt
from support import record, simulated, table, tables

import reportgen

NAMES = ["@team #12", "[x](https://a.example)", "a|b <img src=x>", "**`c`** :tada:", "www.a.example"]


def summary(source, **options):
    reportgen.build(source, out="out", formats="md", **options)
    return Path("out/summary.md").read_text("utf-8")


def test_it_stays_under_sixty_lines_with_everything_to_say():
    record(simulated(30, ("a", "b")), "2026-01-05")
    floors = [f"{name}=0.999" for name in ("f1", "recall", "precision", "accuracy", "mcc", "kappa")]
    text = summary(
        simulated(30, ("a", "c")), history="history", date="2026-02-05", fail_under=floors, conclusion="Ship."
    )
    assert len(text.splitlines()) < 60
    assert all(part in text for part in ("Gate failed", "kappa of", "Since last time", "| 1 "))


def test_names_become_neither_markup_nor_links_nor_mentions():
    text = summary(simulated(NAMES))
    html = MarkdownIt("commonmark").enable("table").render(text)
    assert not [
        part for part in ("<a ", "<img", "<code", "<strong", "@team", "#12", ":tada:", "www.a", "://") if part in html
    ]
    assert "a|b &lt;img src=x&gt;" in html


def test_a_notebook_shows_the_summary_and_the_repr_is_one_line():
    result = reportgen.evaluate(tables(a=(90, 10, 10, 890), b=(40, 60, 60, 840)))
    assert "Use a: 50 fewer false alarms" in result._repr_markdown_()
    assert repr(result) == "<reportgen result: 2 systems by f1; recommended: a>"


def test_a_result_can_be_pickled():
    result = pickle.loads(pickle.dumps(reportgen.evaluate(table(5, 9, 4, 80))))
    assert len(result.review) == 13
