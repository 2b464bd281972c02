"""Real items to show, chosen by rule so that nobody can have picked the flattering ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows, has_text, shared_items
from reportgen.errors import clip
from reportgen.model.categorical import Array
from reportgen.model.findings import Example, HeadToHead, Sample
from reportgen.model.runs import BY_POSITION, OUTCOMES, POSITIONAL, TEXT, AlignedWord

_EXAMPLES, _LINES = 5, 10  # of whole sentences, the pages take the easiest to follow
_FEWEST_TO_DOUBT, _MOST_IN_DOUBT = 3, 0.1


def samples(examined: Entry, ranking: Ranking, pair: HeadToHead | None) -> tuple[Sample, ...]:
    """The examined system's mistakes of each kind, and the items on which the pair differ or all systems fail."""
    if not len(examined.ranked.items):
        return ()
    disagreements = _disagreements(pair, ranking) if pair and not pair.second.set_aside else ()
    found = (*_own_mistakes(examined.ranked, ranking), *disagreements, _doubtful(examined.whole, ranking))
    return tuple(each for each in found if each.total)


def _own_mistakes(own: SystemRows, ranking: Ranking) -> Iterator[Sample]:
    scorer = ranking.scorer
    for kind, (mistakes, _) in scorer.kind.mistakes(own.rows).items():
        yield sample(kind, own.rows[mistakes > 0], own, scorer, scorer.settings.item_text)


def _disagreements(pair: HeadToHead, ranking: Ranking) -> Iterator[Sample]:
    """The items that only one of the two gets right, each with the answers of the other."""
    scorer = ranking.scorer
    if not scorer.kind.compares_items or scorer.kind.has_degrees:
        return
    first, second = (ranking.entry_of(each).ranked for each in (pair.first, pair.second))
    if len(items := shared_items([first, second])):
        one, other = (scorer.kind.is_right(each.on(items)) for each in (first, second))
        yield sample("only_first", second.on(items)[one & ~other], second, scorer, scorer.settings.item_text)
        yield sample("only_second", first.on(items)[other & ~one], first, scorer, scorer.settings.item_text)


def _doubtful(own: SystemRows, ranking: Ranking) -> Sample:
    _, is_doubtful = wrong_and_doubtful(ranking)
    rows = own.rows[is_doubtful[own.items] & (own.repeats == 1)]
    return sample("doubtful", rows, own, ranking.scorer, ranking.scorer.settings.item_text)


def sample(
    kind: str, rows: pd.DataFrame, own: SystemRows, scorer: Scorer, with_examples: bool, most: int = 0
) -> Sample:
    """A few of these rows, evenly spaced through their ids."""
    if not with_examples or rows.empty:
        return Sample(kind, own.system, len(rows), ())
    run = scorer.run
    aligned = run.aligned if has_text(own.system, run) else None
    in_sentences = "sentence" in rows and "word" in rows and not own.system.recorded
    ids = pd.Index(rows["sentence"]).astype("str") if in_sentences else run.ids[rows["item"].to_numpy()]
    chosen = _evenly_spaced(ids, most or (_LINES if aligned or in_sentences else _EXAMPLES))
    sides = _truths_and_answers(replace(own, rows=rows.iloc[chosen]), scorer)
    examples = []
    for at, (truth, answer) in zip(chosen, sides, strict=True):
        line: tuple[AlignedWord, ...] = ()
        if aligned:
            line = aligned(own.system, ids[at])
        elif in_sentences and run.focus is not None:
            line = _sentence(own.rows[own.rows["sentence"] == ids[at]])
        row = rows.iloc[at]
        texts = {name.removeprefix(TEXT): clip(row[name], 300) for name in row.index if name.startswith(TEXT)}
        word = row.get("word", "") if line else ""
        example = Example(shown_id(ids[at]), truth, answer, texts, line, word, row.get("link", ""))
        examples.append(scorer.kind.narrowed(example, row, kind))
    return Sample(kind, own.system, len(rows), tuple(examples))


