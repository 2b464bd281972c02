"""The systems side by side, as a table and as a model × prompt grid."""

from collections.abc import Iterator, Sequence

from reportgen.compose.kind_pages import KindPages, figure_cell, per_thousand, precise
from reportgen.compose.pictures import scale_of
from reportgen.compose.roles import with_role
from reportgen.compose.topics import note
from reportgen.compose.words import OFF_TARGET, PARTIAL, TIED, Words, cell, number, some_of
from reportgen.language.text import Text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.document import Block, Cell, Table, Whisker
from reportgen.model.metrics import RIGHT_EVERY_REPEAT, Metric
from reportgen.model.ranking import Order, Standing

_ORDER = {
    "alone": "ranking.title_alone",
    "leads": "ranking.title_leads",
    "tied": "ranking.title_tied",
    "all_tied": "ranking.title_tied_all",
    "nothing_to_find": "ranking.title_nothing_to_find",
    "unlike": "ranking.title_unlike",
    "lead_is_lost": "ranking.title_leads_as_scored",
    "alone_on_target": "ranking.title_alone_on_target",
    "leads_on_target": "ranking.title_leads_on_target",
    "tied_on_target": "ranking.title_tied_on_target",
    "none_on_target": "ranking.title_none_on_target",
}


def order_finding(words: Words, order: Order) -> Text:
    """What the tests say of the order, as a heading."""
    return words.say(_ORDER[order.claim], n=len(order.tied), system=order.tied[0], metric=words.metric())


def standings_table(pages: KindPages, most: int, brief: bool = False) -> Table:
    pages = precise(pages)  # neighbours in a ranking are often within a point
    words, analysis = pages.words, pages.analysis
    shown, metric = (analysis.contenders if brief else analysis.ranked)[:most], analysis.metric
    columns = [name for name in (pages.columns().brief if brief else pages.columns().ranking) if name != metric]
    if any("threshold" in each.score.values for each in shown) and not brief:
        columns.insert(0, "threshold")
    if len({each.score.count("n") for each in shown}) > 1:
        columns.insert(0, "n")
    if any(each.score.has(RIGHT_EVERY_REPEAT) for each in shown) and not brief:
        columns.append(RIGHT_EVERY_REPEAT)
    has_repeats = any(words.spread(each.score) for each in shown)
    rows = []
    for each, whisker in zip(shown, whiskers(shown, metric), strict=True):
        name = words.short(each)
        if each.earlier:
            name = words.text("name.dated", system=name, date=each.system.date.isoformat())
        row = [
            number(f"{'' if each.set_aside else each.rank} {mark(analysis.order, each)}".strip()),
            cell(with_role(pages, each) if not brief else name),
        ]
        row += [figure_cell(pages, each.score, column) for column in columns]
        row += [number(words.value(each.score), strong=True), number(words.span(each.score))]
        if has_repeats:
            row.append(number(words.spread(each.score) or "–"))
        rows.append((*row, whisker))
    titles = ["column.rank", "column.system", *columns, metric, "column.interval"]
    if has_repeats:
        titles.append("column.folds" if any(each.score.count("folds") for each in shown) else "column.repeats")
    header = (*words.header(*titles, texts=2), cell(words.say("column.drawn")))
    highlighted = [at for at, each in enumerate(shown) if each.is_worth_a_look]
    return Table(header, tuple(rows), marked=tuple(highlighted) if len(shown) > len(analysis.order.tied) else ())


def standings_key(pages: KindPages, shown: Sequence[Standing]) -> Text:
    """What the marks, dates and counts beside these systems mean."""
    dated = pages.words.say("ranking.key_dated") if any(each.earlier for each in shown) else ()
    return spaced(marks_key(pages, shown), dated, per_thousand(pages))


def marks_key(pages: KindPages, shown: Sequence[Standing]) -> Text:
    words, targets = pages.words, pages.analysis.targets
    marks = {mark(pages.analysis.order, each) for each in shown}
    off_target = words.say("ranking.key_off_target", n=len(targets))
    return spaced(
        words.say("ranking.key_tied", metric=words.metric()) if TIED in marks else (),
        words.say("ranking.key_partial") if PARTIAL in marks else (),
        off_target if OFF_TARGET in marks else (),
    )


