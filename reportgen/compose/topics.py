"""A section as a list of findings. The first one's heading is the section's title."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.compose.words import Words
from reportgen.model.document import Block, Heading, Paragraph, Section, Table, Text, Together, spaced

_LONGEST_UNBROKEN = 8


@dataclass(frozen=True)
class Topic:
    heading: Text
    blocks: tuple[Block, ...]


def section_of(key: str, words: Words, topics: Sequence[Topic], lead: Text = ()) -> Section | None:
    if not topics:
        return None
    first, *others = topics
    blocks: list[Block] = [Paragraph(lead)] if lead else []
    blocks += first.blocks
    for topic in others:
        blocks += together(topic)
    return Section(key, words.text(f"section.{key}"), first.heading, tuple(blocks))


def together(topic: Topic) -> list[Block]:
    """A heading stays with its lead, and its first picture or short table with the note below that."""
    heading: tuple[Block, ...] = (Heading(topic.heading),) if topic.heading else ()
    first = next((i for i, block in enumerate(topic.blocks) if not isinstance(block, Paragraph)), len(topic.blocks) - 1)
    block = topic.blocks[first]
    if isinstance(block, Table) and len(block.rows) > _LONGEST_UNBROKEN:
        return [*heading, *topic.blocks]
    end = (
        first + 1 + any(isinstance(each, Paragraph) and each.style == "note" for each in topic.blocks[first + 1 :][:1])
    )
    return [Together((*heading, *topic.blocks[:end])), *topic.blocks[end:]]


def note(*sentences: Text) -> tuple[Paragraph, ...]:
    """Nothing where there is nothing to say."""
    return (Paragraph(text, "note"),) if (text := spaced(*sentences)) else ()
