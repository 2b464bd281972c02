"""Real mistakes to show, chosen by rule so that nobody can have picked the flattering ones."""

from typing import Literal

import numpy as np
import pandas as pd

from reportgen.analyze.contrasts import is_right
from reportgen.analyze.metrics import Question
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.scores import Entry, shared_items
from reportgen.errors import clip
from reportgen.model.analysis import Example, Mistakes
from reportgen.model.runs import POSITIONAL, TEXT, Run

Kind = Literal["false_alarm", "missed", "wrong", "all_wrong", "fixed", "broke"]
_EXAMPLES, _LINES, _WORDS = 5, 3, 8
_REPAIR_SHARE, _FEWEST_REPAIRS = 1 / 3, 2


def mistakes(run: Run, ranking: Ranking, examined: int, question: Question, item_text: bool) -> tuple[Mistakes, ...]:
    entry = ranking.entries[examined]
    rows = entry.rows
    if not len(entry.items):
        return ()
    wrong = ~is_right(rows, question)
    if question.focus is None:
        found = [sample("wrong", rows[wrong], entry, run, item_text)]
    else:
        real, flagged = rows["truth"] == question.focus, rows["answer"] == question.focus
        found = [
            sample("false_alarm", rows[~real & flagged], entry, run, item_text, rows[~real]),
            sample("missed", rows[real & ~flagged], entry, run, item_text, rows[real]),
        ]
    everyone = [ranking.entries[i] for i in ranking.contenders]
    if len(everyone) > 1 and entry in everyone and question.classes and len(items := shared_items(everyone)):
        anyone_right = np.logical_or.reduce([is_right(each.on(items), question) for each in everyone])
        found.append(sample("all_wrong", entry.on(items)[~anyone_right], entry, run, item_text))
    return tuple(each for each in found if each.total)


def sample(
    kind: Kind, rows: pd.DataFrame, entry: Entry, run: Run, item_text: bool, chances: pd.DataFrame | None = None
) -> Mistakes:
    """Evenly spaced in the order of the ids. `chances` are the rows where this mistake could have been made."""
    if not item_text or rows.empty:
        return Mistakes(kind, len(rows), ())
    aligned = None if entry.system.recorded or entry.system.date < run.date else run.aligned
    ids = run.ids[rows["item"].to_numpy()]
    if aligned and "utterance" in rows:
        ids = pd.Index(rows["utterance"]).astype("str")
    order = np.arange(len(ids)) if ids[0].startswith(POSITIONAL) else ids.argsort()
    order = order[~ids[order].duplicated()]
    count = min(_LINES if aligned else _EXAMPLES, len(order))
    examples = []
    for at in order[((np.arange(count) + 0.5) * len(order) / count).astype(int)]:
        row, labels = rows.iloc[at], (*run.classes, "")
        texts = {name.removeprefix(TEXT): clip(row[name], 300) for name in rows if name.startswith(TEXT)}
        truth, answer = (labels[int(row[name])] if run.classes else "" for name in ("truth", "answer"))
        line = aligned(entry.system, ids[at]) if aligned else ()
        name = "#" + ids[at].partition(":")[2] if ids[at].startswith(POSITIONAL) else ids[at]
        examples.append(Example(name, truth, answer, texts, line))
    return Mistakes(kind, len(rows), tuple(examples), _commonest_words(rows, chances))


def _commonest_words(rows: pd.DataFrame, chances: pd.DataFrame | None) -> tuple[tuple[str, int, int], ...]:
    if chances is None or "word" not in rows:
        return ()
    times, possible = (each["word"].value_counts() for each in (rows, chances))
    commonest = sorted(times[times > 0].items(), key=lambda pair: (-pair[1], pair[0]))[:_WORDS]
    return tuple((word, int(count), int(possible[word])) for word, count in commonest if word)


def repairer(run: Run, ranking: Ranking, question: Question) -> int | None:
    """Among the systems that write the script for a large share of the errors, the one that looks best otherwise."""
    if not run.detects_errors:
        return None

    def repairs_often(i: int) -> bool:
        counts = ranking.standings[i].score.counts
        return counts is not None and counts.fn >= max(_FEWEST_REPAIRS, _REPAIR_SHARE * counts.real)

    def looks(i: int) -> float:
        values = ranking.standings[i].score.values
        return values.get(question.error_rate or "recall") or 0

    return min(filter(repairs_often, ranking.contenders), key=looks, default=None)
