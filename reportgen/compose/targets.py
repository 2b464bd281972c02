"""A target is judged on all of a system's items, with those that it lacks as mistakes. A page has one figure for it."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.compose.words import Words
from reportgen.model.score import Score
from reportgen.model.targets import Attainment
from reportgen.stats.metrics import PRECISION, RECALL

_LACKS = {PRECISION: "target.lacks_precision", RECALL: "target.lacks_recall"}


def as_ranked(found: Attainment, score: Score) -> Attainment:
    """With the figure that the tables have."""
    metric = found.target.metric
    return replace(found, value=score.of(metric)) if score.has(metric) and not metric.label else found


def how_judged(words: Words, found: Attainment, score: Score) -> str:
    """Empty unless the figure that is shown lies on the other side of the target."""
    if as_ranked(found, score).is_met == found.is_met:
        return ""
    return words.text("target.charged" if found.absent else "target.on_all", n=found.absent)


def shortfalls(words: Words, missed: Sequence[Attainment], score: Score) -> str:
    told = []
    for each in missed:
        how, metric = how_judged(words, each, score), each.target.metric
        key = "target.lacks_as_judged" if how else _LACKS.get(metric, "target.lacks")
        told.append(words.text(key, figure=metric, value=as_ranked(each, score), bound=each.target, how=how))
    return words.text("target.between").join(told)
