"""summary.md, and the same in a notebook."""

import pickle
import re
from pathlib import Path

import pandas as pd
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


def test_a_comment_opens_with_the_gate_then_each_difference_and_what_broke():
    frame = pd.DataFrame(
        {"suite": ["chat"] * 200 + ["code"] * 200, "question": [f"Say <b>{n}</b>" for n in range(400)]}
    )
    frame = frame.assign(main=1, new=[1] * 360 + [0] * 40)
    options = {"correct": ["main", "new"], "test_set": "suite", "fail_if_worse_than": "main", "formats": "md"}
    reportgen.build(frame, out="out", **options)
    comment = Path("out/summary.md").read_text("utf-8")
    assert comment.startswith("## Gate failed: new\n")
    assert "| code · Accuracy | 100.0% | 80.0% | <b>−20 points</b> |" in comment.replace("100%", "100.0%")
    folded = comment.partition("<details>")[2].partition("</details>")[0]
    assert folded.count("| code |") == 10
    assert "Say \\<b\\>3" in folded
    reportgen.build(frame, out="bare", item_text=False, **options)
    assert "Say" not in Path("bare/summary.md").read_text("utf-8")


def test_warnings_in_python_name_arguments():
    frame = pd.DataFrame({"truth": list("abab") * 8, "prediction": list("abaa") * 8, "second_try": list("bbab") * 8})
    for lang in ("en", "ko"):
        told = " ".join(reportgen.evaluate(frame, lang=lang).warnings)
        assert "prediction='second_try'" in told
        assert "--" not in told


def test_the_comment_shows_the_measure_or_the_repeats_that_failed_the_gate():
    main = pd.DataFrame({"id": [f"q{n:03}" for n in range(100)], "model": "main", "help": [3, 4] * 50, "toxicity": 0.1})
    new = main.assign(model="new", help=[2, 4] + [3, 4] * 49, toxicity=[0.1] * 50 + [0.5, 0.6] * 25)
    options = {"measure": ["help", "toxicity"], "lower_is_better": "toxicity"}
    listed = re.findall(r"\| q(\d+)", summary(pd.concat([main, new]), fail_if_worse_than="main", **options))
    assert len(listed) == 10
    assert min(map(int, listed)) >= 50
    good, poor = (90, 10, 10, 890), (40, 90, 60, 810)
    runs = [table(*good, "main", seed=1), table(*good, "new", seed=1), *(table(*poor, "new", seed=n) for n in (2, 3))]
    assert re.search(r"\| F1 · .*<b>−\d\d points", summary(pd.concat(runs), fail_if_worse_than="main"))
