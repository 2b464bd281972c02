"""Several test sets: each analysed apart, and their mean."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress, groupby

import pandas as pd

from reportgen.analyze.analysis import analyze, as_asked
from reportgen.analyze.compare import corrected, outcome, turned
from reportgen.analyze.overview_run import overview_run
from reportgen.errors import clip, listing, refusal
from reportgen.model.analysis import Analysis, Review, TestSet
from reportgen.model.findings import Findings
from reportgen.model.metrics import METRICS
from reportgen.model.notes import Note, of_test_sets
from reportgen.model.runs import Run, System, Timeline, matching
from reportgen.model.verdict import LostSet
from reportgen.options.settings import AnalysisOptions

_NAMING = ("feature", "baseline", "fail_if_worse_than")


def analyze_sets(timelines: Mapping[str, Timeline], settings: AnalysisOptions, details: bool) -> Analysis:
    """The overview, with each set's own analysis in its `sets`. The gates act on each set, and on the mean."""
    lines = {name: as_asked(line, settings) for name, line in timelines.items()}
    runs = [line.test_sets[line.current] for line in lines.values()]
    _check(runs, settings)
    analyses = [_of_one(line, settings, details=False) for line in lines.values()]
    ranked = [{each.system.label for each in own.ranked if not each.set_aside} for own in analyses]
    in_mean = _most_sets_of_one_system(ranked)
    everywhere = set.intersection(*compress(ranked, in_mean))
    run, date = overview_run(list(compress(runs, in_mean)), everywhere), max(line.date for line in lines.values())
    overview = analyze(Timeline((run,), 0, date), _for_systems(_for_the_mean(settings), run.systems), details)
    if details:
        featured = overview.systems[overview.featured].system.label
        analyses = [_of_one(line, _featuring(featured, line, settings), details=True) for line in lines.values()]
    sets = tuple(map(TestSet, lines, analyses, in_mean))
    groups = [each.groups for each in compress(analyses, in_mean)]
    return replace(
        overview,
        sets=sets,
        groups=sum(groups) if all(groups) else 0,
        group_name=analyses[0].group_name,
        has_words=analyses[0].has_words,
        recommendation=replace(overview.recommendation, lost_sets=_lost_sets(overview, sets) if details else ()),
        findings=Findings(
            weakest_set=_weakest(overview, sets), left_out_of_mean=tuple(sorted(set.union(*ranked) - everywhere))
        ),
        make_review=partial(_review, sets),
        notes=(
            *of_test_sets({each.name: each.analysis.notes for each in sets}),
            *_absences(dict(compress(zip(lines, ranked, strict=True), in_mean))),
        ),
        failures=tuple(_failures(overview, sets, settings)),
    )


def _check(runs: Sequence[Run], settings: AnalysisOptions) -> None:
    if any(run.scoring.of_the_test != runs[0].scoring.of_the_test for run in runs):
        names = listing(run.test_set_name for run in runs)
        raise refusal("analysis.sets_scored_apart", names=names)
    for name in (name for name in _NAMING if getattr(settings, name)):
        matching(
            (system for run in runs for system in run.systems), getattr(settings, name), "--" + name.replace("_", "-")
        )
    if settings.fail_if_worse_than and not any(_for_systems(settings, run.systems).fail_if_worse_than for run in runs):
        raise refusal("analysis.nothing_on_any_set", system=settings.fail_if_worse_than)


def _of_one(line: Timeline, settings: AnalysisOptions, details: bool) -> Analysis:
    return analyze(line, _for_systems(settings, line.test_sets[line.current].systems), details)


def _featuring(label: str, line: Timeline, settings: AnalysisOptions) -> AnalysisOptions:
    """On a set that the system did not run, its label could match the same model's other prompts."""
    ran = any(system.label == label for system in line.test_sets[line.current].systems)
    return replace(settings, feature=label if ran else "")


def _for_the_mean(settings: AnalysisOptions) -> AnalysisOptions:
    """Floors hold for each set, and only each set shows items."""
    return replace(settings, baseline=settings.fail_if_worse_than or settings.baseline, fail_under=(), item_text=False)


def _failures(overview: Analysis, sets: Sequence[TestSet], settings: AnalysisOptions) -> list[Note]:
    """Small falls on many sets show only in the mean."""
    found = [replace(failure, test_set=each.name) for each in sets for failure in each.analysis.failures]
    if settings.fail_if_worse_than:
        found += _sets_not_run(sets, settings.fail_if_worse_than)
    return found or list(overview.failures)


