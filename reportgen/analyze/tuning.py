"""--threshold best: each system's answers at its own best threshold. All else follows from those."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from reportgen.analyze.decide.best_threshold import Scored, tuned
from reportgen.analyze.scorer import scorer_of
from reportgen.model.runs import Run, System, Timeline, by_system
from reportgen.model.thresholds import ON_HALVES, scores_of, with_flags
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.areas import has_scores


def with_best_thresholds(timelines: Mapping[str, Timeline], settings: AnalysisOptions) -> dict[str, Timeline]:
    """Today's test sets share one threshold for each system. An earlier test set is tuned on its own."""
    today = _tuned_together([line.test_sets[line.current] for line in timelines.values()], settings)
    found = {}
    for (name, line), current in zip(timelines.items(), today, strict=True):
        runs = [
            current if number == line.current else _tuned_together([run], settings)[0]
            for number, run in enumerate(line.test_sets)
        ]
        revision = line.revision and replace(line.revision, before=_tuned_together([line.revision.before], settings)[0])
        found[name] = replace(line, test_sets=tuple(runs), revision=revision)
    return found


def _tuned_together(runs: Sequence[Run], settings: AnalysisOptions) -> list[Run]:
    """The runs with new answers, and each system's `threshold`. One that is pinned or cannot be tuned stays."""
    if not all(run.focus is not None and has_scores(run.rows) for run in runs):
        return list(runs)
    scorers = [scorer_of(run, settings) for run in runs]
    rows = [by_system(run.rows.assign(**{ON_HALVES: run.rows["answer"]}), len(run.systems)) for run in runs]
    extras = [dict(run.extras) for run in runs]
    places: dict[System, list[tuple[int, int]]] = {}  # each system's test sets, with its number there
    for at, run in enumerate(runs):
        for number, system in enumerate(run.systems):
            if has_scores(rows[at][number]) and "threshold" not in extras[at].get(number, {}):
                places.setdefault(system, []).append((at, number))
    for system, own in places.items():
        if found := tuned([Scored(rows[at][number], scorers[at]) for at, number in own]):
            for (at, number), flagged in zip(own, found.on_halves, strict=True):
                as_run = rows[at][number]
                at_best = with_flags(as_run, scores_of(as_run) >= found.threshold)
                rows[at][number] = at_best.assign(**{ON_HALVES: with_flags(as_run, flagged)["answer"]})
                threshold = settings.sign_of(system) * found.threshold
                extras[at][number] = {**extras[at].get(number, {}), "threshold": threshold}
    answers = [{name: np.concatenate([own[name] for own in each]) for name in ("answer", ON_HALVES)} for each in rows]
    return [
        replace(run, outcomes=run.rows.assign(**of_run), extras=known)
        for run, of_run, known in zip(runs, answers, extras, strict=True)
    ]
