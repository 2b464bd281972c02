"""Where the mistakes gather: sentences, spellings and words."""

from collections.abc import Sequence

from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.language.numbers import percent
from reportgen.language.text import Text
from reportgen.model.document import Block, Columns, Heading, Table
from reportgen.model.findings import Gathering, Spot


def gathering_sentences(words: Words, found: Gathering) -> tuple[Text, ...]:
    """Each finding in bold, and then what it means."""
    return tuple(words.say("spots.finding", title=each.title, text=each.text) for each in found.patterns)


def spot_blocks(words: Words, found: Gathering) -> list[Block]:
    """A table of words for each kind of mistake, side by side."""
    tables: list[tuple[Block, ...]] = [
        (Heading(words.say(f"spots.title_words_{each.kind}")), spot_table(words, spots, each.kind))
        for each in found.spots
        if (spots := each.words or each.commonest)
    ]
    return [Columns(tuple(tables))] if tables else []


def spot_table(words: Words, spots: Sequence[Spot], kind: str) -> Table:
    shows_heard = kind != "missed" and any(each.instead not in (None, each.name) for each in spots)
    rows = []
    for each in spots:
        texts = [each.name, each.instead or words.text("spots.nothing")] if shows_heard else [each.name]
        counts, rate = f"{each.mistakes:,} / {each.chances:,}", percent(each.mistakes / each.chances, 0)
        rows.append((*(cell(clip(text, 22)) for text in texts), number(counts), number(rate, strong=True)))
    titles = ["column.token", "column.instead"] if shows_heard else ["column.token"]
    return Table(words.header(*titles, f"column.rate_{kind}", "column.rate", texts=len(titles)), tuple(rows))
