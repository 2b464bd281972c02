"""The few figures that a decision turns on, for the two systems of page 1."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.compose.kind_pages import KindPages, pair_of
from reportgen.compose.roles import is_a_change
from reportgen.language.text import Text, as_text
from reportgen.model.answer import BeatsBaseline, Best, Cheaper, Recommended, RivalIsOut, Tie
from reportgen.model.document import Figure, Figures
from reportgen.model.gates import Duel, Floor
from reportgen.model.metrics import COST, MEDIAN_SECONDS, SECONDS, Metric
from reportgen.model.score import Score
from reportgen.stats.metrics import ACCURACY, FALSE_ALARM_RATE, PRECISION, RECALL, SHARE_WITH_FALSE_ALARM

_ENOUGH = 3
_PRICES = {
    "cost": ("figure.cost", "figure.cost_per"),
    "seconds": ("figure.time", "figure.mean_per"),
    "seconds_median": ("figure.time", "figure.median_per"),
    "seconds_p95": ("figure.slow_time", "figure.p95_per"),
}


def figures(pages: KindPages, most: int | None = None) -> Figures:
    """If some must be left out, the targets and what decides the answer are kept."""
    analysis, scores = pages.analysis, [score for _, score in pair_of(pages)]
    losses = [each.metric for each in analysis.findings.given_up]
    ground = analysis.answer.ground if isinstance(analysis.answer, Recommended) else None
    deciding = [*_of_failed_gates(pages), analysis.metric, *(each for each in losses if each.is_price)]
    deciding += [ground.of] if isinstance(ground, Cheaper) else []
    has_medians = all(each.has(MEDIAN_SECONDS) for each in scores if each.has(SECONDS))
    time = MEDIAN_SECONDS if has_medians and SECONDS not in deciding else SECONDS
    further = [*losses, time, COST]
    told = {each.metric for each in analysis.targets}

    def of_metrics(metrics: Sequence[Metric]) -> list[Figure]:
        new = [each for each in dict.fromkeys(metrics) if each not in told and any(own.has(each) for own in scores)]
        told.update(new)
        return [_of_metric(pages, each) for each in new]

    targets = sorted(range(len(analysis.targets)), key=lambda at: not pair_of(pages)[0][0].targets[at].is_missed)
    first = [*(_of_target(pages, at) for at in targets), *of_metrics(deciding)]
    counts = list(_of_harms(pages))
    if most and len(first) + len(counts) > most:  # a gain is never shown without its loss
        counts = []
    if most and counts and pages.has_outcomes:  # the picture has recall and precision, and the counts tell the loss
        told.update(each for each in (*losses, RECALL, PRECISION) if not each.is_price)
    shown = [*counts, *first, *of_metrics(further)]
    fillers = [*of_metrics([SHARE_WITH_FALSE_ALARM, *pages.columns().on_page_one]), *_of_items(pages)]
    shown += fillers[: max(0, _ENOUGH - len(shown)) if most else None]
    return Figures(tuple(shown[:most]), _caption(pages), isinstance(analysis.answer, Tie) and not is_a_change(analysis))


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
    if others[0] not in analysis.systems:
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
    """A target counts all of a system's items, and so can differ from the ranking."""
    words, target = pages.words, pages.analysis.targets[number]
    found = [standing.targets[number] for standing, _ in pair_of(pages) if standing.targets]
    shown = [words.attained(each) for each in found]
    goal = words.text("figure.at_most" if target.metric.lower_is_better else "figure.at_least", bound=target)
    if found[0].is_missed or found[0].is_met:
        goal = words.text("figure.missed" if found[0].is_missed else "figure.met", target=goal)
    score = pair_of(pages)[0][1]
    is_of_more = score.has(target.metric) and not target.metric.label and score.of(target.metric) != found[0].value
    details = [_term(pages, target.metric), goal, words.text("figure.on_all") if is_of_more else ""]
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
