"""The headline of page 1 and of slide 2: a gate that did not pass, or the author's conclusion, or else the answer."""

from reportgen.compose.answer import WordedAnswer
from reportgen.compose.caveats import all_cautions
from reportgen.compose.counts import harms_added, in_counts
from reportgen.compose.gates import gate_writer
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.later_answer import worded_answer
from reportgen.compose.thresholds import threshold_to_use
from reportgen.language.text import Text, as_text, spaced, without_full_stop
from reportgen.model.answer import FailsGate, Rejected
from reportgen.model.document import Headline
from reportgen.model.gates import FAILED, Check, Duel, NothingCompared


def headline(pages: KindPages) -> Headline:
    words, answer, cautions = pages.words, worded_answer(pages), all_cautions(pages)
    caution = cautions[0] if cautions else ()
    if pages.analysis.failures:
        return _of_a_gate(pages, answer, caution)
    if conclusion := pages.settings.conclusion:
        ours = words.say("summary.our_answer", answer=answer.headline)
        return Headline(as_text(conclusion), spaced(ours, *answer.reasons, caution), words.text("summary.conclusion"))
    remark = () if pages.analysis.news else pages.remark()  # a later run's audience has heard it
    return Headline(without_full_stop(answer.headline), spaced(*answer.reasons, caution or remark))


def _of_a_gate(pages: KindPages, answer: WordedAnswer, caution: Text) -> Headline:
    words, analysis = pages.words, pages.analysis
    gravest = analysis.failures[0]
    has_failed, found = gravest.status == FAILED, gravest.found
    count = sum(each.status == gravest.status for each in analysis.failures)
    kicker = words.text("summary.gates_failed" if has_failed else "summary.gates_cannot_tell", n=count)
    line = [gate_writer(pages).reason(found)]
    if isinstance(found, NothingCompared):
        text = words.say("summary.nothing_compared")
    else:
        text = words.say("answer.fails_gate" if has_failed else "answer.unproven_gate", system=found.system)
    if has_failed and (clause := _loss_in_counts(pages, found)):
        text = words.say("answer.with_figures", action=without_full_stop(text), clause=clause)
    if not (isinstance(analysis.answer, Rejected) and isinstance(analysis.answer.objection, FailsGate)):
        line.append(words.say("did.sentence", clause=without_full_stop(answer.action)))
        line += [threshold_to_use(pages)] if analysis.chosen in (None, analysis.baseline) else answer.reasons
    if conclusion := pages.settings.conclusion:
        line.append(words.say("name.author_note", text=conclusion))
    return Headline(without_full_stop(text), spaced(*line, caution), kicker, is_alarm=True)


def _loss_in_counts(pages: KindPages, failure: Check | NothingCompared) -> Text:
    """Empty where the gate failed on another metric, test set or way of scoring, which the counts would not show."""
    pair = pages.analysis.findings.head_to_head
    if not isinstance(failure, Duel) or pair is None or not pair.counts_compare or pair.comparison.verdict != "worse":
        return ()
    is_the_same = (pair.first.system, pair.second.system) == (failure.system, failure.opponent)
    shows_a_loss = any(count > 0 for count in harms_added(pages, pair.own, pair.other).values())
    return in_counts(pages, pair.own, pair.other, loss_first=True) if is_the_same and shows_a_loss else ()
