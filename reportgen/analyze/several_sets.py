"""Several test sets: each analysed apart, and their mean."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from reportgen.analyze.analysis import analyze
from reportgen.analyze.contest import Contest
from reportgen.analyze.decide.best_threshold import with_best_thresholds
from reportgen.analyze.decide.gates import Gates, gates_of
from reportgen.analyze.diagnose.item_list import stacked_lists
from reportgen.analyze.diagnose.review import MOST_CONTENDERS
from reportgen.analyze.diagnose.steps import next_steps
from reportgen.analyze.mean_run import mean_run
from reportgen.errors import clip, listing, refusal
from reportgen.language.messages import Phrase
from reportgen.model.analysis import Analysis, Material, Review, TestSet
from reportgen.model.gates import Duel, Floor
from reportgen.model.item_list import ItemList
from reportgen.model.metrics import Metric
from reportgen.model.notes import Note, of_test_sets
from reportgen.model.ranking import Standing
from reportgen.model.runs import System, Timeline, matching
from reportgen.model.values import Category, Several, side_by_side
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.significance import corrected

_OPTIONS_THAT_NAME = ("feature", "baseline", "fail_if_worse_than")
_Rivals = tuple[Standing, Standing]


def analyze_all(timelines: Mapping[str, Timeline], settings: AnalysisOptions, details: bool) -> Analysis:
    """The analysis of the one test set; or that of the mean of several, with each set's own in its `sets`."""
    if settings.common_threshold == "best":
        timelines = with_best_thresholds(timelines, settings)
    if len(timelines) == 1:
        [(name, line)] = timelines.items()
        contest = Contest.of(line, settings)
        return analyze(contest, gates_of(contest, {name: contest}, settings), details)

    _check(timelines.values(), settings)
    # The targets are on the mean, and so is the choice of a system to follow.
    for_a_set = replace(settings, require=(), feature="")
    contests = {
        name: Contest.of(replace(line, gone=()), _for_systems(for_a_set, line.test_sets[line.current].systems))
        for name, line in timelines.items()
    }
    ranked = {name: {own.whole.system.label for own in each.ranking.comparable} for name, each in contests.items()}
    shared = _most_sets_of_one_system(ranked)
    in_mean = [name for name in shared if not contests[name].scorer.has_nothing_to_find] or shared
    everywhere = set.intersection(*(ranked[name] for name in shared))
    run = mean_run([contests[name].scorer.run for name in in_mean], everywhere)
    if in_mean != shared:
        run = replace(run, all_sets=mean_run([contests[name].scorer.run for name in shared], everywhere))
    date = max(line.date for line in timelines.values())
    of_mean = replace(_for_systems(settings, run.systems), item_text=False, baseline=settings.baseline)
    line = Timeline((run,), 0, date, gone=next(iter(timelines.values())).gone)
    whole = Contest.of(line, of_mean, [contests[name] for name in shared])
    gates = gates_of(whole, contests, settings)
    mean = analyze(whole, gates, details)

    failures = Gates(tuple(mean.failures))
    sets = tuple(
        TestSet(name, replace(analyze(each, failures, details, mean.featured.system.label), gates=()), name in in_mean)
        for name, each in contests.items()
    )
    lost = _lost_sets(mean, sets, contests) if details else {}
    sets = tuple(replace(each, is_lost=each.name in lost) for each in sets)
    weakest = _weakest(mean, sets)
    notes = of_test_sets(
        {each.name: [note for note in each.analysis.notes if note.warning or note.on_pages] for each in sets}
    )
    notes += [note for note in mean.notes if note.key == "read.try_best_threshold"]
    notes += _absences({name: ranked[name] for name in shared})
    if apart := [name for name in shared if name not in in_mean]:
        notes.append(Note("read.nothing_to_find_in", {"sets": listing(apart)}, caveat="caveat.nothing_to_find_in"))
    if len(shared) < len(sets):
        notes.append(Note("read.sets_apart", {"n": len(sets) - len(shared)}, caveat="caveat.sets_apart"))
    return replace(
        mean,
        sets=sets,
        weakest_set=weakest,
        left_out_of_mean=tuple(sorted(set.union(*ranked.values()) - everywhere)),
        material=_material(mean.material, [each.analysis.material for each in sets if each.in_mean]),
        answer=replace(mean.answer, cautions=(*_cautions(lost, mean.metric), *mean.answer.cautions)),
        # More data for one set would not settle the mean.
        steps=next_steps([*mean.steps, *(step for step in weakest.analysis.steps if step.about != "answer")]),
        make_review=partial(_review, mean, sets),
        make_item_list=partial(_item_list, sets, weakest),
        notes=tuple(notes),
    )


def _material(of_mean: Material, of_sets: Sequence[Material]) -> Material:
    return replace(
        of_mean,
        groups=of_mean.groups if all(each.groups for each in of_sets) else 0,
        group_name=of_sets[0].group_name,
        has_words=of_sets[0].has_words,
        utterances=sum(each.utterances for each in of_sets),
    )


