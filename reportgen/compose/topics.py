"""A section as a list of findings. The first one's heading is the section's title."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.language.text import Text, spaced
from reportgen.model.document import Block, Heading, Paragraph, Section, Table, Together

_LONGEST_UNBROKEN = 8


@dataclass(frozen=True)
class Topic:
    heading: Text
    blocks: tuple[Block, ...]
    view: str = ""  # as a heading's


def section_of(key: str, kicker: str, topics: Sequence[Topic]) -> Section | None:
    if not topics:
        return None
    first, *others = topics
    return Section(
        key, kicker, first.heading, (*first.blocks, *(block for topic in others for block in together(topic)))
    )


def together(topic: Topic) -> list[Block]:
    """The topic's blocks, where no page break parts its heading, its lead, its first picture and that one's note."""
    heading: tuple[Block, ...] = (Heading(topic.heading, topic.view),) if topic.heading else ()
    blocks = topic.blocks
    end = next((at + 1 for at, block in enumerate(blocks) if not isinstance(block, Paragraph)), len(blocks))
    picture = blocks[end - 1]
    if isinstance(picture, Table) and len(picture.rows) > _LONGEST_UNBROKEN:
        return [*heading, *blocks]
    following = blocks[end] if end < len(blocks) else None
    if isinstance(following, Paragraph) and following.style == "note":
        end += 1
    return [Together((*heading, *blocks[:end])), *blocks[end:]]


def note(*sentences: Text) -> tuple[Paragraph, ...]:
    """These sentences in small print, or no paragraph where all are empty."""
    return (Paragraph(text, "note"),) if (text := spaced(*sentences)) else ()
