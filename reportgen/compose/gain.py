"""What a recommended system gains, as the clause that follows the action in the headline."""

from reportgen.compose.counts import harms_added, in_counts
from reportgen.compose.kind_pages import KindPages, priced_by
from reportgen.language.text import Text
from reportgen.model.answer import Cheaper, Recommended
from reportgen.model.findings import HeadToHead
from reportgen.model.metrics import COST
from reportgen.model.ranking import Standing


def _own_pair(pages: KindPages, answer: Recommended) -> HeadToHead | None:
    """None where page 1 is about another system, which failed a gate."""
    found = pages.analysis.findings.head_to_head
    return found if found and found.first is answer.subject else None


def is_about_the_price(pages: KindPages, answer: Recommended) -> bool:
    """Not where the dearer rival is a third system, beside the one in use."""
    found = _own_pair(pages, answer)
    return isinstance(answer.ground, Cheaper) and (found is None or found.second is answer.ground.rival)


def saving(pages: KindPages, subject: Standing, ground: Cheaper) -> Text:
    own, rivals = pages.words.prices([each.score.of(ground.of) for each in (subject, ground.rival)], ground.of)
    key = "answer.gain_cost" if ground.of == COST else "answer.gain_time"
    return pages.words.say(key, own=own, rivals=rivals, rows=priced_by(pages))


def gain_in_counts(pages: KindPages, answer: Recommended) -> Text:
    """Empty unless the counts are the reason for the answer, and show it."""
    found = _own_pair(pages, answer)
    if found is None or not found.counts_compare or is_about_the_price(pages, answer):
        return ()
    is_better = found.comparison.verdict == "better" and pages.analysis.metric.rests_on == "answers"
    shows_a_gain = any(count < 0 for count in harms_added(pages, found.own, found.other).values())
    if not shows_a_gain or not (is_better or found.second.out_by_targets):
        return ()
    rival = "" if answer.action == "switch" else pages.words.name(found.second)
    return in_counts(pages, found.own, found.other, rival)


def tells_a_loss(pages: KindPages, counts: Text) -> bool:
    found = pages.analysis.findings.head_to_head
    return bool(counts and found and max(harms_added(pages, found.own, found.other).values()) > 0)


def gain_in_figures(pages: KindPages, answer: Recommended) -> Text:
    words, found, ground = pages.words, _own_pair(pages, answer), answer.ground
    if isinstance(ground, Cheaper) and is_about_the_price(pages, answer):
        return saving(pages, answer.subject, ground)
    if found is None or found.comparison.verdict != "better":
        return ()
    if found.items and found.items.better > found.items.worse and not pages.sets:
        return words.say("answer.gain_items", better=found.items.better, worse=found.items.worse, rival=found.second)
    own, rivals = words.figures([each.of(words.ranked_by) for each in (found.own, found.other)], words.ranked_by)
    return words.say("answer.gain_metric", metric=words.plain_metric(), own=own, rivals=rivals, rival=found.second)
