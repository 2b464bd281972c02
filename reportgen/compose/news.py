"""What changed since last time, in sentences."""

from reportgen.compose.words import Words, some_of
from reportgen.language.text import Text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.gates import FAILED
from reportgen.model.ranking import Standing
from reportgen.model.trend import Change, Headline, TestSetChange, Trend

_MOST_LISTED = 6
_HEADLINES = {
    "both": "changes.title_both",
    "better": "changes.title_better",
    "worse": "changes.title_worse",
    "shifted": "changes.title_shifted",
    "break": "changes.title_break",
    "new_better": "changes.title_new_better",
    "new_worse": "changes.title_new_worse",
    "still": "changes.title_still",
    "new": "changes.title_new",
}
_MOVED = {"better": "changes.moved_better", "worse": "changes.moved_worse", "shifted": "changes.moved_shifted"}
_BREAK_TODAY = {"test_set": "finding.break_test_set", "scoring": "finding.break_scoring"}
_EARLIER_BREAK = {"test_set": "changes.break_test_set", "scoring": "changes.break_scoring"}


def trend_headline(words: Words, headline: Headline) -> Text:
    newcomer = words.name(headline.newcomer) if headline.newcomer else ""
    counts = {"better": headline.better, "worse": headline.worse, "n": headline.count}
    return words.say(_HEADLINES[headline.kind], system=newcomer, metric=words.metric(), **counts)


def main_news(words: Words, analysis: Analysis, brief: bool = True) -> list[Text]:
    """The most important first. In `brief`, a change in the ranking metric is given without the other metrics."""
    trend = analysis.trend
    if trend is None:
        return []
    moved = moved_news(words, trend, brief)
    news = [words.say(_BREAK_TODAY[cause]) for date, cause in trend.breaks[-1:] if date == analysis.date]
    news += moved[:1]
    if trend.test_set_change:
        news.append(_test_set_change(words, trend.test_set_change))
    if trend.new:
        news.append(_newcomer(words, trend.new[0], analysis))
    news += moved[1:]
    if trend.changes and not moved:
        news.append(words.say("changes.rerun_still", n=len(trend.changes)))
    return news


def moved_news(words: Words, trend: Trend, brief: bool = True) -> list[Text]:
    return [_moved(words, each, brief) for each in trend.moved[:_MOST_LISTED]]


def urgent_news(words: Words, analysis: Analysis) -> Text:
    """For page 1: a system that got worse or changed in character, or else a change to the test set."""
    trend = analysis.trend
    if trend is None:
        return ()
    told = {each.label for each in analysis.gates if each.status == FAILED}
    if moved := [each for each in trend.moved if each.news != "better" and each.system.system.label not in told]:
        return _moved(words, moved[0], brief=True)
    return _what_changed(words, trend.test_set_change) if trend.test_set_change else ()


def all_news(words: Words, analysis: Analysis, trend: Trend) -> tuple[Text, ...]:
    news = main_news(words, analysis, brief=False)
    if others := [words.short(each) for each in trend.new[1:]]:
        news.append(words.say("changes.also_new", n=len(others), systems=some_of(others, _MOST_LISTED)))
    for date, cause in trend.breaks[-3:]:
        if date != analysis.date:
            news.append(words.say(_EARLIER_BREAK[cause], date=words.language.date(date)))
    return tuple(news)


def _newcomer(words: Words, new: Standing, analysis: Analysis) -> Text:
    values = {"system": words.name(new), "metric": words.metric(), "value": words.value(new.score)}
    if new.set_aside:
        return words.say("changes.new_partial", **values)
    if analysis.targets:  # the order is then not by the score alone
        return words.say("changes.new_off_target" if new.missed_targets else "changes.new_on_target", **values)
    return words.say("changes.new", rank=new.rank, total=len(analysis.contenders), **values)


def _moved(words: Words, change: Change, brief: bool) -> Text:
    shown = change.real_moves[:1] if brief and change.news != "shifted" else change.real_moves
    moves = ", ".join(
        f"{words.metric(each.metric)} {' → '.join(words.figures([each.then, each.now], each.metric))}" for each in shown
    )
    date = words.language.date(change.before.system.date)
    told = words.say(_MOVED[change.news], system=change.system, date=date, moves=moves)
    return spaced(told, words.say("changes.on_shared", n=change.comparison.shared) if change.on_other_items else ())


def _what_changed(words: Words, change: TestSetChange) -> Text:
    counts = {
        "changes.relabelled": change.relabelled,
        "changes.rewritten": change.rewritten,
        "changes.added": change.added,
        "changes.removed": change.removed,
    }
    return words.say("changes.revised", changes=", ".join(words.text(key, n=n) for key, n in counts.items() if n))


def _test_set_change(words: Words, change: TestSetChange) -> Text:
    told = [_what_changed(words, change)]
    then, relabelled, kept = words.figures([change.then, change.with_new_truth, change.on_kept_items], words.ranked_by)
    leader = {"system": words.name(change.leader), "metric": words.metric()}
    if change.relabelled or change.rewritten:
        told.append(words.say("changes.effect_of_truth", before=then, after=relabelled, **leader))
    if change.removed:
        told.append(words.say("changes.effect_of_removal", before=relabelled, after=kept, **leader))
    if change.added:
        told.append(words.say("changes.effect_of_addition"))
    return spaced(*told)
