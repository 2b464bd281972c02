"""Every system, each in the way of its kind."""

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.per_system import MOST_SYSTEMS
from reportgen.model.document import Paragraph, Section


def systems(pages: KindPages) -> Section | None:
    words, found = pages.words, pages.systems()
    if found is None:
        return None
    title, blocks = found
    if (count := len(pages.analysis.ranked)) > MOST_SYSTEMS:
        blocks.append(Paragraph(words.say("ranking.capped", n=MOST_SYSTEMS, total=count), "note"))
    return Section("systems", words.text("section.systems"), title, tuple(blocks))
