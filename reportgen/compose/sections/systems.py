"""Every system, each in the way of its kind."""

from reportgen.compose.kinds.base import KindPages
from reportgen.model.document import Section


def systems(pages: KindPages) -> Section | None:
    words, found = pages.words, pages.systems()
    if found is None:
        return None
    title, blocks = found
    return Section("systems", words.text("section.systems"), title, tuple(blocks))
