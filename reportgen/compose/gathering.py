"""Where the mistakes gather: sentences, spellings, words and speakers."""

from collections.abc import Iterator, Sequence

from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.language.numbers import percent
from reportgen.model.document import Block, Columns, Heading, Paragraph, Table, spaced
from reportgen.model.findings import Spot


def gathering_topics(words: Words) -> Iterator[Topic]:
    found = words.analysis.findings.gathering
    fp = words.analysis.systems[words.analysis.examined].score.count("fp")
    if failed := found.failed_sentences:
        sizes = {"n": failed.size, "mistakes": failed.mistakes, "fp": fp, "total": failed.out_of}
        yield Topic(
            words.say("spots.title_sentences", **sizes),
            (Paragraph(words.say("spots.sentences", system=words.name(words.analysis.examined), **sizes)),),
        )
    if loops := found.loops:
        example = words.say("spots.loop_example", id=clip(loops.example[0], 40)) if loops.example[0] else ()
        told = spaced(words.say("spots.loops", n=loops.size, mistakes=loops.mistakes), example)
        yield Topic(words.say("spots.title_loops", n=loops.size), (Paragraph(told),))
    if spelling := found.spelling:
        word, heard = (clip(each, 24) for each in spelling.example)
        told = words.say("spots.spelling", word=word, heard=heard, n=spelling.size)
        yield Topic(words.say("spots.title_spelling", n=spelling.mistakes), (Paragraph(told),))


def spot_blocks(words: Words) -> list[Block]:
    """Two tables to a row."""
    tables: list[tuple[Block, ...]] = []
    for spots in words.analysis.findings.gathering.spots:
        for of, found in (("words", spots.words), ("groups", spots.groups)):
            if found:
                heading = Heading(words.say(f"spots.title_{of}_{spots.kind}"))
                tables.append((heading, spot_table(words, found, of, spots.kind)))
    rows: list[Block] = [Columns(tuple(tables[at : at + 2])) for at in range(0, len(tables), 2)]
    return [*rows, *note(words.say("spots.order"))] if rows else []


def spot_table(words: Words, spots: Sequence[Spot], of: str, kind: str) -> Table:
    instead = kind != "missed" and any(each.instead not in (None, each.name) for each in spots)
    rows = tuple(
        (
            cell(clip(each.name, 22)),
            *([cell(clip(each.instead or words.text("spots.nothing"), 22))] if instead else []),
            number(f"{each.mistakes:,} / {each.chances:,}"),
            number(percent(each.mistakes / each.chances, 0), strong=True),
        )
        for each in spots
    )
    texts = ("token" if of == "words" else "group", "instead") if instead else ("token" if of == "words" else "group",)
    return Table(words.header(*texts, f"rate_{kind}", "rate", texts=len(texts)), rows)
