"""Two or three systems side by side, with a row for each figure that a decision turns on."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.words import OFF_TARGET, Words
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.answer import MissesTargets, Rejected, Tie
from reportgen.model.document import Figure, Scorecard, ScoreColumn, ScoreRow
from reportgen.model.gates import FAILED
from reportgen.model.metrics import COST, MEDIAN_SECONDS, SECONDS, Metric
from reportgen.model.ranking import Standing
from reportgen.model.runs import EDITS
from reportgen.model.score import Score
from reportgen.model.targets import Target
from reportgen.stats.metrics import ACCURACY, FALSE_ALARM_RATE, PRECISION, RECALL, SHARE_WITH_FALSE_ALARM

_PRICES = {
    "cost": ("scorecard.cost", "scorecard.cost_per"),
    "seconds": ("scorecard.time", "scorecard.mean_per"),
    "seconds_median": ("scorecard.time", "scorecard.median_per"),
    "seconds_p95": ("scorecard.slow_time", "scorecard.p95_per"),
}
_HINTS = {
    "f1": "scorecard.hint_f1",
    "fbeta": "scorecard.hint_f1",
    "kappa": "scorecard.hint_kappa",
    "weighted_kappa": "scorecard.hint_kappa",
    "mcc": "scorecard.hint_kappa",
    "share_with_false_alarm": "scorecard.hint_fewer",
}


def scorecard(pages: KindPages) -> Scorecard:
    words, analysis = pages.words, pages.analysis
    systems = analysis.on_scorecard
    columns = tuple(
        ScoreColumn(_role(words, analysis, each, len(systems)), as_text(words.short(each)), each is analysis.chosen)
        for each in systems
    )
    rows = [_target_row(pages, systems, number) for number in range(len(analysis.targets))]
    on_target = {each.metric for each in analysis.targets}
    rows += [_row(pages, systems, metric) for metric in _figures(pages, systems) if metric not in on_target]
    return Scorecard(words.say("scorecard.corner"), columns, tuple(rows))


def _role(words: Words, analysis: Analysis, standing: Standing, count: int) -> Text:
    answer, roles = analysis.answer, []
    if standing is analysis.baseline:
        roles.append("role.in_use" if analysis.baseline_is_named else "role.earlier_leader")
    failure = next((each for each in analysis.failures if each.label == standing.system.label), None)
    ends = answer.ends if isinstance(answer, Tie) else None
    if failure and standing is not analysis.chosen:
        roles.append("role.failed" if failure.status == FAILED else "role.unproven")
    elif standing is analysis.chosen and count > 1:
        roles.append("role.recommended")
    elif ends and standing in (ends.sparing, ends.eager):
        roles.append("role.sparing" if standing is ends.sparing else "role.eager")
    elif isinstance(answer, Tie) and not answer.is_unlike and standing in answer.among:
        roles.append("role.tied")
    elif isinstance(answer, Rejected) and isinstance(answer.objection, MissesTargets) and standing is answer.subject:
        roles.append("role.nearest")
    elif standing is analysis.examined and answer.subject.earlier and not roles:
        roles.append("role.of_this_run")
    elif analysis.chosen and count > 1 and not roles:
        roles.append("role.alternative")
    elif standing is analysis.order.highest and count > 1 and not roles:
        roles.append("role.highest")
    return as_text(" · ".join(words.text(role, metric=words.metric()) for role in roles))


def _figures(pages: KindPages, systems: Sequence[Standing]) -> list[Metric]:
    """The kind's own metrics, any in which the winner loses, sentences with a false alarm, time and cost."""
    analysis = pages.analysis
    losses = [each.metric for each in analysis.findings.given_up]
    metrics = [*pages.columns().scorecard, analysis.metric, *(each for each in losses if not each.is_price)]
    has_medians = all(each.score.has(MEDIAN_SECONDS) for each in systems if each.score.has(SECONDS))
    metrics += [SHARE_WITH_FALSE_ALARM, MEDIAN_SECONDS if has_medians and SECONDS not in losses else SECONDS, COST]
    return [metric for metric in dict.fromkeys(metrics) if any(each.score.has(metric) for each in systems)]


def _row(pages: KindPages, systems: Sequence[Standing], metric: Metric) -> ScoreRow:
    words, values = pages.words, [each.score.of(metric) for each in systems]
    if metric.is_price:
        figures = tuple(Figure(as_text(shown)) for shown in words.prices(values, metric))
        return ScoreRow(words.say(_PRICES[metric.name][0]), _term(pages, metric), figures)
    figures = tuple(
        _figure(pages, each.score, metric, shown if each.score.has(metric) else "–")
        for each, shown in zip(systems, words.figures(values, metric), strict=True)
    )
    return ScoreRow(_question(pages, metric), _term(pages, metric), figures)


