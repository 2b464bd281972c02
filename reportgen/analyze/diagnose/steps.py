"""What to do next. Each step concerns mistakes that were counted, and none promises a gain."""

from collections.abc import Iterator, Sequence

from reportgen.model.analysis import Analysis
from reportgen.model.answer import Tie, TradeOff
from reportgen.model.findings import Gathering
from reportgen.model.metrics import METRICS
from reportgen.model.steps import (
    AboutMistakes,
    BetterThreshold,
    DoubtfulLabels,
    MoreData,
    ReadMistakes,
    Step,
    Unanswered,
    WorstSpots,
)

_MOST_STEPS, _FEWEST_MISTAKES, _MOST_DATA, _WORTH_A_CHANGE = 3, 3, 5, 0.02


def next_steps(analysis: Analysis, of_kind: Sequence[AboutMistakes]) -> tuple[Step, ...]:
    """A better threshold first, and then the findings by their number of mistakes. The rest only fill a short list."""
    largest_first = sorted([*_from_findings(analysis), *of_kind], key=lambda step: -step.mistakes)
    found = [*_better_threshold(analysis), *largest_first]
    worth_it = [step for step in found if step.mistakes >= _FEWEST_MISTAKES or isinstance(step, DoubtfulLabels)]
    steps: list[Step] = [*worth_it, *_more_data(analysis), *_from_spots(analysis.findings.gathering)]
    return tuple(steps[:_MOST_STEPS])


def _from_findings(analysis: Analysis) -> Iterator[AboutMistakes]:
    findings, gathering = analysis.findings, analysis.findings.gathering
    yield from filter(None, (gathering.gap, gathering.failed_sentences, gathering.spellings, gathering.loops))
    if not findings.shared_weakness:
        yield from (DoubtfulLabels(each.total) for each in findings.samples if each.kind == "doubtful")
    if unanswered := analysis.examined.score.count("unanswered"):
        yield Unanswered(unanswered)


def _better_threshold(analysis: Analysis) -> Iterator[BetterThreshold]:
    score = analysis.examined.score
    for curve in analysis.findings.curves:
        if curve.system is analysis.examined and curve.choices:
            best, counts = curve.choices[0], score.focus_counts
            now = score.values[best.metric]
            if METRICS[best.metric].direction * ((best.value or 0) - (now or 0)) > _WORTH_A_CHANGE:
                yield BetterThreshold(counts.fp + counts.fn, best, now, counts.tp)


def _more_data(analysis: Analysis) -> Iterator[MoreData]:
    """The size of test that would settle a tie, where that is within reach."""
    factor, material, score = analysis.verdict.more_data, analysis.material, analysis.first.score
    if not factor or factor > _MOST_DATA or not isinstance(analysis.answer, Tie | TradeOff):
        return
    first, rival = analysis.verdict.tied[:2]
    units = score.groups or score.count("n")
    needed = _two_digits(factor * units)
    if material.groups > 1:  # more items from the same groups would settle little
        yield MoreData(first, rival, "groups", material.groups, needed)
    elif material.originals:
        yield MoreData(first, rival, "originals", material.originals, _two_digits(needed * material.originals / units))
    else:  # the units may be utterances, whose words come with them
        yield MoreData(first, rival, "items", score.count("n"), _two_digits(needed * score.count("n") / units))


def _two_digits(size: float) -> int:
    return int(float(f"{size:.2g}"))


def _from_spots(gathering: Gathering) -> Iterator[AboutMistakes]:
    """Where the commoner kind of mistake gathers."""
    if not gathering.spots:
        return
    spots = gathering.spots[0]
    if spots.words:
        yield WorstSpots("words", spots.words, spots.kind, spots.total)
    if spots.groups:
        yield WorstSpots("groups", spots.groups, spots.kind, spots.total)
    if spots.total:
        yield ReadMistakes(spots.total, spots.kind)
