"""How summary.md opens where there are gates: their outcome, the differences behind it, and what broke."""

from reportgen.compose.gates import gate_writer
from reportgen.compose.keys import SCORED
from reportgen.compose.kind_pages import KindPages, precise
from reportgen.compose.topics import note
from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.language.text import spaced
from reportgen.model.document import Block, Bullets, Cell, Folded, Heading, Table
from reportgen.model.findings import Example
from reportgen.model.gates import Duel

_MOST_OTHERS, _MOST_PARTS, _LONGEST_TEXT = 3, 10, 160


def gate_comment(pages: KindPages) -> list[Block | Folded]:
    writer, (gravest, *others) = gate_writer(pages, by_label=True), pages.analysis.gates
    lines = [writer.line(each) for each in others]
    if len(lines) > _MOST_OTHERS:
        lines[_MOST_OTHERS - 1 :] = [spaced(*lines[_MOST_OTHERS - 1 :])]
    blocks: list[Block | Folded] = [Heading(writer.outcome(gravest)), *note(writer.in_full(gravest))]
    blocks += [Bullets(tuple(lines))] if lines else []
    if duel := next((each.found for each in (gravest, *others) if isinstance(each.found, Duel)), None):
        words = precise(pages).words
        blocks += _differences(words, duel, writer.names(duel.system, duel.opponent))
        if duel.broken:
            blocks.append(Folded(words.say("comment.broken"), (_items(words, duel.broken),)))
    return blocks


def _differences(words: Words, duel: Duel, names: dict[str, str]) -> list[Block]:
    """Of many test sets, those on which it falls most."""
    whole, *further = duel.parts
    shown = [whole, *sorted(further, key=lambda each: (each != duel, each.comparison.gain))[:_MOST_PARTS]]
    titles = words.header("comment.difference", "column.interval", texts=0)
    header = (Cell(()), number(names["baseline"]), number(names["system"]), *titles)
    capped = words.say("comment.capped", n=len(further) - _MOST_PARTS) if len(further) > _MOST_PARTS else ()
    return [Table(header, tuple(_difference(words, each) for each in shown)), *note(capped)]


def _difference(words: Words, duel: Duel) -> tuple[Cell, ...]:
    found, metric = duel.comparison, duel.metric
    test_set, way = duel.test_set and words.slice_value(duel.test_set), duel.way and words.text(SCORED[duel.way])
    name = " · ".join(filter(None, (test_set, words.column(metric), way)))

    def signed(difference: float) -> str:
        if metric.is_percent:  # a share cannot move by more than the whole, though an error rate can
            difference = round(difference if metric.lower_is_better else min(1, max(-1, difference)), 4)
        return ("−" if difference < 0 else "+" if difference else "") + words.points(difference, metric)

    figures = words.figures([found.other, found.own], metric)
    if found.unlike or None in (found.own, found.other):
        return cell(name), *map(number, (*figures, "–", "–"))
    interval = found.interval
    span = words.text("name.signed_interval", low=signed(interval.low), high=signed(interval.high)) if interval else "–"
    return cell(name), *map(number, figures), number(signed(found.difference), strong=True), number(span)


def _items(words: Words, examples: tuple[tuple[str, Example], ...]) -> Table:
    rows = []
    for test_set, each in examples:
        said = " ".join(filter(None, (word.said or word.script for word in each.line)))
        heard = " ".join(filter(None, (word.heard for word in each.line)))
        text = said or " / ".join(filter(None, each.texts.values()))
        answer = each.answer or heard or (words.text("outcome.unanswered") if each.truth else "")
        texts = (test_set, each.id, f"“{each.word}”: {text}" if each.word else text, each.truth, answer)
        rows.append(tuple(cell(clip(text, _LONGEST_TEXT)) for text in texts))
    header = words.header("items.test_set", "column.id", "comment.text", "column.truth", "column.answer", texts=5)
    return Table(header, tuple(rows))
