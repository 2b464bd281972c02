"""The answer of a later run that changes nothing. Its headline is then the news: what was tried, or what fell."""

from reportgen.compose.answer import WordedAnswer, plain_answer
from reportgen.compose.counts import in_counts
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.moves import how_real, main_moves, which_way
from reportgen.compose.targets import shortfalls
from reportgen.compose.thresholds import threshold_to_use
from reportgen.compose.trials import new_thing, rewording
from reportgen.language.text import Text, without_full_stop
from reportgen.model.answer import BaselineHolds, Best, OnlyOne, Recommended, Rejected
from reportgen.model.findings import HeadToHead


def worded_answer(pages: KindPages) -> WordedAnswer:
    """Page 1, the talk, summary.md and the terminal all give this one."""
    told, pair = plain_answer(pages), pages.analysis.findings.head_to_head
    if pair is None or not pair.moves:
        return told
    return (
        _of_a_fall(pages, pair, told) if pair.first is pages.analysis.answer.subject else _of_a_trial(pages, pair, told)
    )


def _clause(pages: KindPages, pair: HeadToHead, rival: str = "") -> Text:
    """In counts where there are any, and with the loss first."""
    counts = in_counts(pages, pair.own, pair.other, rival, loss_first=True) if pair.counts_compare else ()
    return counts or pages.words.say("news.ways", ways=which_way(pages.words, main_moves(pair.moves)))


def _is_simply_best(pages: KindPages) -> bool:
    answer = pages.analysis.answer
    return isinstance(answer, Recommended) and isinstance(answer.ground, Best | BaselineHolds | OnlyOne)


def _of_a_fall(pages: KindPages, pair: HeadToHead, told: WordedAnswer) -> WordedAnswer:
    words = pages.words
    is_a_trade = pair.moves[0].outcome != "worse" and any(each.outcome == "better" for each in pair.moves)
    action = words.say("news.changed" if is_a_trade else "news.got_worse", system=pair.first)
    clause = _clause(pages, pair, words.text("news.before"))
    headline = words.say("answer.with_figures", action=without_full_stop(action), clause=clause)
    reasons = [words.say("did.sentence", clause=without_full_stop(told.action)), *told.reasons]
    if _is_simply_best(pages):
        reasons = [words.say("news.none_better") if pages.analysis.ranked[1:] else (), threshold_to_use(pages)]
    return WordedAnswer(action, (how_real(words, pair.moves), *reasons), words.say("decide.fails_gate"), headline)


def _of_a_trial(pages: KindPages, pair: HeadToHead, told: WordedAnswer) -> WordedAnswer:
    words, analysis, answer = pages.words, pages.analysis, pages.analysis.answer
    if isinstance(answer, Rejected) and not answer.for_now:
        return told
    trials = [each for each in analysis.news.trials if each.contrasts[0].new is pair.first] if analysis.news else []
    thing = new_thing(words, trials[0]) if trials else rewording(words, pair.first)
    clause = words.say("news.not_shown_to_help", thing=thing)
    if main_moves(pair.moves):
        clause = words.say("news.would_bring", thing=thing, clause=_clause(pages, pair))
    action = words.say("news.keep_in_use") if analysis.baseline_is_named else without_full_stop(told.action)
    why = words.say("answer.why_baseline", metric=words.plain_metric()) if _is_simply_best(pages) else told.reasons[0]
    reasons = [why, threshold_to_use(pages)]
    if isinstance(answer, Rejected):
        none_meets = without_full_stop(words.say("answer.off_target", n=len(analysis.targets)))
        met = [each.target for each in pair.second.targets if each.is_met]
        lost = [each for each in pair.first.missed_targets if each.target in met]
        would_lose = words.say("news.would_lose", lacks=shortfalls(words, lost, pair.own)) if lost else ()
        reasons = [would_lose, words.say("did.sentence", clause=none_meets)]
    headline = words.say("answer.with_figures", action=action, clause=clause)
    return WordedAnswer(told.action, (how_real(words, pair.moves), *reasons), told.decision, headline)
