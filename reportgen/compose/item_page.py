"""The words of items.html. Its script asks for a message of the table `items` by the rest of the key."""

from collections.abc import Iterable, Iterator

from reportgen.compose.kind_pages import KindPages, in_detail
from reportgen.compose.names import NameOf
from reportgen.compose.pages import pages_of
from reportgen.compose.sections.summary import simulated, title
from reportgen.errors import printable
from reportgen.language.messages import Language, catalogue
from reportgen.language.text import plain_text
from reportgen.model.analysis import Analysis
from reportgen.model.item_list import ItemList, ItemPage
from reportgen.model.runs import SLICE, TEXT, System
from reportgen.model.spelling import name_spelling
from reportgen.options.settings import ReportOptions

_LEFT_TO_THE_SCRIPT = {name: f"{{{name}}}" for name in ("n", "total", "text", "address")}


def item_page(analysis: Analysis, settings: ReportOptions, language: Language) -> ItemPage | None:
    """None for counts, which have no items."""
    listed = analysis.make_item_list()
    if listed is None:
        return None
    pages = pages_of(analysis, settings, language)
    words, columns = in_detail(pages).words, listed.items.columns

    def named(of: NameOf, values: Iterable[str]) -> dict[str, str]:
        return {value: whole for value in values if (whole := words.names.whole(of, value)) != value}

    every_column = [*columns, *(name for own in listed.systems.values() for name in own.answers.columns)]
    own_columns = {name: name.partition(":")[2] for name in every_column if name.startswith((SLICE, TEXT))}
    titles = {name: words.names.whole("columns", own) for name, own in own_columns.items()}
    titles |= {"word": words.column("column.token"), "truth": words.column("column.class")}
    titles |= {"label": words.column("column.label"), "test_set": words.text("items.test_set")}
    titles["group"] = words.text("items.group")
    names = {
        name: named("values", listed.items[name].unique()) for name in columns if name.startswith((SLICE, "test_"))
    }
    names["truth"] = named(
        "classes", (*listed.labels, *(name for each in analysis.parts for name in each.analysis.classes))
    )
    only_set = _only_set(analysis)
    keys = [key for key in catalogue("en") if key.startswith("items.")]
    return ItemPage(
        listed,
        language.code,
        printable(title(pages)),
        analysis.date,
        tuple(printable(each) for each in _notes(pages, listed) if each),
        joiner="" if analysis.scoring.unit == "char" else " ",
        system_names={key: _name(pages, key, own.system) for key, own in listed.systems.items()},
        titles=titles,
        names=names,
        messages={key.removeprefix("items."): words.text(key, **_LEFT_TO_THE_SCRIPT) for key in keys},
        corrections=_corrections(analysis, only_set),
        test_set_name=only_set,
        report=next((f"report.{each}" for each in ("html", "pdf") if each in settings.formats), ""),
    )


def _only_set(analysis: Analysis) -> str:
    """The name that the corrections must give the only test set, if any of them names a set."""
    named = [each.test_set for each in analysis.corrections if each.test_set.strip()]
    return "" if analysis.sets or not named else analysis.test_set_name or named[0]


def _corrections(analysis: Analysis, only_set: str) -> tuple[tuple[str, str, str], ...]:
    as_listed = {name_spelling(each.name): each.name for each in analysis.sets} | {name_spelling(only_set): ""}
    return tuple(
        (as_listed.get(name_spelling(each.test_set), each.test_set.strip()), each.id, each.truth)
        for each in analysis.corrections
    )


def _name(pages: KindPages, key: str, system: System) -> str:
    words, analysis = pages.words, pages.analysis
    name = words.whole(system)
    if system.date < max(each.system.date for each in analysis.systems) or key != system.label:
        name = words.text("name.dated", system=name, date=system.date.isoformat())
    is_in_use = analysis.baseline_is_named and analysis.baseline and analysis.baseline.system.label == key
    return words.text("name.in_use", system=name) if is_in_use else name


def _notes(pages: KindPages, listed: ItemList) -> Iterator[str]:
    words = pages.words
    yield plain_text(simulated(pages))
    if pages.analysis.first.score.on_test:
        yield words.text("listed.as_tested")
    if listed.left_out_right:
        yield words.text("listed.left_out_right", n=listed.left_out_right)
    if listed.left_out_wrong:
        yield words.text("listed.left_out_wrong", n=listed.left_out_wrong)
    yield pages.settings.footer
