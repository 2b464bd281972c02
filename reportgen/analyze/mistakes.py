"""Real mistakes to show, chosen by rule so that nobody can have picked the flattering ones."""

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.systems import SystemRows, shared_items
from reportgen.errors import clip
from reportgen.model.findings import Example, Mistakes
from reportgen.model.runs import POSITIONAL, TEXT, Run

_EXAMPLES, _LINES, _WORDS = 5, 3, 8


def mistakes(ranking: Ranking, examined: int, rules: Rules, item_text: bool) -> tuple[Mistakes, ...]:
    own = ranking.systems[examined]
    rows, run = own.rows, rules.run
    if not len(own.items):
        return ()
    found = [
        sample(kind, rows[made], own, run, item_text, None if possible is None else rows[possible])
        for kind, (made, possible) in rules.mistake_masks(rows).items()
    ]
    top = ranking.systems[:2]
    if len(top) == 2 and len(items := shared_items(top)):
        # Each is shown with the answers of the system that got it wrong.
        for kind, mask in rules.duel_masks(top[0].on(items), top[1].on(items)).items():
            loser = top[1] if kind == "only_first" else top[0]
            found.append(sample(kind, loser.on(items)[mask], loser, run, item_text))
    everyone = [ranking.systems[i] for i in ranking.contenders]
    if len(everyone) > 1 and own in everyone and rules.can_doubt_truth and len(items := shared_items(everyone)):
        anyone_right = np.logical_or.reduce([rules.is_right(each.on(items)) for each in everyone])
        found.append(sample("all_wrong", own.on(items)[~anyone_right], own, run, item_text))
    return tuple(each for each in found if each.total)


def sample(
    kind: str, rows: pd.DataFrame, own: SystemRows, run: Run, item_text: bool, chances: pd.DataFrame | None = None
) -> Mistakes:
    """Evenly spaced in the order of the ids. `chances` are the rows where this mistake could have been made."""
    if not item_text or rows.empty:
        return Mistakes(kind, own.system, len(rows), ())
    aligned = None if own.system.recorded or own.system.date < run.date else run.aligned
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
        line = aligned(own.system, ids[at]) if aligned else ()
        name = "#" + ids[at].partition(":")[2] if ids[at].startswith(POSITIONAL) else ids[at]
        examples.append(Example(name, truth, answer, texts, line))
    return Mistakes(kind, own.system, len(rows), tuple(examples), _commonest_words(rows, chances))


def _commonest_words(rows: pd.DataFrame, chances: pd.DataFrame | None) -> tuple[tuple[str, int, int], ...]:
    if chances is None or "word" not in rows:
        return ()
    times, possible = (each["word"].value_counts() for each in (rows, chances))
    commonest = sorted(times[times > 0].items(), key=lambda pair: (-pair[1], pair[0]))[:_WORDS]
    return tuple((word, int(count), int(possible[word])) for word, count in commonest if word)
