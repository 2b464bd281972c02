"""Where the mistakes gather: sentences, spellings and words."""

from collections.abc import Sequence

from reportgen.compose.words import Words, cell, number
from reportgen.errors import clip
from reportgen.language.numbers import percent
from reportgen.language.text import Text, spaced
from reportgen.model.document import Block, Columns, Heading, Table
from reportgen.model.findings import Gathering, MistakeKind, Spot
from reportgen.model.scoring import Scoring

WORST_WORDS: dict[MistakeKind, str] = {
    "false_alarm": "spots.title_words_false_alarm",
    "missed": "spots.title_words_missed",
    "wrong": "spots.title_words_wrong",
    "far": "spots.title_words_far",
}
_COUNTS: dict[MistakeKind, str] = {
    "false_alarm": "column.rate_false_alarm",
    "missed": "column.rate_missed",
    "wrong": "column.rate_wrong",
    "far": "column.rate_far",
}


def gathering_sentences(words: Words, found: Gathering, scoring: Scoring) -> tuple[Text, ...]:
    """Each finding in bold, and then what it means."""
    told = []
    if failed := found.failed_sentences:
        title = words.say(
            "spots.title_sentences", n=failed.sentences, mistakes=failed.mistakes, fp=failed.all_false_alarms
        )
        told.append(words.say("spots.finding", title=title, text=words.say("spots.sentences")))
    if loops := found.loops:
        example = words.say("spots.loop_example", id=clip(loops.longest, 40)) if loops.longest else ()
        text = spaced(words.say("spots.loops", n=loops.transcripts, mistakes=loops.mistakes), example)
        told.append(words.say("spots.finding", title=words.say("spots.title_loops", n=loops.transcripts), text=text))
    if spellings := found.spellings:
        text = words.say("spots.spelling", word=clip(spellings.word, 24), heard=clip(spellings.heard, 24))
        if scoring.task == "transcripts" and scoring.normalize != "english":
            text = spaced(text, words.say("spots.normalize"))
        told.append(
            words.say("spots.finding", title=words.say("spots.title_spelling", n=spellings.mistakes), text=text)
        )
    return tuple(told)


def spot_blocks(words: Words, found: Gathering) -> list[Block]:
    """A table of words for each kind of mistake, side by side."""
    tables: list[tuple[Block, ...]] = [
        (Heading(words.say(WORST_WORDS[each.kind])), spot_table(words, spots, each.kind))
        for each in found.spots
        if (spots := each.words or each.commonest)
    ]
    return [Columns(tuple(tables))] if tables else []


def spot_table(words: Words, spots: Sequence[Spot], kind: MistakeKind) -> Table:
    shows_heard = kind != "missed" and any(each.instead not in (None, each.name) for each in spots)
    rows = []
    for each in spots:
        texts = [each.name, each.instead or words.text("spots.nothing")] if shows_heard else [each.name]
        counts, rate = f"{each.mistakes:,} / {each.chances:,}", percent(each.mistakes / each.chances, 0)
        rows.append((*(cell(clip(text, 22)) for text in texts), number(counts), number(rate, strong=True)))
    titles = ["column.token", "column.instead"] if shows_heard else ["column.token"]
    return Table(words.header(*titles, _COUNTS[kind], "column.rate", texts=len(titles)), tuple(rows))
