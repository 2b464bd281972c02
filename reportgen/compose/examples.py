"""Real items, as a table of their text or as aligned lines."""

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.words import Words, cell
from reportgen.errors import clip
from reportgen.model.document import Aligned, Block, Heading, Paragraph, Table, Together, as_text, spaced
from reportgen.model.findings import Example, Mistakes

_MOST_WORDS = 36
_SELF_EVIDENT = ("false_alarm", "missed")  # the heading says all that a table of truths and answers would


def examples(pages: KindPages, mistakes: Mistakes) -> list[Block]:
    words = pages.words
    shown = mistakes.examples
    heading = Heading(words.say(f"examples.{mistakes.kind}", n=mistakes.total))
    lead = words.say("examples.all_wrong_lead") if mistakes.kind == "all_wrong" else ()
    if not shown:
        return [Together((heading, Paragraph(lead)))] if lead else []
    key = "examples.all" if len(shown) == mistakes.total else "examples.some"
    if shown[0].line:
        key = "examples.lines"
    opening = (
        heading,
        Paragraph(spaced(lead, words.say(key, n=len(shown), system=words.name(mistakes.system))), "note"),
    )
    if shown[0].line:
        lines = [_aligned(words, each, mistakes.kind) for each in shown]
        return [Together((*opening, lines[0])), *lines[1:]]
    names = [name for name in shown[0].texts if any(each.texts[name] for each in shown)]

    self_evident = mistakes.kind in _SELF_EVIDENT and len({(each.truth, each.answer) for each in shown}) == 1
    if not names and (self_evident or not pages.example_columns):
        return [Together((*opening, Paragraph(as_text(", ".join(clip(each.id, 30) for each in shown)))))]

    def label(name: str) -> str:
        return words.classes[name][0] if name else words.text("outcome.unanswered")

    judged = pages.example_columns
    rows = tuple(
        (
            cell(clip(each.id, 30)),
            *(cell(each.texts[name] or words.text("slices.blank")) for name in names),
            *(cell(label(getattr(each, side))) for side in judged),
        )
        for each in shown
    )
    header = (*words.header("id"), *map(cell, names), *words.header(*judged, texts=2))
    return [Together((*opening, Table(header, rows)))]


def _aligned(words: Words, example: Example, kind: str) -> Aligned:
    line = example.line
    sides = [side for side in ("script", "said") if any(getattr(word, side) for word in line)] or ["said"]
    sides.append("heard")
    # A long utterance is cut to the stretch around the first mistake of this kind.
    marked = [i for i, word in enumerate(line) if word.outcome == kind] or [
        i for i, w in enumerate(line) if w.outcome != "passed"
    ]
    start = max(0, min(next(iter(marked), 0) - _MOST_WORDS // 3, len(line) - _MOST_WORDS))
    gap = (("…",) * len(sides), "passed")
    columns = [
        (tuple(clip(getattr(word, side).replace(" ", "␣"), 24) or "–" for side in sides), word.outcome)
        for word in line[start : start + _MOST_WORDS]
    ]
    if start > 0:
        columns.insert(0, gap)
    if start + _MOST_WORDS < len(line):
        columns.append(gap)
    labels = tuple(words.text(f"line.{side}") for side in sides)
    if "script" in sides:
        columns = [((*texts, _outcome(words, tone)), tone) for texts, tone in columns]
        labels += ("",)
    return Aligned(clip(example.id, 60), labels, tuple(columns))


def _outcome(words: Words, tone: str) -> str:
    """Colour is never the only cue."""
    return "" if tone == "passed" else words.text(f"outcome.{tone}")