def _sets_not_run(sets: Sequence[TestSet], pattern: str) -> Iterator[Note]:
    """A candidate does not pass on a set that the baseline ran and it did not."""
    of_this_run = {own.system.label for each in sets for own in each.analysis.ranked if not own.earlier}
    for each in sets:
        ran = {own.system.label: own for own in each.analysis.ranked}
        if baseline := next((own for own in ran.values() if own.system.matches(pattern)), None):
            values = {"baseline": baseline.system.label, "n": 0, "total": baseline.score.count("n")}
            for label in sorted(of_this_run - ran.keys()):
                yield Note("gate.partial", values | {"system": label}, test_set=each.name)


def _absences(ranked: Mapping[str, set[str]]) -> Iterator[Note]:
    """`ranked` has the systems of each set that is in the mean."""
    for label in sorted(set.union(*ranked.values()) - set.intersection(*ranked.values())):
        lacked = listing(name for name, labels in ranked.items() if label not in labels)
        yield Note("read.not_in_mean", {"system": clip(label), "sets": lacked}, warning=True, on_pages=True)


def _most_sets_of_one_system(ranked: Sequence[set[str]]) -> tuple[bool, ...]:
    """Whether each set is in the mean. All are, unless no system ran them all."""
    ran = Counter(tuple(label in each for each in ranked) for label in sorted(set.union(*ranked)))
    return max(ran, key=lambda sets: (sum(sets), ran[sets]))


def _for_systems(settings: AnalysisOptions, systems: Iterable[System]) -> AnalysisOptions:
    """A system that an option names may not have run this set."""
    known = list(systems)
    absent = {name: "" for name in _NAMING if not any(system.matches(getattr(settings, name)) for system in known)}
    if not any(not system.recorded and not system.matches(settings.fail_if_worse_than) for system in known):
        absent["fail_if_worse_than"] = ""
    return replace(settings, **absent)  # type: ignore[arg-type]


def _lost_sets(overview: Analysis, sets: Sequence[TestSet]) -> tuple[LostSet, ...]:
    """Those on which another system beats the one that page 1 is about, with Holm's correction over all of them."""
    leader, metric = overview.systems[overview.recommendation.system or 0].system.label, METRICS[overview.metric]
    tests = []
    for number, each in ((number, each) for number, each in enumerate(sets) if each.in_mean):
        own = each.analysis.index_of(leader)
        for pair in (pair for pair in each.analysis.pairs if own in (pair.first, pair.second)):
            rival = pair.second if pair.first == own else pair.first
            if not each.analysis.systems[rival].set_aside:
                tests.append(
                    (LostSet(number, own, rival), pair.comparison if pair.first == own else turned(pair.comparison))
                )
    results = zip((lost for lost, _ in tests), corrected([comparison for _, comparison in tests]), strict=True)
    losses = [lost for lost, each in results if outcome(each, metric.direction) == "worse"]
    by_set = groupby(losses, key=lambda lost: lost.test_set)
    return tuple(min(of_set, key=lambda lost: lost.rival) for _, of_set in by_set)


def _weakest(overview: Analysis, sets: Sequence[TestSet]) -> int:
    """For the featured system."""
    label, metric = overview.systems[overview.featured].system.label, METRICS[overview.metric]
    averaged = {i: each.analysis for i, each in enumerate(sets) if each.in_mean}
    values = {i: each.systems[each.index_of(label)].compared.values[metric.name] for i, each in averaged.items()}
    return min(values, key=lambda i: (values[i] is None, metric.direction * (values[i] or 0)))


def _review(sets: Sequence[TestSet]) -> Review:
    reviews = {each.name: each.analysis.make_review() for each in sets}

    def stacked(sheet: str) -> pd.DataFrame | None:
        tables = {name: table for name, each in reviews.items() if (table := getattr(each, sheet)) is not None}
        if not tables:
            return None
        table = pd.concat(tables, names=["test_set"]).reset_index(level=0).reset_index(drop=True)
        first, second, *others = table.columns
        return table[[second, first, *others]]

    items = stacked("items")
    assert items is not None
    if "doubtful" in items:
        items = items.sort_values("doubtful", ascending=False, kind="stable", ignore_index=True)
    choices = tuple(dict.fromkeys(choice for each in reviews.values() for choice in each.choices))
    return Review(items, stacked("flipped"), stacked("groups"), stacked("words"), choices)
