"""What must be seen wherever the answer is."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.analyze.decide.off_target import missed_by
from reportgen.analyze.decide.ranking import Entry, Ranking
from reportgen.analyze.system_rows import shared_items
from reportgen.language.messages import Phrase
from reportgen.model.answer import Answer, BeatsBaseline, Best, Recommended
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.targets import Attainment
from reportgen.model.values import side_by_side


def with_cautions(answer: Answer, ranking: Ranking, weak_slice: Phrase | None) -> Answer:
    """The answer with its cautions, the gravest first."""
    found = [*_of_those_set_aside(answer, ranking), *_on_targets(answer, ranking), weak_slice]
    found.append(_repeats_overlap(answer, ranking))
    if isinstance(answer, Recommended) and answer.action == "switch" and answer.subject.earlier:
        found.insert(0, Phrase("answer.from_an_earlier_run", system=answer.subject))
    return replace(answer, cautions=tuple(filter(None, found)))


def _of_those_set_aside(answer: Answer, ranking: Ranking) -> Iterator[Phrase]:
    metric, left_behind = ranking.scorer.metric, not_rerun(answer, ranking)
    if left_behind:
        found = ranking.compare(ranking.entry_of(answer.subject), left_behind)
        scores = side_by_side(found.own, found.other, metric)
        yield Phrase("answer.not_rerun", rival=left_behind.standing, n=found.shared, **scores)
    for rival in filter(_is_kept_out, ranking.entries):
        test = rival.standing.against_best
        if test and test.paired and test.verdict == "worse":
            if rival is not left_behind:
                scores = side_by_side(test.own, test.other, metric)
                yield Phrase(
                    "answer.outdone", system=ranking.first.standing, rival=rival.standing, n=test.shared, **scores
                )
            return


def _is_kept_out(entry: Entry) -> bool:
    return entry.standing.set_aside and not entry.standing.out_by_targets


def not_rerun(answer: Answer, ranking: Ranking) -> Entry | None:
    """The best of the earlier systems that only the new items keep out of the ranking, unless it is beaten."""
    subject = ranking.entry_of(answer.subject)
    for rival in filter(_is_kept_out, ranking.entries):
        ran_all_of_its_time = rival.standing.earlier and not len(rival.missing)
        lacks_some = 0 < len(shared_items([subject.whole, rival.whole])) < len(subject.whole.items)
        is_an_option = missed_by(rival) <= missed_by(subject)
        if ran_all_of_its_time and lacks_some and is_an_option and ranking.compare(subject, rival).verdict != "better":
            return rival
    return None


def targets_in_doubt(answer: Answer) -> list[Attainment]:
    """Those to both sides of which the recommended system's interval reaches."""
    return [each for each in answer.subject.targets if each.is_within_chance and isinstance(answer, Recommended)]


def _on_targets(answer: Answer, ranking: Ranking) -> Iterator[Phrase]:
    for each in targets_in_doubt(answer):
        assert each.interval
        low, high = (replace(each, value=end) for end in (each.interval.low, each.interval.high))
        key = "answer.just_misses" if each.is_missed else "answer.may_miss"
        yield Phrase(key, figure=each.target.metric, bound=each.target, value=each, low=low, high=high)
    for standing in dict.fromkeys((answer.subject, *(each.standing for each in ranking.tied))):
        for each in (each for each in standing.targets if each.is_unknown):
            yield Phrase("answer.unknown_figure", system=standing, figure=each.target.metric)


def _repeats_overlap(answer: Answer, ranking: Ranking) -> Phrase | None:
    """The tests allow for the choice of items, and not for a seed that trains a better or a worse model."""
    if not isinstance(answer, Recommended) or "repeat" not in ranking.scorer.run.rows:
        return None
    if isinstance(answer.ground, Best):
        beaten = ranking.contenders[1:]
    elif isinstance(answer.ground, BeatsBaseline) and ranking.baseline:
        beaten = [ranking.baseline]
    else:
        return None
    metric = ranking.comparer.metric
    own = min(_single_repeats(answer.subject, metric), key=metric.merit)
    for rival in beaten:
        other = max(_single_repeats(rival.standing, metric), key=metric.merit)
        if metric.merit(other) > metric.merit(own):
            scores = side_by_side(own, other, metric)
            return Phrase("answer.repeats_overlap", system=answer.subject, rival=rival.standing, **scores)
    return None


def _single_repeats(standing: Standing, metric: Metric) -> list[float]:
    """A system's lowest and highest score in a single repeat."""
    if spread := standing.own_score.spreads.get(metric.name):
        return [spread.low, spread.high]
    return [standing.own_score.of(metric) or 0]
