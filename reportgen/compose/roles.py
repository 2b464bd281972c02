"""What a system is to the answer, such as "In use" or "Recommended"."""

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.words import Words
from reportgen.language.text import Span, Text
from reportgen.model.analysis import Analysis
from reportgen.model.answer import MissesTargets, Rejected, Tie
from reportgen.model.gates import FAILED
from reportgen.model.ranking import Standing


def role_of(words: Words, analysis: Analysis, standing: Standing) -> str:
    """Empty for a system that has none."""
    if standing not in analysis.systems:
        return standing.system.date.isoformat()
    keys = (
        ["role.in_use" if analysis.baseline_is_named else "role.earlier_leader"]
        if standing is analysis.baseline
        else []
    )
    keys += filter(None, [_in_the_answer(analysis, standing)])
    return " · ".join(map(words.text, keys))


def _in_the_answer(analysis: Analysis, standing: Standing) -> str:
    answer = analysis.answer
    if standing is analysis.chosen:
        return "role.recommended" if len(analysis.ranked) > 1 else ""
    if failure := next((each for each in analysis.failures if each.label == standing.system.label), None):
        return "role.failed" if failure.status == FAILED else "role.unproven"
    if isinstance(answer, Tie) and answer.ends:
        return {answer.ends.sparing: "role.sparing", answer.ends.eager: "role.eager"}.get(standing, "")
    if isinstance(answer, Rejected) and isinstance(answer.objection, MissesTargets) and standing is answer.subject:
        return {"": "role.nearest", "move": "role.nearer", "stay": ""}[answer.for_now]
    if analysis.trend and standing in analysis.trend.new and standing is not analysis.baseline:
        return "role.new"
    return "role.of_this_run" if standing is analysis.examined and answer.subject.earlier else ""


def is_a_change(analysis: Analysis) -> bool:
    """Whether the second system of page 1 is what the first would replace, and so stands before it."""
    found = analysis.findings.head_to_head
    return found is not None and (found.second is analysis.baseline or found.is_with_its_past or bool(found.moves))


def with_role(pages: KindPages, standing: Standing) -> Text:
    """A system's short name, and what it is to the answer."""
    shown = pages.words.marked(standing)
    if standing.earlier:
        shown = pages.words.text("name.dated", system=shown, date=standing.system.date.isoformat())
    name = Span(shown, "strong" if standing is pages.analysis.chosen else "")
    role = role_of(pages.words, pages.analysis, standing)
    return (name, Span(" "), Span(role, "role")) if role else (name,)


def plain_with_role(pages: KindPages, standing: Standing) -> str:
    """For a chart, where only the recommended system is marked."""
    words, is_marked = pages.words, standing is pages.analysis.chosen and len(pages.analysis.ranked) > 1
    return words.text("name.recommended", system=words.marked(standing)) if is_marked else words.marked(standing)
