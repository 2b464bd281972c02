"""The stage itself."""

from dataclasses import replace

from reportgen.analyze import contrasts
from reportgen.analyze.compare import Comparer
from reportgen.analyze.curves import curve
from reportgen.analyze.gates import failed_gates
from reportgen.analyze.kinds.base import Rules
from reportgen.analyze.kinds.lookup import KINDS
from reportgen.analyze.mistakes import mistakes
from reportgen.analyze.ranking import Ranking, order, rank
from reportgen.analyze.slices import slices
from reportgen.analyze.systems import SystemRows, systems_of
from reportgen.analyze.trend import trend
from reportgen.analyze.verdict import decide
from reportgen.errors import InputError, listing
from reportgen.model.analysis import Analysis, Standing
from reportgen.model.findings import Findings
from reportgen.model.notes import Note
from reportgen.model.runs import Run, Timeline, matching
from reportgen.model.score import Score
from reportgen.model.trend import TrendPoint
from reportgen.options.settings import AnalysisOptions

_REVERSED_AUC, _FEW_GROUPS, _MANY_UNANSWERED = 0.4, 10, 0.02


def analyze(timeline: Timeline, settings: AnalysisOptions, details: bool = True) -> Analysis:
    """Without `details`, only what metrics.csv and the gates need."""
    if settings.metric in ("wer", "cer"):
        timeline = replace(timeline, test_sets=tuple(map(_without_detection, timeline.test_sets)))
    run = timeline.test_sets[timeline.current]
    if settings.beta is not None and run.focus is None:
        raise InputError("--beta weighs misses of one class against false alarms. Name that class with --focus.")
    rules = KINDS[run.kind](run, settings)
    kinds = [rules if each is run else _rules_of_earlier(each, settings) for each in timeline.test_sets]
    points = {
        own: TrendPoint(own.system, number, kind.score_system(own))
        for number, kind in enumerate(kinds)
        for own in systems_of(kind.run)
    }
    scores = {own: point.score for own, point in points.items()}
    comparable = [own for own, point in points.items() if point.test_set == timeline.current]
    earlier = {own for own in points if own.system.recorded or own.system.date < timeline.date}
    comparer = Comparer(rules)
    ranking = rank(_latest(comparable), scores, comparer, earlier)

    featured = _named(ranking, settings.feature, "--feature") if settings.feature else 0
    # A record has no slices and no item text.
    examined = next((i for i in (featured, *range(len(ranking.systems))) if not ranking.systems[i].system.recorded), 0)
    if settings.baseline:
        baseline: int | None = _named(ranking, settings.baseline, "--baseline")
    else:
        baseline = _earlier_leader([own for own in comparable if own in earlier], scores, ranking, rules)
        if baseline == 0 and {own.system.label for own in earlier} >= {own.system.label for own in comparable}:
            baseline = None  # it still leads and nothing is new, so there is no switch to weigh
    # A log in a spreadsheet is the input, so each of its systems is listed even if its test set was another.
    names = {own.system.name for own in comparable}
    elsewhere = _latest([own for own in points if own.system.name not in names and not own.system.recorded])
    analysis = Analysis(
        date=settings.date or timeline.date,
        scoring=run.scoring,
        classes=run.classes,
        focus=run.focus,
        metric=rules.metric.name,
        beta=settings.beta,
        group_name=run.group_name,
        focus_reason=run.focus_reason,
        systems=(
            *ranking.standings,
            *(Standing(own.system, scores[own], 0, False, "other_test_set", True) for own in elsewhere),
        ),
        featured=featured,
        examined=examined,
        pairs=ranking.listed_pairs(),
        verdict=decide(ranking, rules, baseline),
        trivial=rules.trivial(ranking.standings[featured].score),
        itemised=bool(len(run.ids)),
        groups=ranking.systems[0].rows["group"].nunique() if "group" in run.rows else 0,
        utterances=len(run.utterances),
        shared_items=ranking.shared_items,
        trend=trend(timeline, points, kinds, ranking, comparer, settings.item_text and details),
    )
    analysis = replace(analysis, failed_gates=failed_gates(analysis, settings), notes=_warnings(analysis, settings))
    if not details:
        return analysis
    curves = (curve(i, own.rows, run.focus, settings.score_sign) for i, own in enumerate(ranking.systems))
    return replace(
        analysis,
        effects=contrasts.effects(ranking, rules),
        agreement=contrasts.agreement(ranking, rules),
        prices=contrasts.prices(ranking, rules),
        slices=slices(ranking.systems, examined, rules),
        curves=tuple(filter(None, curves)),
        mistakes=mistakes(ranking, examined, rules, settings.item_text),
        findings=_findings(analysis, rules, ranking),
    )


def _without_detection(run: Run) -> Run:
    """To rank by the error rate is to ask about the transcripts, whatever the script says."""
    if run.edits is None:
        return run
    return replace(run, scoring=replace(run.scoring, detects=False), outcomes=None, classes=(), focus=None)


def _rules_of_earlier(run: Run, settings: AnalysisOptions) -> Rules:
    """A run on another test set may be of a kind that lacks the metric asked for."""
    rules = KINDS[run.kind](run, settings)
    return rules if settings.metric in rules.formulas() else KINDS[run.kind](run, replace(settings, metric=""))


def _findings(analysis: Analysis, rules: Rules, ranking: Ranking) -> Findings:
    scores = [each.score for each in ranking.standings]
    most = max(range(len(scores)), key=lambda i: scores[i].count("unanswered"))
    matters = scores[most].count("unanswered") >= max(1, _MANY_UNANSWERED * scores[most].count("n"))
    return replace(
        rules.findings(scores, analysis.featured, ranking.contenders),
        most_unanswered=most if matters else None,
        few_groups=analysis.groups != 1 and 0 < scores[0].groups < _FEW_GROUPS,
    )


def _warnings(analysis: Analysis, settings: AnalysisOptions) -> tuple[Note, ...]:
    areas = [area for each in analysis.systems if (area := each.score.values.get("roc_auc")) is not None]
    column, notes = {"column": analysis.group_name}, []
    if analysis.groups == 1:
        notes.append(Note("read.one_group", column, warning=True, caveat="caveat.one_group"))
    if max(areas, default=1) < _REVERSED_AUC:
        notes.append(Note("read.scores_reversed", column, warning=True, caveat="caveat.scores_reversed"))
    if settings.fail_on_regression and not (analysis.trend and analysis.trend.changes):
        notes.append(Note("read.nothing_rerun", column, warning=True))
    return tuple(notes)


def _latest(systems: list[SystemRows]) -> list[SystemRows]:
    return list({own.system.label: own for own in sorted(systems, key=lambda own: own.system.date)}.values())


def _named(ranking: Ranking, pattern: str, flag: str) -> int:
    systems = [own.system for own in ranking.systems]
    found = matching(systems, pattern, flag)
    found = [system for system in found if system.label == pattern] or found
    if len(found) > 1:
        raise InputError(f"{flag} {pattern} matches {listing(each.label for each in found)}. Name one as model/prompt.")
    return systems.index(found[0])


def _earlier_leader(
    earlier: list[SystemRows], scores: dict[SystemRows, Score], ranking: Ranking, rules: Rules
) -> int | None:
    if not earlier:
        return None
    leader = order(_latest(earlier), scores, rules).systems[0]
    return [own.system.label for own in ranking.systems].index(leader.system.label)
