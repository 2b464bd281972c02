"""A whole kind in one file: guesses at a number, judged by how far off they are. It gets all that the others get."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import pdf_pages, record, squeezed, write

import reportgen
from reportgen.analyze.kind import ItemTable, Kind
from reportgen.cli import main
from reportgen.compose.kind_pages import Introduction, KindPages, Lesson, Method, TableColumns
from reportgen.language.messages import messages_in
from reportgen.language.text import as_text
from reportgen.model.categorical import categories, codes
from reportgen.model.document import Paragraph, Section
from reportgen.model.metrics import UNBOUNDED, Metric
from reportgen.model.runs import Run
from reportgen.model.scoring import Scoring
from reportgen.model.tasks import TASKS, Task
from reportgen.score.dates import run_per_date
from reportgen.score.items import identify
from reportgen.score.outcome_rows import outcomes_of
from reportgen.stats.sums import Statistics

OFF_BY = Metric(
    "off_by",
    lambda sums: sums.ratio(sums.distance, sums.items),
    lower_is_better=True,
    range=UNBOUNDED,
    display="number",
)
MESSAGES = {
    "metric.off_by": "distance",
    "ask.off_by": "How far off a guess is",
    "term.off_by": "Distance",
    "meaning.off_by": "The mean distance from a guess to the truth.",
}


def judge(rows, systems, answers, settings):
    def run(rows, systems):
        item, ids = identify(rows, codes(rows["truth"]), categories(rows["truth"]), systems, answers)
        same = np.zeros(len(rows), int)
        numbers = {"guess": rows["answer"].astype(str).astype(float), "really": rows["truth"].astype(str).astype(float)}
        outcomes = outcomes_of(rows, item, ids, same, same, answers).assign(**numbers)
        return Run(tuple(systems), Scoring("guesses"), ("number",), None, outcomes, ids)

    return run_per_date(rows, systems, run)


class Guesses(Kind):
    pages = f"{__name__}:GuessPages"
    usual_metric = OFF_BY
    rates = (OFF_BY,)

    def statistics(self, rows):
        return Statistics({"distance": self.mistakes_in(rows)})

    def metrics(self, rows):
        return [OFF_BY]

    def mistakes_in(self, rows):
        return (rows["guess"] - rows["really"]).abs().to_numpy()

    def unanswered(self, rows):
        return rows.assign(guess=0.0)

    def describe(self, own):
        truth, answer = (own.rows[name].map("{:g}".format).to_numpy() for name in ("really", "guess"))
        return ItemTable(truth, answer, {"due": truth, "given": answer})


class GuessPages(KindPages):
    def introduction(self):
        return Introduction(
            "Guessing numbers", as_text("How near?"), as_text("Near is good."), as_text("Each is a jar.")
        )

    def columns(self):
        return TableColumns(shown_sides=("truth", "answer"))

    def mistakes_title(self, standing):
        return as_text("Where it is off")

    def lesson(self):
        return Lesson(Section("reading", "", as_text("Distance"), (Paragraph(as_text(self.words.meaning())),)), [])

    def method(self):
        return Method([])


GUESSES = Task(judge, Guesses, answer_numbers=("guess",), truth_numbers=("really",))


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(TASKS, "guesses", f"{__name__}:GUESSES")
    for key, message in MESSAGES.items():
        monkeypatch.setitem(messages_in("en"), key, message)


def guesses(**off_by):
    """Each system is off by that much on every other item, and by twice as much for children."""
    truth, is_child = np.arange(100, 220), np.arange(120) % 3 == 0
    items = {"id": [f"jar{each}" for each in truth], "truth": truth, "age": np.where(is_child, "child", "adult")}
    return pd.concat(
        pd.DataFrame({**items, "model": model, "prediction": truth + off * (truth % 2) * (1 + is_child)})
        for model, off in off_by.items()
    )


def test_it_gets_every_format():
    result = reportgen.build(
        guesses(aster=3, birch=9), task="guesses", formats="all", out="out", slice="age", lang="en"
    )
    assert (result.recommended, result.metrics["off_by"].tolist()) == ("aster", [2, 6])
    assert result.metrics.loc[0, "off_by_low"] < 2 < result.metrics.loc[0, "off_by_high"]
    written = {path.name for path in Path("out").iterdir()}
    assert written >= {"report.pdf", "slides.pdf", "slides.pptx", "report.html", "items.html", "summary.md"}
    assert written >= {"metrics.csv", "metrics.xlsx", "review.xlsx", "results.json"}
    assert all(
        squeezed("How far off a guess is") in "".join(pdf_pages(f"out/{name}.pdf")) for name in ("report", "slides")
    )
    assert json.loads(Path("out/results.json").read_bytes())["metric"] == "off_by"
    assert result.review.loc[0, ["id", "truth", "aster", "birch"]].tolist() == ["jar101", "101", "104", "110"]


@pytest.mark.parametrize(
    ("gate", "status"),
    [
        ("--fail-if-worse-than=aster", 3),
        ("--fail-if-worse-than=birch", 0),
        ("--fail-under=off_by=1.5", 3),
        ("--fail-under=off_by=2.5", 0),
    ],
)
def test_it_gets_the_gates(gate, status):
    write("r.csv", guesses(aster=3, birch=9).to_csv(index=False))
    assert main(["metrics", "r.csv", "--task", "guesses", gate]) == status


def test_it_gets_the_history():
    record(guesses(aster=3, birch=9), "2026-01-05", task="guesses", lang="en")
    later = record(guesses(aster=6), "2026-02-05", task="guesses", lang="en", fail_on_regression=True)
    assert later.metrics.set_index("model")["off_by"].to_dict() == {"aster": 4, "birch": 6}
    [move] = later.trend.changes[0].moves
    assert (move.then, move.now, move.outcome, len(later.failed_gates)) == (2, 4, "worse", 1)
