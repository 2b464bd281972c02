"""The systems side by side, as a table, a model × prompt grid and charts."""

from collections.abc import Sequence

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.words import Words, cell, number
from reportgen.model.analysis import Standing
from reportgen.model.document import Block, Cell, Chart, Heading, Mark, Paragraph, Ranges, Scatter, Table, Text, spaced
from reportgen.model.metrics import METRICS
from reportgen.model.score import Score

TIED, PARTIAL = "●", "†"


def score_cells(pages: KindPages, score: Score, columns: list[str]) -> list[Cell]:
    """These columns, then the ranking metric and its interval."""
    words = pages.words
    return [
        *(pages.figure(score, name) for name in columns),
        number(words.value(score), True),
        number(words.span(score)),
    ]


def standings_table(pages: KindPages, most: int, brief: bool = False) -> list[Block]:
    words, analysis = pages.words, pages.analysis
    shown = analysis.ranked[:most]
    columns = [name for name in (pages.brief_columns if brief else pages.columns) if name != analysis.metric]
    if len({each.score.count("n") for each in shown}) > 1:
        columns.insert(0, "n")
    on_shared = ["on_shared"] if analysis.shared_items and not brief else []
    rows = []
    for each in shown:
        name = words.short(each.system)
        if each.earlier:
            name = words.text("name.dated", system=name, date=each.system.date.isoformat())
        shared = [
            number("–" if each.on_shared_items is None else words.share(each.on_shared_items, analysis.metric))
            for _ in on_shared
        ]
        rank = number(f"{each.rank if each.coverage == 'complete' else ''} {_marks(words, each)}".strip())
        rows.append((rank, cell(name), *score_cells(pages, each.score, columns), *shared))
    header = words.header("rank", "system", *columns, analysis.metric, "interval", *on_shared, texts=2)
    marked = tuple(i for i in analysis.verdict.tied if i < most)
    return [Table(header, tuple(rows), marked=marked), *_key(words, shown)]


def fits_grid(words: Words, most_models: int, most_prompts: int) -> bool:
    """A grid helps only where models share prompts, and most of its cells were run."""
    systems = [each.system for each in _in_grid(words)]
    models, prompts = {system.model for system in systems}, {system.versioned_prompt for system in systems}
    return (
        len(models) <= most_models
        and 1 < len(prompts) <= most_prompts
        and 2 * len(systems) > len(models) * len(prompts)
    )


def grid(words: Words) -> list[Block]:
    shown = _in_grid(words)
    placed = {(words.model(each.system), words.prompt(each.system)): each for each in shown}
    models, prompts = (list(dict.fromkeys(names)) for names in zip(*placed, strict=True))

    def box(each: Standing | None) -> Cell:
        if each is None:
            return number(words.text("ranking.not_run"))
        tone = "tied" if shares_lead(each) else "rest"
        if each.rank == 1:
            tone = "best"
        earlier = f" ({each.system.date.isoformat()})" if each.earlier else ""
        return number(f"{words.value(each.score)} {_marks(words, each)}".strip() + earlier, each.rank == 1, tone)

    header = (
        cell(words.say("ranking.grid_corner")),
        *(cell(name or words.text("ranking.no_prompt")) for name in prompts),
    )
    rows = tuple((cell(model), *(box(placed.get((model, prompt))) for prompt in prompts)) for model in models)
    key = _key(words, shown, len(words.analysis.ranked) - len(shown))
    return [Heading(words.say("ranking.grid", metric=words.metric())), Table(header, rows, "grid"), *key]


def interval_chart(words: Words, most: int, width: float, row_height: float = 0.24) -> Chart:
    analysis = words.analysis
    marks = []
    for each in analysis.ranked[:most]:
        value, interval = each.score.values.get(analysis.metric), each.score.intervals.get(analysis.metric)
        if value is not None:
            low, high = (interval.low, interval.high) if interval else (None, None)
            marks.append(Mark(words.short(each.system), value, 0, low, high, shares_lead(each)))
    axis = words.text("ranking.interval_axis", metric=words.metric())
    alt = words.text(
        "ranking.interval_alt",
        metric=words.metric(),
        system=words.name(0),
        value=words.value(analysis.systems[0].score),
    )
    size = (width, 0.6 + row_height * max(3, len(marks)))
    return Chart(
        "intervals",
        words.text("ranking.interval_title"),
        alt,
        Ranges(tuple(marks), axis, METRICS[analysis.metric].is_percent),
        size,
    )


def shares_lead(each: Standing) -> bool:
    return each.tied_with_best and each.coverage == "complete"


def _marks(words: Words, each: Standing) -> str:
    if each.coverage == "partial":
        return PARTIAL
    return TIED if each.tied_with_best and words.analysis.verdict.kind == "tied" else ""


def _in_grid(words: Words) -> list[Standing]:
    """A prompt's earlier wording gets a column only where it is still in the running."""
    return [each for each in words.analysis.ranked if not each.system.version or each.tied_with_best]


def _key(words: Words, shown: Sequence[Standing], superseded: int = 0) -> list[Block]:
    used = {_marks(words, each) for each in shown}
    keys = [
        words.say(key) for mark, key in ((TIED, "ranking.key_tied"), (PARTIAL, "ranking.key_partial")) if mark in used
    ]
    if any(each.earlier for each in shown):
        keys.append(words.say("ranking.key_dated"))
    if superseded:
        keys.append(words.say("ranking.key_superseded", n=superseded))
    return [Paragraph(spaced(*keys), "note")] if keys else []


def precision_recall_map(words: Words, size: tuple[float, float]) -> Chart | None:
    marks = tuple(
        Mark(
            str(each.rank) if each.coverage == "complete" else PARTIAL,
            recall,
            precision,
            filled=shares_lead(each),
            name=words.short(each.system),
        )
        for each in words.analysis.ranked
        if (recall := each.score.values.get("recall")) is not None
        and (precision := each.score.values.get("precision")) is not None
    )
    counts = words.analysis.systems[0].score.counts
    if not marks or not counts:
        return None
    level = (counts.share, words.text("ranking.at_random"))
    plot = Scatter(marks, words.text("ranking.recall_axis"), words.text("ranking.precision_axis"), level=level)
    return Chart("precision-recall", words.text("ranking.map_title"), words.text("ranking.map_alt"), plot, size)


def capped(words: Words, shown: int) -> Text:
    """For a slide that leaves systems out."""
    total = len(words.analysis.ranked)
    return words.say("talk.capped", n=shown, total=total) if shown < total else ()


def capped_note(words: Words, shown: int) -> tuple[Block, ...]:
    return (Paragraph(told, "note"),) if (told := capped(words, shown)) else ()
