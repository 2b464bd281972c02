"""What is new since the last run, in sentences."""

from reportgen.compose.kind_pages import KindPages, pair_of
from reportgen.compose.moves import in_figures, main_moves
from reportgen.compose.trials import new_thing, rewording, trial_heading
from reportgen.compose.words import Words, some_of
from reportgen.language.text import Text, spaced
from reportgen.model.gates import FAILED
from reportgen.model.news import Cause, News
from reportgen.model.trend import Change

MOST_TRIALS, _MOST_SETS = 3, 3
_REVISED: dict[str, tuple[Cause, str]] = {
    "corrected": ("labels", "news.corrected"),
    "reverted": ("labels", "news.reverted"),
    "rewritten": ("items", "news.rewritten"),
    "reweighted": ("items", "news.reweighted"),
    "added": ("items", "news.added"),
    "removed": ("items", "news.removed"),
}
_MOVED = {"better": "changes.moved_better", "worse": "changes.moved_worse", "shifted": "changes.moved_shifted"}
_APART = {"test_set": "finding.break_test_set", "scoring": "finding.break_scoring"}


def what_is_new(pages: KindPages) -> Text:
    """One sentence. It is empty where nothing is."""
    words, news, trend = pages.words, pages.analysis.news, pages.analysis.trend
    if news is None:
        return ()
    if news.is_apart:
        return words.say(_APART[news.is_apart])
    things = [new_thing(words, each) for each in news.trials]
    if len(things) > MOST_TRIALS:
        things = [words.text("news.several", n=len(news.contrasts))]
    things += [*dict.fromkeys(rewording(words, each) for each, _ in trend.rewordings)][:MOST_TRIALS] if trend else []
    things += (change for of_cause in changes_to_the_test(pages, news).values() for change in of_cause)
    return words.say("news.since", date=words.language.date(news.since), things=", ".join(things)) if things else ()


def changes_to_the_test(pages: KindPages, news: News) -> dict[Cause, list[str]]:
    words, base_rate = pages.words, pages.analysis.base_rate
    told: dict[Cause, list[str]] = {"labels": [], "items": [], "settings": []}
    for name, count in news.revised.items():
        cause, key = _REVISED[name]
        told[cause].append(words.text(key, n=count))
    for key, names in (("news.sets_added", news.sets_added), ("news.sets_gone", news.sets_gone)):
        if names:
            sets = some_of([f"“{words.slice_value(name)}”" for name in names], _MOST_SETS)
            told["items"].append(words.text(key, n=len(names), sets=sets))
    if news.has_another_base_rate:
        key = "news.base_rate" if base_rate else "news.no_base_rate"
        told["settings"].append(words.text(key, rate=f"{100 * (base_rate or 0):g}%"))
    return told


def other_news(pages: KindPages) -> list[Text]:
    """What page 1's pair and its gates do not tell: a fall first, then each new thing, and then any gain."""
    words, analysis, pair = pages.words, pages.analysis, pages.analysis.findings.head_to_head
    failed = {each.label for each in analysis.gates if each.status == FAILED}
    told = failed | ({pair.first.system.label} if pair and pair.moves else set())
    changes = [each for each in analysis.trend.moved if each.system.system.label not in told] if analysis.trend else []
    shown = [] if analysis.failures else [standing for standing, _ in pair_of(pages)]  # a gate takes the headline
    trials = [each for each in analysis.news.trials if each.contrasts[0].new not in shown] if analysis.news else []
    return [
        *(moved(words, each) for each in changes if each.is_a_fall),
        *(words.say("news.sentence", text=trial_heading(words, each)) for each in trials),
        *(moved(words, each) for each in changes if not each.is_a_fall),
    ]


def moved(words: Words, change: Change) -> Text:
    date, moves = words.language.date(change.before.system.date), in_figures(words, main_moves(change.moves))
    told = words.say(_MOVED[change.news], system=change.system, date=date, moves=moves)
    return spaced(told, words.say("changes.on_shared", n=change.comparison.shared) if change.on_other_items else ())
