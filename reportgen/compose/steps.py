"""What to do next."""

from dataclasses import replace

from reportgen.compose.kind_pages import KindPages, in_detail, pair_of
from reportgen.language.text import Text, plain_text
from reportgen.model.document import NextSteps
from reportgen.model.values import Category


def steps(pages: KindPages) -> NextSteps | None:
    """They have a note of whose counts they give, unless that is the headline's system on the whole test."""
    found, detail = pages.analysis.steps, in_detail(pages)
    if not found:
        return None
    words, examined, about = detail.words, detail.analysis.examined, {each.about for each in found}
    is_the_subject = examined is pair_of(pages)[0][0] and (pages.analysis.chosen or pages.analysis.failures)
    whose: Text = ()
    if detail.test_set and about != {"answer"}:
        key = "step.whose_set" if "mistakes" in about else "step.which_set"
        whose = words.say(key, system=examined, set=Category(detail.test_set))
    elif len(pages.analysis.ranked) > 1 and "mistakes" in about and not is_the_subject:
        whose = words.say("step.whose", system=examined)
    return NextSteps(words.say("summary.next"), tuple(_parted(words.say(each.told)) for each in found), whose)


def _parted(told: Text) -> tuple[Text, Text]:
    """A step's message has what to do in bold, and then why."""
    end = next((at for at, span in enumerate(told) if span.style != "strong"), len(told))
    what, why = told[:end], told[end:]
    if not plain_text(what):
        return told, ()
    what = (*what[:-1], replace(what[-1], text=what[-1].text.rstrip(".:")))
    return what, ((replace(why[0], text=why[0].text.lstrip()), *why[1:]) if why else ())
