"""The systems of one test set, or of a mean, ranked and with their pasts. The gates and the answer start from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from reportgen.analyze.decide.baseline import with_baseline
from reportgen.analyze.decide.coverage import lacking
from reportgen.analyze.decide.pasts import Past, pasts_of
from reportgen.analyze.decide.ranking import Entry, Ranking, rank
from reportgen.analyze.decide.targets import attainments, check_targets
from reportgen.analyze.lineup import Lineup
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import refusal
from reportgen.model.runs import System, Timeline
from reportgen.options.settings import AnalysisOptions


@dataclass(frozen=True, eq=False)
class Contest:
    lineup: Lineup
    ranking: Ranking
    pasts: dict[Entry, Past]
    parts: Sequence["Contest"]  # of a mean, the test sets

    @classmethod
    def of(cls, timeline: Timeline, settings: AnalysisOptions, parts: Sequence["Contest"] = ()) -> Self:
        lineup = Lineup.of(timeline, settings)
        _refuse_what_makes_no_sense(lineup.scorer)
        check_targets(settings.require, "--require", [lineup])
        scores = {own: lineup.scores[own] for own in lineup.latest}
        found = attainments(lineup.targets, lineup.latest, lineup)
        ranking = with_baseline(rank(scores, lineup.scorer, lineup.earlier, lacking(lineup.on_test_set), found), lineup)
        return cls(lineup, ranking, pasts_of(ranking, lineup), parts)

    @property
    def sets(self) -> Sequence["Contest"]:
        return self.parts or [self]

    @property
    def scorer(self) -> Scorer:
        return self.lineup.scorer

    @cached_property
    def of_this_run(self) -> dict[str, SystemRows]:
        """By label, the best first."""
        return {each.whole.system.label: each.whole for each in self.ranking.of_this_run}

    def past_of(self, label: str) -> Past | None:
        return next((past for entry, past in self.pasts.items() if entry.whole.system.label == label), None)


Sets = Mapping[str, Contest]  # by the name of each test set


def systems_of_this_run(sets: Sets) -> dict[str, System]:
    """By label, those that ran any of the sets."""
    return {label: own.system for each in sets.values() for label, own in each.of_this_run.items()}


def _refuse_what_makes_no_sense(scorer: Scorer) -> None:
    settings = scorer.settings
    if scorer.run.focus is None:
        for flag, value in (("--beta", settings.beta), ("--miss-cost", settings.miss_cost)):
            if value is not None:
                raise refusal("analysis.needs_focus", flag=flag)
        if settings.base_rate:
            raise refusal("analysis.base_rate_needs_focus")
    elif settings.base_rate and not scorer.run.rows["weight"][scorer.run.rows["truth"] != scorer.run.focus].any():
        raise refusal("analysis.base_rate_needs_others")
    margin, metric = settings.margin, scorer.metric
    if margin is not None and margin >= 1 and (metric.is_percent or metric.is_in_points):
        raise refusal("analysis.margin_above_all", margin=margin, metric=metric.name, share=margin / 100)
