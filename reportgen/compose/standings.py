"""The systems side by side, as a table and as a model × prompt grid."""

from collections.abc import Iterator, Sequence

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.pictures import scale_of
from reportgen.compose.topics import note
from reportgen.compose.words import PARTIAL, TIED, Words, cell, number
from reportgen.model.analysis import Standing
from reportgen.model.document import Block, Cell, Table, Text, Whisker


def standings_table(pages: KindPages, most: int, brief: bool = False) -> list[Block]:
    words, analysis = pages.words, pages.analysis
    shown, metric = analysis.ranked[:most], analysis.metric
    columns = [name for name in (pages.brief_columns if brief else pages.columns) if name != metric]
    if len({each.score.count("n") for each in shown}) > 1:
        columns.insert(0, "n")
    repeats = ["repeats"] if any(words.spread(each.score) for each in shown) else []
    rows = []
    for each, whisker in zip(shown, _whiskers(shown, metric), strict=True):
        name = words.short(each.system)
        if each.earlier:
            name = words.text("name.dated", system=name, date=each.system.date.isoformat())
        rank = number(f"{'' if each.set_aside else each.rank} {marks(words, each)}".strip())
        figures = (*(pages.figure(each.score, name) for name in columns), number(words.value(each.score), strong=True))
        spread = (number(words.spread(each.score) or "–") for _ in repeats)
        rows.append((rank, cell(name), *figures, number(words.span(each.score)), *spread, whisker))
    header = (
        *words.header("rank", "system", *columns, metric, "interval", *repeats, texts=2),
        cell(words.say("column.drawn")),
    )
    marked = tuple(i for i in analysis.verdict.tied if i < most) if len(shown) > len(analysis.verdict.tied) else ()
    return [Table(header, tuple(rows), marked=marked), *_key(words, shown)]


def _whiskers(shown: Sequence[Standing], metric: str) -> Iterator[Cell]:
    found = [(each.score.values.get(metric), each.score.intervals.get(metric)) for each in shown]
    ends = [(value, value) if bounds is None else (bounds.low, bounds.high) for value, bounds in found]
    place = scale_of(end for pair in ends for end in pair)
    for each, (value, _), (low, high) in zip(shown, found, ends, strict=True):
        if value is None or low is None or high is None:
            yield cell("")
        else:
            yield Cell((), picture=Whisker(place(value), place(low), place(high), could_be_best(each)))


def overview(pages: KindPages, most: int) -> list[Block]:
    """The grid where it fits, and otherwise the top of the table."""
    if own := pages.own_overview(most):
        return own
    if fits_grid(pages.words, most + 1, most):
        return grid(pages.words)
    total = len(pages.analysis.ranked)
    capped = pages.words.say("talk.capped", n=most, total=total) if total > most else ()
    return [*standings_table(pages, most, brief=True), *note(capped)]


def order_finding(words: Words, table: str = "ranking") -> Text:
    """What the tests say of the order, as a heading. The talk has its own `table` of them."""
    verdict, objection = words.analysis.verdict, words.analysis.recommendation.objection
    key: str = "tied_all" if verdict.kind == "tied" and not verdict.behind else verdict.kind
    if words.analysis.tests_are_unlike:
        key = "unlike"
    elif objection and objection.check in ("threshold", "silence", "repeats") and verdict.kind == "leads":
        key = f"leads_by_{objection.check}"
    return words.say(f"{table}.title_{key}", n=len(verdict.tied), system=words.name(0), metric=words.metric())


def fits_grid(words: Words, most_models: int, most_prompts: int) -> bool:
    """A grid helps only where models share prompts, and most of its cells were run."""
    systems = [each.system for each in _in_grid(words)]
    models, prompts = {system.model for system in systems}, {system.versioned_prompt for system in systems}
    return (
        1 < len(models) <= most_models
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
        tone = "tied" if could_be_best(each) else "rest"
        earlier = f" ({each.system.date.isoformat()})" if each.earlier else ""
        text = f"{words.value(each.score)} {marks(words, each)}".strip() + earlier
        return number(text, each.rank == 1, "best" if each.rank == 1 else tone)

    header = (
        cell(words.column(words.analysis.metric)),
        *(cell(name or words.text("ranking.no_prompt")) for name in prompts),
    )
    rows = tuple((cell(model), *(box(placed.get((model, prompt))) for prompt in prompts)) for model in models)
    return [Table(header, rows, "grid"), *_key(words, shown, len(words.analysis.ranked) - len(shown))]


def could_be_best(each: Standing) -> bool:
    return each.tied_with_best and not each.set_aside


def marks(words: Words, each: Standing) -> str:
    if each.set_aside:
        return PARTIAL
    is_open = words.analysis.verdict.kind == "tied" and not words.analysis.tests_are_unlike
    return TIED if each.tied_with_best and is_open else ""


def _in_grid(words: Words) -> list[Standing]:
    """A prompt's earlier wording gets a column only where it is still in the running."""
    return [each for each in words.analysis.ranked if not each.system.version or each.tied_with_best]


def _key(words: Words, shown: Sequence[Standing], superseded: int = 0) -> tuple[Block, ...]:
    used = {marks(words, each) for each in shown}
    return note(
        words.say("ranking.key_tied") if TIED in used else (),
        words.say("ranking.key_partial") if PARTIAL in used else (),
        words.say("ranking.key_dated") if any(each.earlier for each in shown) else (),
        words.say("ranking.key_superseded", n=superseded) if superseded else (),
    )
