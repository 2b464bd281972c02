"""Two or three systems side by side, with a row for each figure that a decision turns on."""

from collections.abc import Sequence
from dataclasses import replace

from reportgen.compose.kinds.parts import KindPages
from reportgen.compose.targets import bound_text, value_text
from reportgen.compose.words import OFF_TARGET, Words
from reportgen.language.text import Text, as_text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.answer import MissesTargets, Rejected, Tie
from reportgen.model.document import Figure, Scorecard, ScoreColumn, ScoreRow
from reportgen.model.gates import FAILED
from reportgen.model.metrics import EDITS, METRICS, PRICES
from reportgen.model.ranking import Standing
from reportgen.model.score import Score
from reportgen.model.targets import Target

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
    on_target = {each.name for each in analysis.targets if not each.label}
    rows += [_row(pages, systems, name) for name in _figures(pages, systems) if name not in on_target]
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


def _figures(pages: KindPages, systems: Sequence[Standing]) -> list[str]:
    """The kind's own metrics, any in which the winner loses, sentences with a false alarm, time and cost."""

    def is_known(name: str) -> bool:
        return any(name in each.score.values for each in systems)

    analysis = pages.analysis
    losses = [each.name for each in analysis.findings.given_up]
    names = [*pages.columns().scorecard, analysis.metric, *(name for name in losses if name in pages.words.metrics)]
    names.append("share_with_false_alarm")
    timed = [each.score.values for each in systems if "seconds" in each.score.values]
    if "seconds" in losses or not all("seconds_median" in values for values in timed):
        names.append("seconds")
    else:
        names.append("seconds_median")
    return [name for name in dict.fromkeys([*names, "cost"]) if is_known(name)]


def _row(pages: KindPages, systems: Sequence[Standing], name: str) -> ScoreRow:
    words, values = pages.words, [each.score.values.get(name) for each in systems]
    if name in PRICES:
        figures = tuple(Figure(as_text(shown)) for shown in words.prices(values, name))
        return ScoreRow(words.say(_PRICES[name][0]), _term(pages, name), figures)
    figures = tuple(
        _figure(pages, each.score, name, shown if name in each.score.values else "–")
        for each, shown in zip(systems, words.figures(values, name), strict=True)
    )
    return ScoreRow(_question(pages, name), _term(pages, name), figures)


def _target_row(pages: KindPages, systems: Sequence[Standing], number: int) -> ScoreRow:
    words, target = pages.words, pages.analysis.targets[number]
    figures = []
    for standing in systems:
        found = standing.targets[number]
        shown = value_text(words, found) + (f" {OFF_TARGET}" if found.is_missed else "")
        figure = Figure(as_text(shown), percent=_percent(found.value, target.name), tone=_tone(target.name))
        if not target.label and target.name in words.metrics:
            ranked = standing.score.values.get(target.name)
            figure = _figure(pages, standing.score, target.name, shown)
            if ranked != found.value:  # a target counts all of a system's items, and the other rows only shared ones
                in_ranking = words.figure(ranked, target.name) + (f" {OFF_TARGET}" if found.is_missed else "")
                on_all = words.say("scorecard.on_all", value=value_text(words, found))
                figure = replace(_figure(pages, standing.score, target.name, in_ranking), detail=on_all)
        figures.append(figure)
    goal = words.say(
        "scorecard.at_most" if target.lower_is_better else "scorecard.at_least", bound=bound_text(words, target)
    )
    return ScoreRow(*_titles(pages, target, goal), tuple(figures), _percent(target.bound, target.name))


def _titles(pages: KindPages, target: Target, goal: Text) -> tuple[Text, Text]:
    words = pages.words
    if target.label:
        key = "scorecard.class_recall" if target.name == "recall" else "scorecard.class_precision"
        question, term = words.say(key, label=words.names.shown("classes", target.label)), words.column(target.name)
        return question, spaced(as_text(f"{term} ·"), goal)
    if target.name in PRICES:
        return words.say(_PRICES[target.name][0]), spaced(_term(pages, target.name), as_text("·"), goal)
    if target.name == "share_with_false_alarm" or words.metrics[target.name].measure:
        return _question(pages, target.name), goal
    return _question(pages, target.name), spaced(as_text(f"{words.column(target.name)} ·"), goal)


def _question(pages: KindPages, metric: str) -> Text:
    own = pages.columns().questions.get(metric)
    return pages.words.say(own) if own else pages.words.about("ask", metric)


def _term(pages: KindPages, name: str) -> Text:
    words = pages.words
    if name in PRICES:
        row = pages.task().priced_by or words.language.nouns["item"]
        return words.say(_PRICES[name][1], row=row.one, rows=row.many)
    if name in _HINTS:
        return words.say(_HINTS[name], metric=words.column(name))
    if words.metrics[name].measure:
        return words.say("scorecard.mean_lower" if words.metrics[name].lower_is_better else "scorecard.mean_higher")
    if METRICS[name].lower_is_better:
        return words.say("scorecard.hint_lower", metric=words.column(name))
    return as_text(words.column(name))


def _figure(pages: KindPages, score: Score, metric: str, shown: str) -> Figure:
    words = pages.words
    details = [_counts(words, score, metric)] if score.values.get(metric) is not None else []
    if metric == pages.analysis.metric and words.bounds(score):
        details.append(words.text("scorecard.likely", span=words.span(score)))
    detail = as_text(", ".join(filter(None, details)))
    return Figure(as_text(shown), detail, _percent(score.values.get(metric), metric), _tone(metric))


def _counts(words: Words, score: Score, metric: str) -> str:
    """The counts behind a share. A mean over test sets has none."""
    if metric == "share_with_false_alarm" and "units" in score.values:
        return words.text("met.of", part=score.count("units_with_false_alarm"), whole=score.count("units"))
    if score.on_test and not score.counts:  # they would not give the weighted figure
        return ""
    if metric in ("wer", "cer") and "reference_length" in score.values:
        return words.text("scorecard.edits", n=sum(map(score.count, EDITS)))
    if "tp" in score.values and metric in ("recall", "precision", "false_alarm_rate"):
        counts = score.expected_counts
        if metric == "recall":
            return words.text("scorecard.caught", tp=counts.tp, real=counts.real)
        if metric == "precision":
            return words.text("scorecard.right_flags", tp=counts.tp, flagged=counts.flagged)
        return words.text("met.of", part=counts.fp, whole=counts.others)
    if metric == "accuracy" and (score.cells or score.classes) and not score.on_test:
        return words.text("met.of", part=score.right, whole=score.count("n"))
    return ""


def _percent(value: float | None, name: str) -> float | None:
    """How much of its bar a figure fills. One that does not end at 1 has no bar."""
    metric = METRICS.get(name)
    if value is None or metric is None or not (metric.is_percent or metric.is_in_points):
        return None
    return max(0, min(100, 100 * value))


def _tone(name: str) -> str:
    if name in ("share_with_false_alarm", "false_alarm_rate"):
        return "false_alarm"
    return "muted" if name in METRICS and METRICS[name].lower_is_better else "caught"
