"""Real mistakes to show, chosen by rule so that nobody can have picked the flattering ones."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.systems import SystemRows, has_text, shared_items
from reportgen.errors import clip
from reportgen.model.categorical import Array
from reportgen.model.findings import Example, Mistakes
from reportgen.model.runs import OUTCOMES, POSITIONAL, TEXT, AlignedWord, Run

_EXAMPLES, _LINES, _WORDS, _FEWEST_TO_DOUBT = 5, 3, 8, 3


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
    whole = ranking.whole[examined]
    doubtful = disagreement(ranking.whole, rules)[1][whole.items] & (whole.repeats == 1)
    found.append(sample("doubtful", whole.rows[doubtful], whole, run, item_text))
    return tuple(each for each in found if each.total)


def sample(
    kind: str, rows: pd.DataFrame, own: SystemRows, run: Run, item_text: bool, chances: pd.DataFrame | None = None
) -> Mistakes:
    """Evenly spaced in the order of the ids. `chances` are the rows where this mistake could have been made."""
    if not item_text or rows.empty:
        return Mistakes(kind, own.system, len(rows), ())
    aligned = run.aligned if has_text(own.system, run) else None
    in_sentences = "sentence" in rows and "word" in rows and not own.system.recorded
    ids = run.ids[rows["item"].to_numpy()]
    if in_sentences:
        ids = pd.Index(rows["sentence"]).astype("str")
    order = np.arange(len(ids)) if ids[0].startswith(POSITIONAL) else ids.argsort()
    order = order[~ids[order].duplicated()]
    count = min(_LINES if aligned or in_sentences else _EXAMPLES, len(order))
    examples = []
    for at in order[((np.arange(count) + 0.5) * len(order) / count).astype(int)]:
        row, labels = rows.iloc[at], (*run.classes, "")
        texts = {name.removeprefix(TEXT): clip(row[name], 300) for name in rows if name.startswith(TEXT)}
        truth, answer = (labels[int(row[name])] if run.classes else "" for name in ("truth", "answer"))
        line = aligned(own.system, ids[at]) if aligned else ()
        if in_sentences and not aligned and run.focus is not None:
            line = _sentence(own.rows[own.rows["sentence"] == ids[at]])
        examples.append(Example(shown_id(ids[at]), truth, answer, texts, line, row.get("word", "") if line else ""))
    return Mistakes(kind, own.system, len(rows), tuple(examples), _commonest_words(rows, chances))


def shown_id(item: str) -> str:
    return "#" + item.partition(":")[2] if item.startswith(POSITIONAL) else item


def _sentence(rows: pd.DataFrame) -> tuple[AlignedWord, ...]:
    """From a table of words."""
    rows = rows.sort_values("position")
    heard = rows["heard"] if "heard" in rows else rows["word"]
    outcomes = (OUTCOMES[truth == 0, answer == 0] for truth, answer in zip(rows["truth"], rows["answer"], strict=True))
    return tuple(AlignedWord(word, "", *rest) for word, *rest in zip(rows["word"], heard, outcomes, strict=True))


def disagreement(systems: Sequence[SystemRows], rules: Rules) -> tuple[Array, Array]:
    """Per item: how many systems get it wrong, and whether its label is doubtful.

    It is where three systems or more have the item, and all of them give one other answer.
    """
    size, classes = len(rules.run.ids), len(rules.run.classes)
    having, wrong = np.zeros(size, int), np.zeros(size, int)
    lowest, highest = np.full(size, classes), np.zeros(size, int)
    for own in (each for each in systems if len(each.items)):
        having[own.items] += 1
        wrong[own.items] += ~rules.is_right(own.rows)
        if rules.can_doubt_truth:
            answer = own.rows["answer"].to_numpy()
            lowest[own.items], highest[own.items] = (
                np.minimum(lowest[own.items], answer),
                np.maximum(highest[own.items], answer),
            )
    return wrong, (having >= _FEWEST_TO_DOUBT) & (wrong == having) & (lowest == highest) & (highest < classes)


def _commonest_words(rows: pd.DataFrame, chances: pd.DataFrame | None) -> tuple[tuple[str, int, int], ...]:
    if chances is None or "word" not in rows:
        return ()
    times, possible = (each["word"].value_counts() for each in (rows, chances))
    commonest = sorted(times[times > 0].items(), key=lambda pair: (-pair[1], pair[0]))[:_WORDS]
    return tuple((word, int(count), int(possible[word])) for word, count in commonest if word)
