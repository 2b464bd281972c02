"""Where the mistakes gather: sentences, spellings, words and speakers."""

from collections.abc import Iterator, Sequence

from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.language.numbers import percent
from reportgen.model.document import Block, Columns, Heading, Paragraph, Table, spaced
from reportgen.model.findings import Gathering, MistakeKind, Spot
from reportgen.model.ranking import Standing

WORST_WORDS: dict[MistakeKind, str] = {
    "false_alarm": "spots.title_words_false_alarm",
    "missed": "spots.title_words_missed",
    "wrong": "spots.title_words_wrong",
    "far": "spots.title_words_far",
}
_WORST_GROUPS: dict[MistakeKind, str] = {
    "false_alarm": "spots.title_groups_false_alarm",
    "missed": "spots.title_groups_missed",
    "wrong": "spots.title_groups_wrong",
    "far": "spots.title_groups_far",
}
_COUNTS: dict[MistakeKind, str] = {
    "false_alarm": "column.rate_false_alarm",
    "missed": "column.rate_missed",
    "wrong": "column.rate_wrong",
    "far": "column.rate_far",
}


def gathering_topics(words: Words, found: Gathering, examined: Standing) -> Iterator[Topic]:
    if failed := found.failed_sentences:
        heading = words.say(
            "spots.title_sentences", n=failed.sentences, mistakes=failed.mistakes, fp=failed.all_false_alarms
        )
        told = words.say("spots.sentences", system=words.name(examined), n=failed.sentences, total=failed.all_sentences)
        yield Topic(heading, (Paragraph(told),))
    if loops := found.loops:
        example = words.say("spots.loop_example", id=clip(loops.longest, 40)) if loops.longest else ()
        told = spaced(words.say("spots.loops", n=loops.transcripts, mistakes=loops.mistakes), example)
        yield Topic(words.say("spots.title_loops", n=loops.transcripts), (Paragraph(told),))
    if spellings := found.spellings:
        told = words.say("spots.spelling", word=clip(spellings.word, 24), heard=clip(spellings.heard, 24))
        yield Topic(words.say("spots.title_spelling", n=spellings.mistakes), (Paragraph(told),))


def spot_blocks(words: Words, found: Gathering) -> list[Block]:
    """The tables of the worst words and groups, two to a row."""
    tables: list[tuple[Block, ...]] = []
    for spots in found.spots:
        if spots.words:
            heading = Heading(words.say(WORST_WORDS[spots.kind]))
            tables.append((heading, spot_table(words, "column.token", spots.words, spots.kind)))
        if spots.groups:
            heading = Heading(words.say(_WORST_GROUPS[spots.kind]))
            tables.append((heading, spot_table(words, "column.group", spots.groups, spots.kind)))
    rows: list[Block] = [Columns(tuple(tables[at : at + 2])) for at in range(0, len(tables), 2)]
    return [*rows, *note(words.say("spots.order"))] if rows else []


def spot_table(words: Words, title: str, spots: Sequence[Spot], kind: MistakeKind) -> Table:
    """`title` is the key of the first column's title."""
    shows_heard = kind != "missed" and any(each.instead not in (None, each.name) for each in spots)
    rows = []
    for each in spots:
        texts = [each.name, each.instead or words.text("spots.nothing")] if shows_heard else [each.name]
        counts, rate = f"{each.mistakes:,} / {each.chances:,}", percent(each.mistakes / each.chances, 0)
        rows.append((*(cell(clip(text, 22)) for text in texts), number(counts), number(rate, strong=True)))
    titles = [title, "column.instead"] if shows_heard else [title]
    return Table(words.header(*titles, _COUNTS[kind], "column.rate", texts=len(titles)), tuple(rows))