def _target_row(pages: KindPages, systems: Sequence[Standing], number: int) -> ScoreRow:
    words, target = pages.words, pages.analysis.targets[number]
    figures = []
    for standing in systems:
        found = standing.targets[number]
        shown = words.attained(found) + (f" {OFF_TARGET}" if found.is_missed else "")
        figure = Figure(as_text(shown), percent=_percent(found.value, target.metric), tone=_tone(target.metric))
        if not target.metric.label and not target.metric.is_price:
            ranked = standing.score.of(target.metric)
            figure = _figure(pages, standing.score, target.metric, shown)
            if ranked != found.value:  # a target counts all of a system's items, and the other rows only shared ones
                in_ranking = words.figure(ranked, target.metric) + (f" {OFF_TARGET}" if found.is_missed else "")
                on_all = words.say("scorecard.on_all", value=words.attained(found))
                figure = replace(_figure(pages, standing.score, target.metric, in_ranking), detail=on_all)
        figures.append(figure)
    goal = words.say(
        "scorecard.at_most" if target.metric.lower_is_better else "scorecard.at_least", bound=words.bound(target)
    )
    return ScoreRow(*_titles(pages, target, goal), tuple(figures), _percent(target.bound, target.metric))


def _titles(pages: KindPages, target: Target, goal: Text) -> tuple[Text, Text]:
    words = pages.words
    if target.metric.label:
        key = "scorecard.class_recall" if target.metric.name == "recall" else "scorecard.class_precision"
        question, term = (
            words.say(key, label=words.names.shown("classes", target.metric.label)),
            words.column(replace(target.metric, label="")),
        )
        return question, spaced(as_text(f"{term} ·"), goal)
    if target.metric.is_price:
        return words.say(_PRICES[target.metric.name][0]), spaced(_term(pages, target.metric), as_text("·"), goal)
    if target.metric == SHARE_WITH_FALSE_ALARM or target.metric.measure:
        return _question(pages, target.metric), goal
    return _question(pages, target.metric), spaced(as_text(f"{words.column(target.metric)} ·"), goal)


def _question(pages: KindPages, metric: Metric) -> Text:
    own = pages.columns().questions.get(metric)
    return pages.words.say(own) if own else pages.words.about("ask", metric)


def _term(pages: KindPages, metric: Metric) -> Text:
    words = pages.words
    if metric.is_price:
        row = pages.introduction().priced_by or words.language.nouns["item"]
        return words.say(_PRICES[metric.name][1], row=row.one, rows=row.many)
    if metric.name in _HINTS:
        return words.say(_HINTS[metric.name], metric=words.column(metric))
    if metric.measure:
        return words.say("scorecard.mean_lower" if metric.lower_is_better else "scorecard.mean_higher")
    if metric.lower_is_better:
        return words.say("scorecard.hint_lower", metric=words.column(metric))
    return as_text(words.column(metric))


def _figure(pages: KindPages, score: Score, metric: Metric, shown: str) -> Figure:
    words = pages.words
    details = [_counts(words, score, metric)] if score.of(metric) is not None else []
    if metric == pages.analysis.metric and words.bounds(score):
        details.append(words.text("scorecard.likely", span=words.span(score)))
    detail = as_text(", ".join(filter(None, details)))
    return Figure(as_text(shown), detail, _percent(score.of(metric), metric), _tone(metric))


def _counts(words: Words, score: Score, metric: Metric) -> str:
    """The counts behind a share. A mean over test sets has none."""
    if metric == SHARE_WITH_FALSE_ALARM and "units" in score.values:
        return words.text("met.of", part=score.count("units_with_false_alarm"), whole=score.count("units"))
    if score.on_test and not score.counts:  # they would not give the weighted figure
        return ""
    if metric.display == "fine_percent" and "reference_length" in score.values:
        return words.text("scorecard.edits", n=sum(map(score.count, EDITS)))
    if "tp" in score.values and metric in (RECALL, PRECISION, FALSE_ALARM_RATE):
        counts = score.expected_counts
        if metric == RECALL:
            return words.text("scorecard.caught", tp=counts.tp, real=counts.real)
        if metric == PRECISION:
            return words.text("scorecard.right_flags", tp=counts.tp, flagged=counts.flagged)
        return words.text("met.of", part=counts.fp, whole=counts.others)
    if metric == ACCURACY and (score.cells or score.classes) and not score.on_test:
        return words.text("met.of", part=score.right, whole=score.count("n"))
    return ""


def _percent(value: float | None, metric: Metric) -> float | None:
    """How much of its bar a figure fills. One that does not end at 1 has no bar."""
    if value is None or not (metric.is_percent or metric.is_in_points):
        return None
    return max(0, min(100, 100 * value))


def _tone(metric: Metric) -> str:
    if metric in (SHARE_WITH_FALSE_ALARM, FALSE_ALARM_RATE):
        return "false_alarm"
    return "muted" if metric.lower_is_better and not metric.measure else "caught"