def _evenly_spaced(ids: pd.Index, most: int) -> Array:
    """The positions of a few different ids, spread over their sorted order."""
    order = np.arange(len(ids)) if BY_POSITION.match(ids[0]) else ids.argsort()
    order = order[~ids[order].duplicated()]
    count = min(most, len(order))
    return np.asarray(order[((np.arange(count) + 0.5) * len(order) / count).astype(int)])


def _truths_and_answers(own: SystemRows, scorer: Scorer) -> list[tuple[str, str]]:
    if not scorer.run.classes:  # a transcript is shown by its line
        return [("", "")] * len(own.rows)
    table = scorer.kind.describe(own)
    return list(zip([""] * len(own.rows) if table.truth is None else table.truth, table.answer, strict=True))


def shown_id(item: str) -> str:
    """An id as the user knows it: "#7" for the seventh item of an input without ids."""
    return "#" + item.partition(":")[2] if BY_POSITION.match(item) else item


def shown_groups(rows: pd.DataFrame) -> Array:
    """Each row's group, or "" where it is only known by a position."""
    groups = rows["group"].astype("str")
    return np.asarray(groups.where(~groups.str.startswith(POSITIONAL), ""))


def repeats_a_word(rows: pd.DataFrame, name: str) -> bool:
    """Whether a column of text only holds the word, or what was heard for it."""
    texts = rows[name].to_numpy(object)
    return any(other in rows and (texts == rows[other].to_numpy(object)).all() for other in ("word", "heard"))


def _sentence(rows: pd.DataFrame) -> tuple[AlignedWord, ...]:
    """One sentence of a table of words, with each word's outcome."""
    rows = rows.sort_values("position")
    heard = rows["heard"] if "heard" in rows else [None] * len(rows)
    return tuple(
        AlignedWord(word, "", written, OUTCOMES[truth == 0, answer == 0])
        for word, written, truth, answer in zip(rows["word"], heard, rows["truth"], rows["answer"], strict=True)
    )


def wrong_and_doubtful(ranking: Ranking) -> tuple[Array, Array]:
    """For each item: how many systems get it wrong, and whether its label is doubtful."""
    size = len(ranking.scorer.run.ids)
    systems = [each.whole for each in ranking.entries if len(each.whole.items)]
    wrong = np.zeros(size, int)
    for own in systems:
        wrong[own.items] += ~ranking.scorer.kind.is_right(own.rows)
    return wrong, _in_doubt(systems, wrong, ranking.scorer)


def _in_doubt(systems: Sequence[SystemRows], wrong: Array, scorer: Scorer) -> Array:
    """Where every system gives the same other answer, and three different models are among them.

    Hard items look the same, so none is in doubt at a threshold that was not tuned, or where a tenth of its class is.
    """
    size, unanswered = len(wrong), len(scorer.run.classes)
    is_untuned = scorer.run.scoring.threshold is not None and scorer.settings.common_threshold != "best"
    if not scorer.kind.can_doubt_truth or is_untuned:
        return np.zeros(size, bool)
    truth, lowest, highest = np.zeros(size, int), np.full(size, unanswered), np.zeros(size, int)
    has_item = defaultdict[str, Array](lambda: np.zeros(size, bool))
    for own in systems:
        has_item[own.system.model][own.items] = True
        truth[own.items], answer = own.rows["truth"].to_numpy(), own.rows["answer"].to_numpy()
        lowest[own.items] = np.minimum(lowest[own.items], answer)
        highest[own.items] = np.maximum(highest[own.items], answer)
    models = sum(has_item.values(), np.zeros(size, int))
    disputed = (models >= _FEWEST_TO_DOUBT) & (wrong > 0) & (lowest == highest) & (highest < unanswered)
    is_rare = np.bincount(truth, disputed) < _MOST_IN_DOUBT * np.bincount(truth, models > 0)
    return np.asarray(disputed & is_rare[truth])
