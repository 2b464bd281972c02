"""Whether the new thing helped: a new prompt on the same model, and a new model with the same prompt."""

from collections.abc import Collection, Sequence
from typing import Literal

from reportgen.analyze.contest import Contest
from reportgen.analyze.decide.ranking import Entry, Ranking, rows_to_compare
from reportgen.analyze.diagnose.changes import as_moves, compared
from reportgen.model.news import Contrast, Trial
from reportgen.model.ranking import Standing
from reportgen.model.runs import System


def known_systems(contest: Contest) -> list[System]:
    """Those of the earlier runs, on any test set."""
    known: list[System] = []
    for each in contest.sets:
        today = each.of_this_run.values()
        known += (own.system for own in each.lineup.points if own not in today and not own.system.replaced)
        known += (entry.whole.system for entry in each.pasts)
    return known


def new_entries(contest: Contest) -> list[Entry]:
    names = {system.name for system in known_systems(contest)}
    return [each for each in contest.ranking.of_this_run if each.whole.system.name not in names]


def trials(contest: Contest, chosen: Standing | None) -> tuple[Trial, ...]:
    ranking, known = contest.ranking, known_systems(contest)
    new = [each for each in new_entries(contest) if each is not ranking.baseline]
    models, prompts = {each.model for each in known}, {each.prompt for each in known}
    pairs = [(each, other) for each in new if (other := _counterpart(each, new, prompts, ranking))]
    tests = compared([rows_to_compare(*pair) for pair in pairs], contest.scorer)
    contrasts = [Contrast(a.standing, b.standing, as_moves(each)) for (a, b), each in zip(pairs, tests, strict=True)]
    baseline = ranking.baseline.standing if ranking.baseline else None
    contrasts.sort(key=lambda each: (each.new is not chosen, each.known is not baseline))

    by_new_thing: dict[tuple[Literal["prompt", "model", "system"], str], list[Contrast]] = {}
    for each in contrasts:
        own, beside = each.new.system, each.known.system
        if own.model == beside.model and own.prompt not in prompts:
            by_new_thing.setdefault(("prompt", own.prompt), []).append(each)
        elif own.prompt == beside.prompt and own.model not in models:
            by_new_thing.setdefault(("model", own.model), []).append(each)
        else:
            by_new_thing["system", own.label] = [each]
    return tuple(Trial(of, tuple(own)) for (of, _), own in by_new_thing.items())


def _counterpart(entry: Entry, new: Sequence[Entry], known_prompts: Collection[str], ranking: Ranking) -> Entry | None:
    """A known system that differs in one part alone, if there is one. Of those, it is the nearest to the baseline."""
    own = entry.whole.system
    candidates = [each for each in ranking.entries if each not in new]
    if own.prompt not in known_prompts:  # a new model shows a new prompt's effect as well as any
        of_model = [each for each in new if each.whole.system.model == own.model]
        candidates += (each for each in of_model if each.whole.system.prompt in known_prompts)
    in_use = ranking.baseline.whole.system if ranking.baseline else own

    def distance(other: Entry) -> tuple[int, int, bool]:
        system = other.whole.system
        return _parts_apart(own, system), _parts_apart(in_use, system), other is not ranking.baseline

    return min(candidates, key=distance, default=None)


def _parts_apart(one: System, other: System) -> int:
    return (one.model != other.model) + (one.prompt != other.prompt)
