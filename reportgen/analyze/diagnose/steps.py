"""What to do next. Each step concerns mistakes that were counted, and none promises a gain."""

import math
from collections.abc import Iterable, Iterator, Sequence

from reportgen.errors import clip
from reportgen.language.messages import Phrase
from reportgen.language.numbers import in_full
from reportgen.model.analysis import Analysis
from reportgen.model.findings import Gathering, MoreData, Step
from reportgen.model.values import Amount, Category, Column
from reportgen.stats.metrics import RECALL

_MOST_STEPS, _FEWEST_MISTAKES, _WORTH_A_CHANGE = 3, 3, 0.02


def next_steps(found: Sequence[Step]) -> tuple[Step, ...]:
    """The first three, with at most one test to enlarge: of several, the first that is within reach."""
    sizes = [step for step in found if isinstance(step, MoreData)]
    # A figure right at its target is out of any test's reach, and the caution says all that there is to say.
    worth_it = [step for step in sizes if step.size.needed] or [step for step in sizes if not step.is_on_a_target]
    kept = worth_it[0] if worth_it else None
    return tuple(step for step in found if step is kept or not isinstance(step, MoreData))[:_MOST_STEPS]


def steps_on_mistakes(analysis: Analysis, of_kind: Iterable[Step]) -> list[Step]:
    """A better threshold first, and then the findings by their number of mistakes. The rest only fill a short list."""
    largest_first = sorted([*_from_findings(analysis), *of_kind], key=lambda step: -step.mistakes * step.weight)
    found = [*_better_threshold(analysis), *largest_first]
    worth_it = [step for step in found if step.mistakes >= _FEWEST_MISTAKES or step.about == "labels"]
    return [*worth_it, *_worst_words(analysis.findings.gathering)]


def _from_findings(analysis: Analysis) -> Iterator[Step]:
    findings = analysis.findings
    if gap := findings.gathering.gap:
        told = Phrase("step.gap", slice=Column(gap.slice), value=Category(gap.value), evidence=gap.evidence)
        yield Step(told, gap.mistakes, weight=(analysis.miss_cost or 1) if gap.metric == RECALL else 1)
    yield from (each.step for each in findings.gathering.patterns)
    for each in findings.samples:
        if each.kind == "broke":
            yield Step(Phrase("step.broke", n=each.total), each.total, weight=math.inf)
        if each.kind == "doubtful":
            yield Step(Phrase("step.doubtful", n=each.total), each.total, about="labels")
    if unanswered := analysis.examined.score.count("unanswered"):
        yield Step(Phrase("step.unanswered", n=unanswered), unanswered)


def _better_threshold(analysis: Analysis) -> Iterator[Step]:
    curve = next((each for each in analysis.findings.curves if each.system is analysis.examined), None)
    if analysis.thresholds_are_tuned or curve is None or not curve.choices:
        return
    best, score = curve.choices[0], analysis.examined.score
    metric, counts = best.metric, score.focus_counts
    if metric.direction * ((best.expected or 0) - (score.of(metric) or 0)) > _WORTH_A_CHANGE:
        told = Phrase(
            "step.threshold",
            threshold=in_full(best.threshold),
            metric=metric,
            now=Amount(score.of(metric), metric),
            then=Amount(best.value, metric),
            caught_now=counts.tp,
            caught=best.score.focus_counts.tp,
            expected=Amount(best.expected, metric),
        )
        yield Step(told, counts.fp + counts.fn)


def _worst_words(gathering: Gathering) -> Iterator[Step]:
    """The words on which the kind of mistake that weighs most gathers."""
    if gathering.spots and (spots := gathering.spots[0]).words_matter:
        names = ", ".join(f"“{clip(each.name, 20)}”" for each in spots.words)
        yield Step(Phrase("step.word", names=names, **spots.sizes), spots.in_words)
