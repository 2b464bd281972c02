"""What doing no work would score, beside the featured system."""

from reportgen.compose.words import Words, cell, number
from reportgen.language.text import Text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.document import Table
from reportgen.model.findings import NoWorkScore
from reportgen.model.metrics import Metric
from reportgen.stats.metrics import ACCURACY

STRATEGIES = {"nothing": "why.nothing", "everything": "why.everything", "commonest": "why.commonest"}
_WINS = {"nothing": "why.rewards_nothing", "everything": "why.rewards_everything", "commonest": "why.rewards_commonest"}


_SCORES = {"nothing": "why.scores_nothing", "everything": "why.scores_everything", "commonest": "why.scores_commonest"}


def _most_accurate(analysis: Analysis) -> NoWorkScore:
    return max(analysis.no_work, key=lambda each: each.score.as_tested.of(ACCURACY) or 0)


def no_work_score(words: Words, analysis: Analysis) -> Text:
    best = _most_accurate(analysis)
    return words.say(_SCORES[best.name], value=words.value(best.score, ACCURACY))


def no_work_title(words: Words, analysis: Analysis) -> Text:
    best, own = _most_accurate(analysis), analysis.featured.score
    if (best.score.as_tested.of(ACCURACY) or 0) > (own.counts.accuracy if own.counts else own.of(ACCURACY) or 0):
        return words.say(_WINS[best.name], value=words.value(best.score, ACCURACY))
    return no_work_score(words, analysis)


def why_not_accuracy(words: Words, analysis: Analysis) -> Text:
    """A question that the audience will ask, with its answer."""
    answer = words.say("talk.answer_accuracy", finding=no_work_title(words, analysis))
    return spaced(words.say("talk.ask_accuracy"), answer)


def no_work_table(words: Words, analysis: Analysis, counted: list[str], shares: list[Metric]) -> Table:
    """With a focus class, accuracy is on that class's yes-or-no question, which is all that doing no work answers."""
    metrics = [name for name in dict.fromkeys([*shares, analysis.metric]) if name != ACCURACY]
    named = [(words.text(STRATEGIES[each.name]), each.score) for each in analysis.no_work]
    named.append((words.short(analysis.featured), analysis.featured.score))
    rows = []
    for name, score in named:
        accuracy = score.counts.accuracy if score.counts else score.right / score.count("n")
        counts = (cell(score.count(column)) for column in counted)
        values = (number(words.value(score, metric), strong=metric == analysis.metric) for metric in metrics)
        rows.append((cell(name), *counts, number(words.precise.figure(accuracy)), *values))
    return Table(words.header("column.strategy", *counted, ACCURACY, *metrics), tuple(rows), marked=(len(rows) - 1,))