def top_of_ranking(pages: KindPages, most: int) -> list[Block]:
    """The first rows of the brief table, with their notes."""
    shown, total = pages.analysis.contenders[:most], len(pages.analysis.ranked)
    capped = pages.words.say("talk.capped", n=len(shown), total=total) if total > len(shown) else ()
    return [
        standings_table(pages, most, brief=True),
        *note(standings_key(pages, shown), capped),
    ]


def metric_of_grid(analysis: Analysis) -> Metric:
    """The ranking metric; or the first target's, where targets alone settle the answer."""
    on_metrics = [each.metric for each in analysis.targets if not each.metric.is_price and not each.metric.label]
    on_target = [each for each in analysis.contenders if not each.missed_targets]
    return on_metrics[0] if on_metrics and len(on_target) < 2 else analysis.metric


def fits_grid(analysis: Analysis, most_models: int, most_prompts: int) -> bool:
    """Whether models share prompts, and most cells of their grid were run."""
    systems = [each.system for each in _in_grid(analysis)]
    models, prompts = {system.model for system in systems}, {system.versioned_prompt for system in systems}
    fits = 1 < len(models) <= most_models and 1 < len(prompts) <= most_prompts
    return fits and 2 * len(systems) > len(models) * len(prompts)


def grid(pages: KindPages) -> list[Block]:
    words, analysis, shown = pages.words, pages.analysis, _in_grid(pages.analysis)
    metric = metric_of_grid(analysis)
    placed = {(words.model(each.system), words.prompt(each.system)): each for each in shown}
    models, prompts = dict.fromkeys(model for model, _ in placed), dict.fromkeys(prompt for _, prompt in placed)

    def box(each: Standing | None) -> Cell:
        if each is None:
            return number(words.text("ranking.not_run"))
        if each.set_aside:  # its figure is on other items
            return number(PARTIAL)
        text = f"{words.precise.value(each.score, metric)} {mark(analysis.order, each)}".strip()
        if each.earlier:
            text += f" ({each.system.date.isoformat()})"
        if each is analysis.chosen:
            return number(text, strong=True, tone="best")
        return number(text, tone="tied" if each.is_worth_a_look else "rest")

    header = (cell(words.column(metric)), *(cell(name or words.text("ranking.no_prompt")) for name in prompts))
    rows = tuple((cell(model), *(box(placed.get((model, prompt))) for prompt in prompts)) for model in models)
    hidden = len(analysis.ranked) - len(shown)
    dated = words.say("ranking.key_dated") if any(each.earlier for each in shown) else ()
    superseded = words.say("ranking.key_superseded", n=hidden) if hidden else ()
    return [Table(header, rows, "grid"), *note(marks_key(pages, shown), dated, superseded)]


def below_coin_toss(pages: KindPages) -> Text:
    found = pages.analysis.findings.below_coin_toss
    systems = some_of([pages.words.short(each) for each in found], 6)
    return pages.words.say("ranking.below_coin_toss", n=len(found), systems=systems) if found else ()


def mark(order: Order, standing: Standing) -> str:
    """The mark beside a system that is set aside or that could be the best."""
    if standing.set_aside:
        return PARTIAL
    if standing.missed_targets:
        return OFF_TARGET
    return TIED if standing.tied_with_best and order.is_open else ""


def _in_grid(analysis: Analysis) -> list[Standing]:
    """The ranked systems, with a prompt's earlier wording only where it could still be the best."""
    return [each for each in analysis.ranked if not each.system.version or each.tied_with_best]


def whiskers(shown: Sequence[Standing], metric: Metric, target: float | None = None) -> Iterator[Cell]:
    """Each system's score and interval, drawn to one scale."""
    spans = {}
    for each in shown:
        if (value := each.score.of(metric)) is not None:
            bounds = each.score.bounds(metric)
            spans[each] = (value, bounds.low, bounds.high) if bounds else (value, value, value)
    place = scale_of([target, *(end for span in spans.values() for end in span[1:])])
    goal = None if target is None else place(target)
    for each in shown:
        if each in spans:
            value, low, high = map(place, spans[each])
            yield Cell((), picture=Whisker(value, low, high, each.is_worth_a_look, goal=goal))
        else:
            yield cell("")
