"""What to do next. Each step concerns mistakes that were counted, and none promises a gain."""

from collections.abc import Iterator, Sequence

from reportgen.model.analysis import Analysis
from reportgen.model.findings import Gap, Gathering
from reportgen.model.metrics import METRICS
from reportgen.model.steps import (
    AboutMistakes,
    BetterThreshold,
    DoubtfulLabels,
    MoreData,
    Step,
    Unanswered,
    WorstWords,
)
from reportgen.model.targets import Target

_MOST_STEPS, _FEWEST_MISTAKES, _WORTH_A_CHANGE = 3, 3, 0.02


def next_steps(found: Sequence[Step]) -> tuple[Step, ...]:
    """The first three, with at most one test to enlarge: of several, the first that is within reach."""
    sizes = [step for step in found if isinstance(step, MoreData)]
    # A figure right at its target is out of any test's reach, and the caution says all that there is to say.
    worth_it = [step for step in sizes if step.size.needed] or [s for s in sizes if not isinstance(s.against, Target)]
    kept = worth_it[0] if worth_it else None
    return tuple(step for step in found if step is kept or not isinstance(step, MoreData))[:_MOST_STEPS]


def steps_on_mistakes(analysis: Analysis, of_kind: Sequence[AboutMistakes]) -> list[AboutMistakes]:
    """A better threshold first, and then the findings by their number of mistakes. The rest only fill a short list."""
    largest_first = sorted([*_from_findings(analysis), *of_kind], key=lambda step: -_weight(step, analysis))
    found = [*_better_threshold(analysis), *largest_first]
    worth_it = [step for step in found if step.mistakes >= _FEWEST_MISTAKES or isinstance(step, DoubtfulLabels)]
    return [*worth_it, *_worst_words(analysis.findings.gathering)]


def _weight(step: AboutMistakes, analysis: Analysis) -> float:
    """A step's mistakes, with misses counted at what they cost."""
    is_about_misses = isinstance(step, Gap) and step.metric == "recall"
    return step.mistakes * ((analysis.miss_cost or 1) if is_about_misses else 1)


def _from_findings(analysis: Analysis) -> Iterator[AboutMistakes]:
    findings, gathering = analysis.findings, analysis.findings.gathering
    yield from filter(None, (gathering.gap, gathering.failed_sentences, gathering.spellings, gathering.loops))
    if not findings.shared_weakness:
        yield from (DoubtfulLabels(each.total) for each in findings.samples if each.kind == "doubtful")
    if unanswered := analysis.examined.score.count("unanswered"):
        yield Unanswered(unanswered)


def _better_threshold(analysis: Analysis) -> Iterator[BetterThreshold]:
    score = analysis.examined.score
    if analysis.thresholds_are_tuned:
        return
    for curve in analysis.findings.curves:
        if curve.system is analysis.examined and curve.choices:
            best, counts = curve.choices[0], score.focus_counts
            now = score.values[best.metric]
            if METRICS[best.metric].direction * ((best.expected or 0) - (now or 0)) > _WORTH_A_CHANGE:
                yield BetterThreshold(counts.fp + counts.fn, best, now, counts.tp)


def _worst_words(gathering: Gathering) -> Iterator[WorstWords]:
    """The words on which the kind of mistake that weighs most gathers."""
    if gathering.spots and (spots := gathering.spots[0]).words_matter:
        yield WorstWords(spots.words, spots.kind, spots.total)
