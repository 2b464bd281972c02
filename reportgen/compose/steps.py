"""What to do next, each step with its evidence in counts."""

from typing import assert_never

from reportgen.compose.keys import NO_WORK, TEST_SIZE
from reportgen.compose.kinds.parts import KindPages, in_detail
from reportgen.compose.slices import gap_evidence
from reportgen.compose.topics import note
from reportgen.compose.words import Words
from reportgen.errors import clip
from reportgen.language.numbers import as_given, in_full
from reportgen.language.text import Text
from reportgen.model.document import Block, Bullets
from reportgen.model.findings import FailedSentences, Gap, Loops, MistakeKind, Spellings
from reportgen.model.ranking import Standing
from reportgen.model.steps import (
    AboutTheAnswer,
    AgreeOnTarget,
    Attractor,
    BetterThreshold,
    CommonestSpanMistake,
    Confusion,
    DoubtfulLabels,
    LabelAdded,
    LabelLeftOut,
    MoreData,
    RatesTooHigh,
    RatesTooLow,
    RunOnNewItems,
    Step,
    Unanswered,
    WeakestType,
    WeakItems,
    WorstWords,
)
from reportgen.model.targets import Target

MISTAKES: dict[MistakeKind, str] = {
    "false_alarm": "spots.noun_false_alarm",
    "missed": "spots.noun_missed",
    "wrong": "spots.noun_wrong",
    "far": "spots.noun_far",
}
_SPAN_STEPS = {
    "missed_span": "step.missed_span",
    "invented": "step.invented",
    "boundary": "step.boundary",
    "wrong_type": "step.wrong_type",
}


def steps(pages: KindPages, most: int = 3) -> tuple[Block, ...]:
    """The numbered list, and a note of whose counts it gives."""
    found, detail = pages.analysis.steps[:most], in_detail(pages)
    if not found:
        return ()
    words, examined = detail.words, detail.words.name(detail.analysis.examined)
    whose: Text = ()
    are_of_one_system = not all(isinstance(each, DoubtfulLabels | AboutTheAnswer) for each in found)
    if detail.test_set and not all(isinstance(each, AboutTheAnswer) for each in found):
        key = "step.whose_set" if are_of_one_system else "step.which_set"
        whose = words.say(key, system=examined, set=words.slice_value(detail.test_set))
    elif len(pages.analysis.ranked) > 1 and are_of_one_system:
        whose = words.say("step.whose", system=examined)
    return Bullets(tuple(worded_step(words, each) for each in found), numbered=True), *note(whose)


def worded_step(words: Words, step: Step) -> Text:
    match step:
        case Gap():
            where = {"slice": words.slice(step.slice), "value": words.slice_value(step.value)}
            return words.say("step.gap", evidence=gap_evidence(words, step), **where)
        case FailedSentences():
            return words.say(
                "step.failed_sentences", sentences=step.sentences, n=step.mistakes, fp=step.all_false_alarms
            )
        case Spellings():
            return words.say("step.spelling", n=step.mistakes, word=clip(step.word, 24), heard=clip(step.heard, 24))
        case Loops():
            return words.say("step.loops", loops=step.transcripts, n=step.mistakes)
        case DoubtfulLabels():
            return words.say("step.doubtful", n=step.mistakes)
        case Unanswered():
            return words.say("step.unanswered", n=step.mistakes)
        case BetterThreshold(best=best):
            return words.say(
                "step.threshold",
                threshold=in_full(best.threshold),
                metric=words.metric(best.metric),
                now=words.figure(step.value_now, best.metric),
                then=words.figure(best.value, best.metric),
                caught_now=step.caught_now,
                caught=best.score.focus_counts.tp,
                expected=words.figure(best.expected, best.metric),
            )
        case Confusion():
            classes = {"truth": words.label(step.truth), "answer": words.label(step.answer)}
            return words.say("step.confusion", n=step.mistakes, real=step.real, **classes)
        case Attractor():
            return words.say("step.attractor", label=words.label(step.label), n=step.mistakes, total=step.total)
        case LabelLeftOut():
            return words.say("step.left_out", label=words.label(step.label), n=step.mistakes, real=step.real)
        case LabelAdded():
            return words.say("step.added", label=words.label(step.label), n=step.mistakes, predicted=step.predicted)
        case RatesTooHigh():
            return words.say("step.leaning_high", n=step.mistakes, against=step.too_low)
        case RatesTooLow():
            return words.say("step.leaning_low", n=step.mistakes, against=step.too_high)
        case CommonestSpanMistake():
            return words.say(_SPAN_STEPS[step.kind], n=step.mistakes, total=step.total)
        case WeakestType():
            return words.say("step.weakest_type", label=words.label(step.label), n=step.mistakes, real=step.real)
        case WeakItems():
            return words.say("step.weak_items", n=step.mistakes, bound=as_given(step.bound))
        case WorstWords():
            return words.say(
                "step.word",
                names=", ".join(f"“{clip(each.name, 20)}”" for each in step.spots),
                count=len(step.spots),
                n=step.mistakes,
                total=step.total,
                mistakes=words.text(MISTAKES[step.kind]),
            )
        case AgreeOnTarget(precision=precision):
            return words.say("step.agree_on", n=round(10 * precision)) if precision else words.say("step.agree")
        case MoreData():
            return _more_data(words, step)
        case RunOnNewItems():
            return words.say("step.run_on_new_items", system=words.name(step.system), n=step.items)
        case _:
            assert_never(step)


def _more_data(words: Words, step: MoreData) -> Text:
    system, against = words.name(step.system), step.against
    if isinstance(against, Target):
        question = words.text("size.whether_target", system=system)
    elif not isinstance(against, Standing):
        question = words.text("size.whether_of_use", system=system, idle=words.text(NO_WORK[against]))
    elif step.margin is None:
        question = words.text("size.which", system=system, rival=words.name(against))
    else:
        question = words.text("size.whether_within", system=system, margin=words.margin(step.margin))
    if step.size.needed is None:
        return words.say("step.too_close", question=question)
    size = words.say(TEST_SIZE[step.size.unit], n=step.size.needed)
    return words.say("step.more_data", size=size, now=step.size.now, question=question)
