"""The stage itself."""

from dataclasses import replace

from reportgen.analyze import contrasts, curves
from reportgen.analyze.compare import Comparer
from reportgen.analyze.gates import failed_gates
from reportgen.analyze.metrics import Question
from reportgen.analyze.mistakes import mistakes, repairer
from reportgen.analyze.ranking import Ranking, rank
from reportgen.analyze.scores import Entry, entries_of, question_of, score_entry
from reportgen.analyze.slices import slices
from reportgen.analyze.trend import trend
from reportgen.analyze.verdict import decide, trivial_scores
from reportgen.errors import InputError, listing
from reportgen.model.analysis import Analysis, Point, Score, Standing
from reportgen.model.runs import Note, Timeline, matching
from reportgen.options.settings import Settings

_REVERSED_AUC = 0.4


def analyze(timeline: Timeline, settings: Settings, details: bool = True) -> Analysis:
    """Without `details`, only what metrics.csv and the gates need."""
    run = timeline.test_sets[timeline.current]
    if settings.beta is not None and run.focus is None:
        raise InputError("--beta weighs misses of one class against false alarms. Name that class with --focus.")
    question = question_of(run, settings.beta)
    points = {
        entry: Point(entry.system, number, _scored(entry, question_of(each, settings.beta)))
        for number, each in enumerate(timeline.test_sets)
        for entry in entries_of(each)
    }
    scores = {entry: point.score for entry, point in points.items()}
    comparable = [entry for entry, point in points.items() if point.test_set == timeline.current]
    earlier = {entry for entry in points if entry.system.recorded or entry.system.date < timeline.date}
    comparer = Comparer(question)
    ranking = rank(_latest(comparable), scores, comparer, earlier)

    featured = _named(ranking, settings.feature, "--feature") if settings.feature else 0
    # A record has no slices and no item text.
    examined = next((i for i in (featured, *range(len(ranking.entries))) if not ranking.entries[i].system.recorded), 0)
    if settings.baseline:
        baseline: int | None = _named(ranking, settings.baseline, "--baseline")
    else:
        baseline = _earlier_leader([entry for entry in comparable if entry in earlier], scores, ranking, question)
        if baseline == 0 and {entry.system.label for entry in earlier} >= {entry.system.label for entry in comparable}:
            baseline = None  # it still leads and nothing is new, so there is no switch to weigh
    # A log in a spreadsheet is the input, so each of its systems is listed even if its test set was another.
    names = {entry.system.name for entry in comparable}
    elsewhere = _latest([entry for entry in points if entry.system.name not in names and not entry.system.recorded])
    analysis = Analysis(
        date=settings.date or timeline.date,
        scoring=run.scoring,
        classes=run.classes,
        focus=run.focus,
        metric=question.metric,
        beta=settings.beta,
        group_name=run.group_name,
        systems=(
            *ranking.standings,
            *(Standing(entry.system, scores[entry], 0, False, "other_test_set", True) for entry in elsewhere),
        ),
        featured=featured,
        examined=examined,
        pairs=ranking.listed_pairs(),
        verdict=decide(ranking, question, baseline),
        trivial=trivial_scores(ranking.standings[featured].score, question),
        itemised=bool(len(run.ids)),
        groups=ranking.entries[0].rows["group"].nunique() if "group" in run.rows else 0,
        utterances=len(run.utterances),
        shared_items=ranking.shared_items,
        trend=trend(timeline, points, ranking, comparer, settings.item_text and details),
    )
    analysis = replace(analysis, failed_gates=failed_gates(analysis, settings), notes=_warnings(analysis, settings))
    if not details:
        return analysis
    sweeps = ((i, curves.sweep(entry.rows, run.focus)) for i, entry in enumerate(ranking.entries))
    return replace(
        analysis,
        effects=contrasts.effects(ranking, question),
        agreement=contrasts.agreement(ranking, question),
        prices=contrasts.prices(ranking, question),
        slices=slices(ranking.entries, examined, question),
        curves=tuple(found for i, swept in sweeps if swept and (found := curves.curve(i, swept, settings.score_sign))),
        mistakes=mistakes(run, ranking, examined, question, settings.item_text),
        repairer=repairer(run, ranking, question),
    )


def _warnings(analysis: Analysis, settings: Settings) -> tuple[Note, ...]:
    areas = [area for each in analysis.systems if (area := each.score.values.get("roc_auc")) is not None]
    holds = {
        "read.one_group": analysis.groups == 1,
        "read.scores_reversed": max(areas, default=1) < _REVERSED_AUC,
        "read.nothing_rerun": settings.fail_on_regression and not (analysis.trend and analysis.trend.changes),
    }
    return tuple(Note(key, {"column": analysis.group_name}, warning=True) for key, true in holds.items() if true)


def _scored(entry: Entry, question: Question) -> Score:
    score, swept = score_entry(entry, question), curves.sweep(entry.rows, question.focus)
    return replace(score, values={**score.values, **curves.areas(swept)}) if swept else score


def _latest(entries: list[Entry]) -> list[Entry]:
    return list({entry.system.label: entry for entry in sorted(entries, key=lambda entry: entry.system.date)}.values())


def _named(ranking: Ranking, pattern: str, flag: str) -> int:
    systems = [entry.system for entry in ranking.entries]
    found = matching(systems, pattern, flag)
    found = [system for system in found if system.label == pattern] or found
    if len(found) > 1:
        raise InputError(f"{flag} {pattern} matches {listing(each.label for each in found)}. Name one as model/prompt.")
    return systems.index(found[0])


def _earlier_leader(
    earlier: list[Entry], scores: dict[Entry, Score], ranking: Ranking, question: Question
) -> int | None:
    if not earlier:
        return None
    leader = rank(_latest(earlier), scores, Comparer(question), set()).entries[0]
    return [entry.system.label for entry in ranking.entries].index(leader.system.label)
