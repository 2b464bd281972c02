"""What to do next."""

from reportgen.compose.kind_pages import KindPages, in_detail
from reportgen.compose.topics import note
from reportgen.language.text import Text
from reportgen.model.document import Block, Bullets
from reportgen.model.values import Category


def steps(pages: KindPages, most: int = 3) -> tuple[Block, ...]:
    """The numbered list, and a note of whose counts it gives."""
    found, detail = pages.analysis.steps[:most], in_detail(pages)
    if not found:
        return ()
    words, examined, about = detail.words, detail.analysis.examined, {each.about for each in found}
    whose: Text = ()
    if detail.test_set and about != {"answer"}:
        key = "step.whose_set" if "mistakes" in about else "step.which_set"
        whose = words.say(key, system=examined, set=Category(detail.test_set))
    elif len(pages.analysis.ranked) > 1 and "mistakes" in about:
        whose = words.say("step.whose", system=examined)
    return Bullets(tuple(words.say(each.told) for each in found), numbered=True), *note(whose)
