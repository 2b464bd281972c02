"""Missed, caught and false alarms end to end: the confusion matrix laid flat, with recall and precision on it."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.compose.kind_pages import KindPages, pair_of
from reportgen.compose.pictures import Part, legend, stacks
from reportgen.compose.roles import is_a_change, role_of
from reportgen.compose.topics import Topic
from reportgen.compose.words import Words
from reportgen.language.text import as_text
from reportgen.model.answer import Tie
from reportgen.model.counts import Counts, ratio
from reportgen.model.document import Bracket, LargeBar, LargeBars, Stack
from reportgen.model.score import Score
from reportgen.stats.metrics import PRECISION, RECALL

_NARROWEST_SAVING = 16  # percent of the width, which its label needs


def outcome_parts(words: Words, counts: Counts) -> list[Part]:
    return [
        Part("missed", words.text("bars.missed"), counts.fn),
        Part("caught", words.text("bars.caught"), counts.tp),
        Part("false_alarm", words.text("bars.false_alarm"), counts.fp),
    ]


def bars_of_pair(pages: KindPages) -> LargeBars:
    """The systems of page 1. The headline's own has any brackets, and stands below the one that it would replace."""
    words, analysis, pair = pages.words, pages.analysis, pair_of(pages)
    parts, found = [pages.bar(score) for _, score in pair], analysis.findings.head_to_head
    own, *others = (
        LargeBar(as_text(role_of(words, analysis, each)), words.short(each), stack, each is analysis.chosen)
        for (each, _), stack in zip(pair, stacks(parts), strict=True)
    )
    if pages.has_outcomes:
        own = _with_brackets(words, own, pair[0][1])
        if others and isinstance(analysis.answer, Tie) and analysis.answer.ends:
            others = [_with_brackets(words, others[0], pair[1][1])]
    if not others:
        return LargeBars(legend(parts[0]), (replace(own, role=(), name=""),))
    if found and found.counts_compare:
        own = replace(own, saved=_saved(words, own.stack, others[0].stack))
    return LargeBars(legend(parts[0]), (*others, own) if is_a_change(analysis) else (own, *others))


def outcome_picture(pages: KindPages) -> Topic:
    words, pair, found = pages.words, pair_of(pages), pages.analysis.findings.head_to_head
    key = "bars.title_one" if not found else "bars.title_same" if found.counts_compare else "bars.title_two"
    if pair[0][1].on_test and pair[0][1].counts:
        key = "bars.title_real_use"
    return Topic(words.say(key, n=pair[0][1].expected_counts.n), (bars_of_pair(pages),))


def one_outcome_bar(words: Words, parts: Sequence[Part]) -> LargeBars:
    """For the lesson."""
    return LargeBars(legend(parts), (_with_brackets(words, LargeBar((), "", stacks([parts])[0])),))


def _with_brackets(words: Words, bar: LargeBar, score: Score | None = None) -> LargeBar:
    """Counts of real use are rounded, so there the shares are the score's own."""
    missed, caught, alarms = bar.stack.segments
    real, flagged = missed.count + caught.count, caught.count + alarms.count
    recall, precision = ratio(caught.count, real), ratio(caught.count, flagged)
    if score and score.on_test and score.counts:
        recall, precision = score.of(RECALL), score.of(PRECISION)
    of_real = words.say("bars.recall", real=real, tp=caught.count, value=words.figure(recall))
    of_flags = words.say("bars.precision", flagged=flagged, tp=caught.count, value=words.figure(precision))
    return replace(
        bar,
        above=Bracket(bar.stack.indent, missed.percent + caught.percent, of_real) if real else None,
        below=Bracket(bar.stack.indent + missed.percent, caught.percent + alarms.percent, of_flags)
        if flagged
        else None,
    )


def _saved(words: Words, own: Stack, other: Stack) -> Bracket | None:
    """Both bars are of the same items, so one is shorter by just the mistakes that it spares."""
    if own.after or other.end - own.end < _NARROWEST_SAVING:
        return None
    count, other_count = (sum(each.count for each in stack.segments) for stack in (own, other))
    return Bracket(own.end, other.end - own.end, words.say("bars.fewer", n=other_count - count))


def right_and_wrong(words: Words, score: Score) -> list[Part]:
    wrong = score.count("n") - score.right
    return [Part("missed", words.text("bars.wrong"), wrong), Part("caught", words.text("bars.right"), score.right)]
