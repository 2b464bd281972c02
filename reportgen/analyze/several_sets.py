"""Several test sets: each analysed apart, and their mean."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import pandas as pd

from reportgen.analyze.analysis import analyze
from reportgen.analyze.kinds.lookup import scorer_of
from reportgen.analyze.mean_run import mean_run
from reportgen.analyze.stats.significance import corrected, outcome, turned
from reportgen.errors import clip, listing, refusal
from reportgen.model.analysis import Analysis, Review, TestSet
from reportgen.model.answer import Caution, LostSet, MoreLostSets
from reportgen.model.metrics import METRICS
from reportgen.model.notes import Note, of_test_sets
from reportgen.model.runs import Run, System, Timeline, matching
from reportgen.model.steps import MoreData
from reportgen.options.settings import AnalysisOptions

_OPTIONS_THAT_NAME = ("feature", "baseline", "fail_if_worse_than")


def analyze_all(timelines: Mapping[str, Timeline], settings: AnalysisOptions, details: bool) -> Analysis:
    """The analysis of the one test set; or that of the mean of several, with each set's own in its `sets`."""
    if len(timelines) == 1:
        return analyze(next(iter(timelines.values())), settings, details)
    runs = [scorer_of(line.test_sets[line.current], settings).run for line in timelines.values()]
    _check(runs, settings)
    analyses = [_of_one_set(line, settings, details=False) for line in timelines.values()]
    ranked = [{each.system.label for each in own.ranked if not each.set_aside} for own in analyses]
    in_mean = _most_sets_of_one_system(ranked)
    everywhere = set.intersection(*compress(ranked, in_mean))
    run = mean_run(list(compress(runs, in_mean)), everywhere)
    date = max(line.date for line in timelines.values())
    mean = analyze(Timeline((run,), 0, date), _for_systems(_for_the_mean(settings), run.systems), details)
    if details:
        label = mean.featured.system.label
        analyses = [_of_one_set(line, _featuring(label, line, settings), details=True) for line in timelines.values()]

    sets = tuple(map(TestSet, timelines, analyses, in_mean))
    groups = [each.material.groups for each in compress(analyses, in_mean)]
    weakest = _weakest(mean, sets)
    absences = _absences(dict(compress(zip(timelines, ranked, strict=True), in_mean)))
    return replace(
        mean,
        sets=sets,
        weakest_set=weakest,
        left_out_of_mean=tuple(sorted(set.union(*ranked) - everywhere)),
        material=replace(
            mean.material,
            groups=sum(groups) if all(groups) else 0,
            group_name=analyses[0].material.group_name,
            has_words=analyses[0].material.has_words,
            utterances=sum(each.material.utterances for each in compress(analyses, in_mean)),
        ),
        answer=replace(mean.answer, cautions=(*_lost_sets(mean, sets), *mean.answer.cautions)),
        # More data for one set would not settle the mean.
        steps=tuple(step for step in weakest.analysis.steps if not isinstance(step, MoreData)),
        make_review=partial(_review, sets),
        notes=(*of_test_sets({each.name: each.analysis.notes for each in sets}), *absences),
        failures=tuple(_failures(mean, sets, settings)),
    )


def _check(runs: Sequence[Run], settings: AnalysisOptions) -> None:
    if any(run.scoring.of_the_test != runs[0].scoring.of_the_test for run in runs):
        raise refusal("analysis.sets_scored_apart", names=listing(run.test_set_name for run in runs))
    systems = [system for run in runs for system in run.systems]
    for name in _OPTIONS_THAT_NAME:
        if pattern := getattr(settings, name):
            matching(systems, pattern, "--" + name.replace("_", "-"))
    if settings.fail_if_worse_than and not any(_for_systems(settings, run.systems).fail_if_worse_than for run in runs):
        raise refusal("analysis.nothing_on_any_set", system=settings.fail_if_worse_than)


def _of_one_set(line: Timeline, settings: AnalysisOptions, details: bool) -> Analysis:
    return analyze(line, _for_systems(settings, line.test_sets[line.current].systems), details)


def _featuring(label: str, line: Timeline, settings: AnalysisOptions) -> AnalysisOptions:
    """The settings with this system featured, if it ran the set. Otherwise its label could match another prompt."""
    ran = any(system.label == label for system in line.test_sets[line.current].systems)
    return replace(settings, feature=label if ran else "")


