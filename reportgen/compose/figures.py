"""The few figures that a decision turns on, for the two systems of page 1."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.compose.kind_pages import KindPages, pair_of
from reportgen.compose.roles import is_a_change
from reportgen.compose.targets import as_ranked, how_judged
from reportgen.language.text import Text, as_text
from reportgen.model.answer import BeatsBaseline, Best, Cheaper, Recommended, RivalIsOut, Tie
from reportgen.model.document import Figure, Figures
from reportgen.model.gates import Duel, Floor
from reportgen.model.metrics import COST, MEDIAN_SECONDS, RIGHT_EVERY_REPEAT, SECONDS, Metric
from reportgen.model.score import Score
from reportgen.stats.metrics import ACCURACY, FALSE_ALARM_RATE, PRECISION, RECALL, SHARE_WITH_FALSE_ALARM

_ENOUGH, MOST_FIGURES = 3, 4
_PRICES = {
    "cost": ("figure.cost", "figure.cost_per"),
    "seconds": ("figure.time", "figure.mean_per"),
    "seconds_median": ("figure.time", "figure.median_per"),
    "seconds_p95": ("figure.slow_time", "figure.p95_per"),
}


def figures(pages: KindPages, most: int | None = None) -> Figures:
    """If some must be left out, the targets and what decides the answer are kept."""
    analysis, found, losses = pages.analysis, pages.analysis.findings.head_to_head, _losses(pages)
    targets = sorted(range(len(analysis.targets)), key=lambda at: not pair_of(pages)[0][0].targets[at].is_missed)
    told = [each.metric for each in analysis.targets]
    deciding = _known(pages, _deciding(pages), but=told)
    counts = list(_of_harms(pages))
    # A gain is never shown without its loss. The headline of a later run has the counts already.
    if most and (len(told + deciding) + len(counts) > most or (found and found.moves[1:])):
        counts = []
    told += deciding
    if most and counts and pages.has_outcomes:  # the picture has recall and precision, and the counts tell the loss
        told += (each for each in (*losses, RECALL, PRECISION) if not each.is_price)
    further = _known(pages, [*losses, RIGHT_EVERY_REPEAT, _time(pages, deciding), COST], but=told)
    shown = [
        *counts,
        *(_of_target(pages, at) for at in targets),
        *(_of_metric(pages, each) for each in deciding + further),
    ]
    others = _known(pages, [SHARE_WITH_FALSE_ALARM, *pages.columns().on_page_one], but=told + further)
    fillers = [*(_of_metric(pages, each) for each in others), *_of_items(pages)]
    shown += fillers[: max(0, _ENOUGH - len(shown)) if most else None]
    return Figures(tuple(shown[:most]), _caption(pages), isinstance(analysis.answer, Tie) and not is_a_change(analysis))


def _known(pages: KindPages, metrics: Sequence[Metric], but: Sequence[Metric]) -> list[Metric]:
    scores = [score for _, score in pair_of(pages)]
    return [each for each in dict.fromkeys(metrics) if each not in but and any(own.has(each) for own in scores)]


def _losses(pages: KindPages) -> list[Metric]:
    return [each.metric for each in pages.analysis.findings.given_up]


def _deciding(pages: KindPages) -> list[Metric]:
    analysis, found = pages.analysis, pages.analysis.findings.head_to_head
    ground = analysis.answer.ground if isinstance(analysis.answer, Recommended) else None
    moves = [each for each in found.moves[1:] if each.is_real or pages.has_outcomes] if found else []
    moved = [each.metric for each in moves if not each.metric.label][: MOST_FIGURES - 1]
    prices = [
        *(each for each in _losses(pages) if each.is_price),
        *([ground.of] if isinstance(ground, Cheaper) else []),
    ]
    return [*_of_failed_gates(pages), *moved, analysis.metric, *prices]


def _time(pages: KindPages, deciding: Sequence[Metric]) -> Metric:
    has_medians = all(score.has(MEDIAN_SECONDS) for _, score in pair_of(pages) if score.has(SECONDS))
    return MEDIAN_SECONDS if has_medians and SECONDS not in deciding else SECONDS


def _of_failed_gates(pages: KindPages) -> list[Metric]:
    failures = [each.found for each in pages.analysis.failures]
    metrics = [each.metric for each in failures if isinstance(each, Duel)]
    metrics += (each.attainment.target.metric for each in failures if isinstance(each, Floor))
    return [each for each in metrics if not each.label]


def _caption(pages: KindPages) -> Text:
    words, analysis, (first, *others) = pages.words, pages.analysis, (each for each, _ in pair_of(pages))
    if not others:
        return ()
    second = words.short(others[0])
    if not others[0].rank:
        second = words.text("gate.earlier_run", date=others[0].system.date.isoformat())
    elif others[0] is analysis.baseline:
        second = words.text("name.in_use" if analysis.baseline_is_named else "name.baseline", system=second)
    return words.say(
        "figure.change" if is_a_change(analysis) else "figure.beside", first=words.short(first), second=second
    )


def _figure(pages: KindPages, label: Text, shown: Sequence[str], details: Sequence[str] = ()) -> Figure:
    figure = Figure(label, shown[0], as_text(" · ".join(filter(None, details))))
    if len(shown) == 1:
        return figure
    if shown[0] == shown[1]:
        return replace(figure, after=pages.words.text("figure.level"))
    if is_a_change(pages.analysis):
        return replace(figure, before=f"{shown[1]} →")
    return replace(figure, after=pages.words.text("figure.versus", value=shown[1]))


def _of_harms(pages: KindPages) -> Iterator[Figure]:
    found, scores = pages.analysis.findings.head_to_head, [score for _, score in pair_of(pages)]
    if (found and not found.counts_compare) or (scores[0].on_test and not scores[0].counts):
        return
    harms = [pages.harms(each) for each in scores]
    per = pages.words.text("figure.per", n=scores[0].expected_counts.n) if scores[0].on_test else ""
    for name in harms[0]:
        label = as_text(pages.words.column(f"count.{name}"))
        yield _figure(pages, label, [f"{each[name]:,}" for each in harms], [per])


def _of_items(pages: KindPages) -> Iterator[Figure]:
    words, found = pages.words, pages.analysis.findings.head_to_head
    if found and found.items and found.items.better + found.items.worse:
        worse = words.text("figure.versus", value=found.items.worse)
        yield Figure(
            words.say("figure.better_on"),
            f"{found.items.better:,}",
            words.say("figure.level_on", n=found.items.level),
            after=worse,
        )


def _of_metric(pages: KindPages, metric: Metric) -> Figure:
    words, scores = pages.words, [score for _, score in pair_of(pages)]
    values = [each.of(metric) for each in scores]
    shown = words.prices(values, metric) if metric.is_price else words.figures(values, metric)
    shown = [each if score.has(metric) else "–" for each, score in zip(shown, scores, strict=True)]
    sureness = _how_sure(pages) if metric == pages.analysis.metric else ""
    return _figure(
        pages, _label(pages, metric), shown, [_term(pages, metric), sureness or _counts(pages, scores[0], metric)]
    )


def _of_target(pages: KindPages, number: int) -> Figure:
    words, target = pages.words, pages.analysis.targets[number]
    judged = [(standing.targets[number], score) for standing, score in pair_of(pages) if standing.targets]
    (found, score), shown = judged[0], [words.attained(as_ranked(*each)) for each in judged]
    if len(shown) < len(pair_of(pages)) and not target.metric.label:  # an earlier run is held to no target
        shown.append(words.value(pair_of(pages)[1][1], target.metric))
    goal = words.text("figure.at_most" if target.metric.lower_is_better else "figure.at_least", bound=target)
    if found.is_missed or found.is_met:
        goal = words.text("figure.missed" if found.is_missed else "figure.met", target=goal)
    details = [_term(pages, target.metric), goal, how_judged(words, found, score)]
    return _figure(pages, _label(pages, target.metric), shown, details)


def _label(pages: KindPages, metric: Metric) -> Text:
    """In plain words."""
    words = pages.words
    if metric.label:
        key = "figure.class_recall" if metric.name == RECALL.name else "figure.class_precision"
        return words.say(key, label=words.names.shown("classes", metric.label))
    if metric.is_price:
        return words.say(_PRICES[metric.name][0])
    own = pages.columns().questions.get(metric)
    return words.say(own) if own else words.about("ask", metric)


def _term(pages: KindPages, metric: Metric) -> str:
    """The technical name, or what the figure is counted in."""
    words = pages.words
    if metric.is_price:
        row = pages.introduction().priced_by or words.language.nouns["item"]
        return words.text(_PRICES[metric.name][1], row=row.one, rows=row.many)
    if metric.measure:
        return words.text("figure.mean_lower" if metric.lower_is_better else "figure.mean_higher")
    if metric.name == "mistake_cost":
        return words.text("figure.miss_cost", ratio=words.miss_cost)
    return "" if metric == SHARE_WITH_FALSE_ALARM else words.metric(replace(metric, label=""))


def _how_sure(pages: KindPages) -> str:
    """The likely gap between the two systems, or the likely range of one."""
    words, found = pages.words, pages.analysis.findings.head_to_head
    if found is None:
        score = pages.analysis.leading.score
        return words.text("figure.likely", span=words.span(score)) if words.bounds(score) else ""
    if (gap := found.comparison.interval) is None or found.comparison.unlike:
        return ""
    ground = pages.analysis.answer.ground if isinstance(pages.analysis.answer, Recommended) else None
    is_settled = pages.analysis.failures or isinstance(ground, Best | BeatsBaseline | RivalIsOut)
    if is_settled and gap.low * gap.high > 0:
        low, high = (words.change(size).lstrip("+") for size in sorted(map(abs, (gap.low, gap.high))))
        span = words.text("name.interval", low=low, high=high)
        span = words.text("name.points", n=span) if words.ranked_by.is_percent else span
        return words.text("figure.better" if found.comparison.gain > 0 else "figure.worse", span=span)
    key = "figure.likely_points" if words.ranked_by.is_percent else "figure.likely_gap"
    return words.text(key, low=words.change(gap.low), high=words.change(gap.high))


def _counts(pages: KindPages, score: Score, metric: Metric) -> str:
    """The counts behind a share. A mean over test sets has none, and neither has a weighted figure."""
    words = pages.words
    if metric == SHARE_WITH_FALSE_ALARM and "units" in score.values:
        return words.text("met.of", part=score.count("units_with_false_alarm"), whole=score.count("units"))
    if score.on_test or score.of(metric) is None:
        return ""
    if "tp" in score.values and metric in (RECALL, PRECISION, FALSE_ALARM_RATE):
        counts = score.expected_counts
        part, whole = {RECALL: (counts.tp, counts.real), PRECISION: (counts.tp, counts.flagged)}.get(
            metric, (counts.fp, counts.others)
        )
        return words.text("met.of", part=part, whole=whole)
    if metric == ACCURACY and (score.cells or score.classes):
        return words.text("met.of", part=score.right, whole=score.count("n"))
    return ""
