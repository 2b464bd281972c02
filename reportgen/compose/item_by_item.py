"""Two systems item by item: better, level and worse, with a real item of each."""

from collections.abc import Sequence

from reportgen.compose.examples import ease_of_reading
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.pictures import Part, legend, stacks
from reportgen.compose.topics import Topic
from reportgen.compose.words import cell
from reportgen.errors import clip
from reportgen.language.text import Span, Text, as_text, spaced
from reportgen.model.document import Block, Cell, Heading, LargeBar, LargeBars, Table
from reportgen.model.findings import Example, HeadToHead

_MOST_WORDS, _LONGEST_TEXT = 12, 80


def item_by_item(pages: KindPages, with_items: bool = True) -> list[Topic]:
    """Empty where there is one system, or the two share no items."""
    words, found = pages.words, pages.analysis.findings.head_to_head
    if found is None or found.items is None:
        return []
    first, second = _names(pages, found)
    parts = [
        Part("caught", words.text("duel.better", system=first), found.items.better),
        Part("passed", words.text("duel.level"), found.items.level),
        Part("missed", words.text("duel.better", system=second), found.items.worse),
    ]
    blocks: list[Block] = [LargeBars(legend(parts), (LargeBar((), "", stacks([parts])[0]),))]
    shown = [_example(pages, found, each) for each in (found.items.where_better, found.items.where_worse)]
    if with_items and any(shown):
        key = "duel.one_of_each" if all(shown) else "duel.one"
        blocks += [Heading(words.say(key)), *filter(None, shown)]
    return [Topic(words.say("duel.title"), tuple(blocks))]


def _names(pages: KindPages, found: HeadToHead) -> list[str]:
    words = pages.words
    if not found.is_with_its_past:
        return [words.short(found.first), words.short(found.second)]
    return [each.system.date.isoformat() for each in (found.first, found.second)]


def _example(pages: KindPages, found: HeadToHead, pairs: Sequence[tuple[Example, Example]]) -> Table | None:
    """The easiest of these items to follow, as both systems answered it."""
    if not pairs:
        return None
    pair = max(pairs, key=lambda both: min(map(ease_of_reading, both)))
    rows = _heard(pages, found, pair) if all(each.line for each in pair) else _texts(pages, found, pair)
    return Table((), tuple(rows), "lines") if rows else None


def _heard(pages: KindPages, found: HeadToHead, pair: Sequence[Example]) -> list[tuple[Cell, Cell]]:
    """The same stretch of what was said in each line, from shortly before the first word on which the two differ."""
    said = [word.said for word in pair[0].line if word.said]
    heard = [_by_word_said(each) for each in pair]
    differs = next((at for at, (one, other) in enumerate(zip(*heard, strict=False)) if one != other), 0)
    start = max(0, min(differs - _MOST_WORDS // 3, len(said) - _MOST_WORDS))

    def stretch(line: Sequence[Text]) -> Text:
        before, after = (as_text("…" if is_cut else "") for is_cut in (start > 0, start + _MOST_WORDS < len(said)))
        return spaced(before, *line[start : start + _MOST_WORDS], after)

    lines = [stretch([as_text(clip(word, 24)) for word in said]), *map(stretch, heard)]
    labels = [pages.words.text("line.said"), *_names(pages, found)]
    return [(cell(label), cell(line)) for label, line in zip(labels, lines, strict=True)]


def _by_word_said(example: Example) -> list[Text]:
    """What was heard for each word that was said, with the mistakes marked. Added words go with the one before."""
    groups: list[list[Span]] = [[]]
    has_begun = False
    for word in example.line:
        if word.said and has_begun:
            groups.append([])
        has_begun = has_begun or bool(word.said)
        style = "" if word.heard == word.said else "marked"
        if word.said or word.heard:
            groups[-1].append(Span(clip(word.heard or "–", 24), style))
    return [spaced(*((span,) for span in group[:4])) for group in groups]


def _texts(pages: KindPages, found: HeadToHead, pair: Sequence[Example]) -> list[tuple[Cell, Cell]]:
    """The first text that the two share, such as the question, and then each one's own. Marks alone say nothing."""
    words, (own, other) = pages.words, pair
    shared = [name for name, text in own.texts.items() if text and other.texts.get(name, text) == text]
    differing = [name for name in own.texts if own.texts[name] != other.texts.get(name, own.texts[name])]
    if any(each.system.recorded for each in (found.first, found.second)):  # a record has no text, so none differs
        own = max(pair, key=lambda each: sum(map(len, each.texts.values())))
        shared, differing = [name for name, text in own.texts.items() if text], []
    if not shared and not differing:
        return []
    rows = [(cell(words.slice(name)), cell(clip(own.texts[name], _LONGEST_TEXT))) for name in shared[:1]]
    for name, each in zip(_names(pages, found), pair, strict=True):
        text = as_text(clip(each.texts[differing[0]], _LONGEST_TEXT)) if differing else ()
        rows.append((cell(name), cell(spaced((Span(pages.verdict_on(each) + ":" * bool(text), "strong"),), text))))
    return rows