def _for_the_mean(settings: AnalysisOptions) -> AnalysisOptions:
    """The settings without floors, which hold for each set, and without item text, which only each set shows."""
    return replace(settings, baseline=settings.fail_if_worse_than or settings.baseline, fail_under=(), item_text=False)


def _for_systems(settings: AnalysisOptions, systems: Iterable[System]) -> AnalysisOptions:
    """The settings without the options that name a system that is not among these."""
    known = list(systems)
    absent = {
        name: "" for name in _OPTIONS_THAT_NAME if not any(each.matches(getattr(settings, name)) for each in known)
    }
    if not any(not system.recorded and not system.matches(settings.fail_if_worse_than) for system in known):
        absent["fail_if_worse_than"] = ""
    return replace(settings, **absent)  # type: ignore[arg-type]


def _failures(mean: Analysis, sets: Sequence[TestSet], settings: AnalysisOptions) -> list[Note]:
    """The gates that fail on any set, or else on the mean, where small falls on many sets show."""
    found = [replace(failure, test_set=each.name) for each in sets for failure in each.analysis.failures]
    if settings.fail_if_worse_than:
        found += _sets_not_run(sets, settings.fail_if_worse_than)
    return found or list(mean.failures)


def _sets_not_run(sets: Sequence[TestSet], pattern: str) -> Iterator[Note]:
    """A candidate does not pass on a set that the baseline ran and it did not."""
    of_this_run = {own.system.label for each in sets for own in each.analysis.ranked if not own.earlier}
    for each in sets:
        ran = {own.system.label: own for own in each.analysis.ranked}
        if baseline := next((own for own in ran.values() if own.system.matches(pattern)), None):
            values = {"baseline": baseline.system.label, "n": 0, "total": baseline.own_score.count("n")}
            for label in sorted(of_this_run - ran.keys()):
                yield Note("gate.partial", values | {"system": label}, test_set=each.name)


def _absences(ranked: Mapping[str, set[str]]) -> Iterator[Note]:
    """A warning for each system that is not in the mean. `ranked` has the systems of each set that is."""
    for label in sorted(set.union(*ranked.values()) - set.intersection(*ranked.values())):
        lacked = listing(name for name, labels in ranked.items() if label not in labels)
        yield Note("read.not_in_mean", {"system": clip(label), "sets": lacked}, warning=True, on_pages=True)


def _most_sets_of_one_system(ranked: Sequence[set[str]]) -> tuple[bool, ...]:
    """Whether each set is in the mean. All are, unless no system ran them all."""
    ran = Counter(tuple(label in each for each in ranked) for label in sorted(set.union(*ranked)))
    return max(ran, key=lambda sets: (sum(sets), ran[sets]))


def _lost_sets(mean: Analysis, sets: Sequence[TestSet]) -> list[Caution]:
    """The sets on which the leading system is beaten, with Holm's correction over all sets and rivals."""
    tests = {}
    for each in (each for each in sets if each.in_mean):
        own = each.analysis.standing_of(mean.leading)
        for pair in each.analysis.pairs:
            if pair.first is own and not pair.second.set_aside:
                tests[LostSet(each.name, own, pair.second)] = pair.comparison
            elif pair.second is own and not pair.first.set_aside:
                tests[LostSet(each.name, own, pair.first)] = turned(pair.comparison)
    lost: dict[str, LostSet] = {}
    for loss, test in zip(tests, corrected(list(tests.values())), strict=True):
        if outcome(test, METRICS[mean.metric].direction) == "worse":
            lost.setdefault(loss.test_set, loss)  # to the highest rival
    if not lost:
        return []
    first, *others = lost
    return [lost[first], MoreLostSets(tuple(others))] if others else [lost[first]]


def _weakest(mean: Analysis, sets: Sequence[TestSet]) -> TestSet:
    """The set of the mean on which the featured system scores worst."""

    def merit(each: TestSet) -> tuple[bool, float]:
        value = each.analysis.standing_of(mean.featured).score.values[mean.metric]
        return value is None, METRICS[mean.metric].merit(value or 0)

    return min((each for each in sets if each.in_mean), key=merit)


def _review(sets: Sequence[TestSet]) -> Review:
    """Each set's sheets, one below another, with the set's name in the second column."""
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