def _check(timelines: Collection[Timeline], settings: AnalysisOptions) -> None:
    runs = [line.test_sets[line.current] for line in timelines]
    if any(run.scoring.of_the_test != runs[0].scoring.of_the_test for run in runs):
        raise refusal("analysis.sets_scored_apart", names=listing(run.test_set_name for run in runs))
    systems = [system for line in timelines for run in line.test_sets for system in run.systems]
    for name in _OPTIONS_THAT_NAME:
        if pattern := getattr(settings, name):
            matching(
                systems if name == "baseline" else [each for run in runs for each in run.systems],
                pattern,
                "--" + name.replace("_", "-"),
            )


def _for_systems(settings: AnalysisOptions, systems: Iterable[System]) -> AnalysisOptions:
    """The settings without the options that name a system that is not among these."""
    known = list(systems)
    absent = {
        name: "" for name in _OPTIONS_THAT_NAME if not any(each.matches(getattr(settings, name)) for each in known)
    }
    return replace(settings, **absent)  # type: ignore[arg-type]


def _absences(ranked: Mapping[str, set[str]]) -> Iterator[Note]:
    """A warning for each system that is not in the mean. `ranked` has the systems of each set that is."""
    for label in sorted(set.union(*ranked.values()) - set.intersection(*ranked.values())):
        lacked = listing(name for name, labels in ranked.items() if label not in labels)
        yield Note("read.not_in_mean", {"system": clip(label), "sets": lacked}, warning=True, on_pages=True)


def _most_sets_of_one_system(ranked: Mapping[str, set[str]]) -> list[str]:
    """The names of all the sets; or, if no system ran them all, of the most that one did."""
    labels = sorted(set.union(*ranked.values()))
    ran = Counter(tuple(name for name in ranked if label in ranked[name]) for label in labels)
    return list(max(ran, key=lambda names: (len(names), ran[names])))


def _lost_sets(mean: Analysis, sets: Sequence[TestSet], contests: Mapping[str, Contest]) -> dict[str, _Rivals]:
    """The sets on which the leading system is beaten, and by whom. Holm's correction is over all sets and rivals."""
    tests, out = {}, {each.system.label for each in mean.ranked if each.out_by_targets}
    for each in (each for each in sets if each.in_mean):
        ranking = contests[each.name].ranking
        own = ranking.entry_of(each.analysis.standing_of(mean.leading))
        for rival in ranking.comparable:
            if rival is not own and rival.standing.system.label not in out:
                tests[each.name, (own.standing, rival.standing)] = ranking.compare(own, rival)
    lost: dict[str, _Rivals] = {}
    for (name, rivals), test in zip(tests, corrected(list(tests.values())), strict=True):
        if test.change == "worse":
            lost.setdefault(name, rivals)  # to the highest rival
    return lost


def _cautions(lost: Mapping[str, _Rivals], metric: Metric) -> Iterator[Phrase]:
    if not lost:
        return
    first, *others = lost
    own, rival = lost[first]
    scores = side_by_side(own.score.of(metric), rival.score.of(metric), metric)
    yield Phrase("answer.lost_set", set=Category(first), system=own, rival=rival, **scores)
    if others:
        yield Phrase("answer.lost_sets", n=len(others), sets=Several([*map(Category, others)], 3))


def _weakest(mean: Analysis, sets: Sequence[TestSet]) -> TestSet:
    """The set on which the featured system failed a gate, or else the set of the mean on which it scores worst."""
    for found in (each.found for each in mean.failures if each.label == mean.featured.system.label):
        if isinstance(found, Duel | Floor) and found.test_set:
            return next(each for each in sets if each.name == found.test_set)

    def merit(each: TestSet) -> tuple[bool, float]:
        value = each.analysis.standing_of(mean.featured).score.of(mean.metric)
        return value is None, mean.metric.merit(value or 0)

    return min((each for each in sets if each.in_mean), key=merit)


def _item_list(sets: Sequence[TestSet], weakest: TestSet) -> ItemList | None:
    sizes = {each.name: each.analysis.first.own_score.count("n") for each in sets}
    made = {each.name: each.analysis.make_item_list(sizes[each.name] / sum(sizes.values())) for each in sets}
    lists = {name: each for name, each in made.items() if each}
    return stacked_lists(lists, weakest.name if weakest.name in lists else next(iter(lists))) if lists else None


def _review(mean: Analysis, sets: Sequence[TestSet], covered: Sequence[str]) -> Review:
    """Each set's sheets, one below another, with the set's name in the second column."""
    shown = [*(each.analysis.examined for each in sets), mean.baseline, *mean.order.tied[:MOST_CONTENDERS]]
    labels = list(dict.fromkeys(each.system.label for each in shown if each))  # the same columns for every set
    reviews = {each.name: each.analysis.make_review(covered, labels) for each in sets}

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
