"""What to do next. Each step concerns mistakes that were counted, and none promises a gain."""

from collections.abc import Iterator
from itertools import chain, islice

from reportgen.model.analysis import Analysis
from reportgen.model.findings import Findings, Gathering, Step
from reportgen.model.metrics import METRICS

_MOST_STEPS, _FEWEST_MISTAKES, _MOST_DATA, _WORTH_A_CHANGE = 3, 3, 5, 0.02


def next_steps(analysis: Analysis, findings: Findings) -> tuple[Step, ...]:
    """Largest first. What only fills a short list comes after."""
    steps = sorted(_from_findings(analysis, findings), key=lambda step: (step.kind != "threshold", -step.size))
    steps = [step for step in steps if step.size >= _FEWEST_MISTAKES or step.kind == "doubtful"]
    return tuple(islice(chain(steps, _more_data(analysis), _from_spots(findings.gathering)), _MOST_STEPS))


def _from_findings(analysis: Analysis, findings: Findings) -> Iterator[Step]:
    found, score = findings.gathering, analysis.systems[analysis.examined].compared
    if found.gap:
        yield Step("gap", found.gap[1].mistakes)
    if found.failed_sentences:
        yield Step("failed_sentences", found.failed_sentences.mistakes)
    if found.spelling:
        yield Step("spelling", found.spelling.mistakes)
    if found.loops:
        yield Step("loops", found.loops.mistakes)
    if not findings.shared_weakness:
        yield from (Step("doubtful", each.total) for each in analysis.mistakes if each.kind == "doubtful")
    if unanswered := score.count("unanswered"):
        yield Step("unanswered", unanswered)
    if score.counts is None and findings.profiles and len(score.classes) > 2:
        profile = findings.profiles[analysis.examined]
        if profile.attractor is not None:
            attractor = score.classes[profile.attractor]
            yield Step("attractor", attractor.predicted - attractor.right)
        confusions = profile.confusions
        yield from islice((Step("confusion", n) for _, answer, n in confusions if answer < len(score.classes)), 1)
    for labels in findings.labels[analysis.examined :][:1]:
        yield from (Step("left_out", (own := score.classes[i]).real - own.right) for i in labels.most_left_out[:1])
        yield from (Step("added", (own := score.classes[i]).predicted - own.right) for i in labels.most_added[:1])
    for distances in findings.distances[analysis.examined :][:1]:
        if distances.leaning:
            yield Step("leaning", sum(distances.counts[3:] if distances.leaning == "high" else distances.counts[:2]))
    for best in (each.choices[0] for each in analysis.curves if each.system == analysis.examined and each.choices):
        now = score.values[best.metric] or 0
        if score.counts and METRICS[best.metric].direction * ((best.value or 0) - now) > _WORTH_A_CHANGE:
            yield Step("threshold", score.counts.fp + score.counts.fn)


def _more_data(analysis: Analysis) -> Iterator[Step]:
    """Where there are groups, more items from the same ones would settle little."""
    score, factor = analysis.systems[0].compared, analysis.verdict.more_data
    recommendation = analysis.recommendation
    if factor and factor <= _MOST_DATA and recommendation.system is None and not recommendation.objection:
        needed = factor * (score.groups or score.count("n"))
        yield Step("more_data", int(float(f"{needed:.2g}")))


def _from_spots(found: Gathering) -> Iterator[Step]:
    for spots in found.spots[:1]:
        if spots.words:
            yield Step("word", sum(each.mistakes for each in spots.words))
        if spots.groups:
            yield Step("group", sum(each.mistakes for each in spots.groups))
        if spots.total:
            yield Step("examples", spots.total)
