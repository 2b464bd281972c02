"""Real items, as a table of their text or as whole sentences."""

from collections.abc import Sequence

from reportgen.compose.keys import OUTCOME
from reportgen.compose.kind_pages import KindPages, pair_of, view_of
from reportgen.compose.topics import note
from reportgen.compose.words import Words, cell
from reportgen.errors import clip
from reportgen.language.text import Span, Text, as_text
from reportgen.model.document import Aligned, Block, Columns, Heading, Paragraph, Table, Together, width_in_ems
from reportgen.model.findings import Example, Sample
from reportgen.model.item_list import YES, system_key
from reportgen.model.runs import System

_MOST_WORDS, _MOST_LINES, _SIDE_BY_SIDE_EMS, _LONGEST_ID, _TEXT_IN_A_ROW = 36, 2, 24, 24, 360
_FEWEST_WORDS, _WORDS_ON_A_SLIDE = 4, 9
_NAME_THEIR_WORD = ("doubtful", "fixed", "broke")  # the colours do not show which word is meant
_LEADS = {
    "doubtful": "examples.doubtful_lead",
    "missed": "examples.missed_lead",
    "false_alarm": "examples.false_alarm_lead",
}
_LINES = {"script": "line.script", "said": "line.said", "heard": "line.heard"}
_SIDES = {"truth": "column.truth", "answer": "column.answer"}
_REALLY = {"caught": "line.really_error", "missed": "line.really_error", "false_alarm": "line.really_correct"}


def examples(pages: KindPages, sample: Sample, is_first: bool = True, before: System | None = None) -> list[Block]:
    """`before` is the run against which items were fixed or broke, unless that is the opponent in a failed gate."""
    words, shown = pages.words, sample.examples
    heading, lead = _heading_and_lead(pages, sample)
    without_examples: list[Block] = [Together((Heading(heading), Paragraph(lead)))] if sample.kind == "doubtful" else []
    if not shown:
        return without_examples
    body: Block
    if shown[0].line:
        easiest = sorted(shown, key=ease_of_reading, reverse=True)
        lines = _that_fit_side_by_side([_aligned(words, each, sample.kind) for each in easiest[:_MOST_LINES]])
        shown, body = shown[: len(lines)], lines[0] if len(lines) == 1 else Columns(tuple((each,) for each in lines))
    elif table := _table(pages, shown):
        body = table
    else:
        return without_examples
    opening = note(lead, words.say("examples.all", system=sample.system) if is_first else ())
    return [Together((Heading(heading, _view(pages, sample, before)), *opening, body))]


def _view(pages: KindPages, sample: Sample, before: System | None) -> str:
    """Where items.html lists the whole sample."""
    view = {"system": sample.system.label}
    match sample.kind:
        case "fixed" | "broke" if before:
            view |= {"change": sample.kind, "other": system_key(before, before.label == sample.system.label)}
        case "fixed" | "broke":
            view = {"change": sample.kind}  # a view that names no system has those that the page opens on
        case "only_first" | "only_second":
            view |= {"change": "broke", "other": _other_of_pair(pages, sample).label}
        case "wrong" | "doubtful":
            view[sample.kind] = YES
        case "false_alarm" | "missed" | "far":
            view["outcome"] = sample.kind
        case _:
            view["kind"] = sample.kind
    if sample.kind in ("doubtful", "fixed", "broke"):  # these are counted on all items, and the others on the ranking's
        view["unshared"] = YES
    return view_of(pages, view)


def _other_of_pair(pages: KindPages, sample: Sample) -> System:
    return next(each.system for each, _ in pair_of(pages) if each.system != sample.system)


def _heading_and_lead(pages: KindPages, sample: Sample) -> tuple[Text, Text]:
    words = pages.words
    if sample.kind in ("only_first", "only_second"):
        return words.say("examples.only", n=sample.total, system=_other_of_pair(pages, sample), rival=sample.system), ()
    lead = words.say(_LEADS[sample.kind]) if sample.kind in _LEADS else ()
    return words.say(f"examples.{sample.kind}", n=sample.total, system=sample.system), lead


def ease_of_reading(example: Example) -> tuple[bool, float]:
    """A sort key. The easiest is a short sentence of short words, which are the common ones, with few mistakes."""
    if not example.line:
        return False, -sum(map(len, example.texts.values()))
    said = [word.said or word.script for word in example.line]
    mistakes = sum(word.outcome != "passed" for word in example.line)
    return _FEWEST_WORDS <= len(said) <= _WORDS_ON_A_SLIDE + 3, -mistakes - max(map(len, said)) / 3


def _that_fit_side_by_side(lines: Sequence[Aligned]) -> Sequence[Aligned]:
    """All the lines where they are short, and otherwise the first. review.xlsx has the rest."""
    widths = [sum(1 + max(map(width_in_ems, texts)) for texts, _ in each.columns) for each in lines]
    return lines if max(widths) < _SIDE_BY_SIDE_EMS else lines[:1]


def _sides(pages: KindPages) -> list[str]:
    return list(pages.columns().shown_sides)


def _table(pages: KindPages, shown: Sequence[Example]) -> Table | None:
    """The examples' texts, truths and answers. None where there are only ids, which say nothing to a reader."""
    words = pages.words
    names = [name for name in shown[0].texts if any(each.texts[name] for each in shown)]
    if not names and not any(each.link or each.word for each in shown):
        return None

    def says_something(side: str) -> bool:
        """With two classes, the heading has said what all the examples share."""
        values = {getattr(each, side) for each in shown}
        return len(values) > 1 or len(pages.analysis.classes) > 2 or not all(map(words.names.is_class, values))

    sides, rows = list(filter(says_something, _sides(pages))), []
    for each in shown:
        texts = [
            _marked(clip(each.texts[name], _TEXT_IN_A_ROW // len(names)) or words.text("slices.blank"), each.word)
            for name in names
        ]
        labels = [_label(words, getattr(each, side)) for side in sides]
        rows.append((cell((Span(_id(each), link=each.link),), "on_screen"), *map(cell, texts), *map(cell, labels)))
    titles = [*map(words.slice, names), *(words.column(_SIDES[side]) for side in sides)]
    return Table((cell(words.column("column.id"), "on_screen"), *map(cell, titles)), tuple(rows))


def _marked(text: str, meant: str) -> Text:
    """The text with the part that is meant, which stands in it in brackets, marked."""
    before, found, after = text.partition(f"[{meant}]") if meant else (text, "", "")
    return (Span(before), Span(meant, "marked"), Span(after)) if found else as_text(text)


def _id(example: Example) -> str:
    """The id, or the end of a long one, where ids differ."""
    return example.id if len(example.id) <= _LONGEST_ID else "…" + example.id[1 - _LONGEST_ID :]


def _label(words: Words, name: str) -> str:
    if not name:
        return words.text("outcome.unanswered")
    return words.names.shown("classes", name) if words.names.is_class(name) else clip(name, 80)  # a set of labels


def _aligned(words: Words, example: Example, kind: str, most: int = _MOST_WORDS) -> Aligned:
    """The example's sentence, cut to the `most` words around the first mistake of this kind."""
    line = example.line
    sides = [side for side in ("script", "said") if any(getattr(word, side) for word in line)] or ["said"]
    if line[0].heard is not None:
        sides.append("heard")
    mistakes = [at for at, word in enumerate(line) if word.outcome != "passed"]
    of_this_kind = [at for at in mistakes if line[at].outcome == kind]
    centre = (of_this_kind or mistakes or [0])[0]
    start = max(0, min(centre - most // 3, len(line) - most))
    columns = [
        (tuple(clip(getattr(word, side).replace(" ", "␣"), 24) or "–" for side in sides), word.outcome)
        for word in line[start : start + most]
    ]
    dots = (("…",) * len(sides), "passed")
    if start > 0:
        columns.insert(0, dots)
    if start + most < len(line):
        columns.append(dots)
    labels = tuple(words.text(_LINES[side]) for side in sides)
    if "script" in sides:  # colour is never the only cue
        columns = [((*texts, "" if tone == "passed" else words.text(OUTCOME[tone])), tone) for texts, tone in columns]
        labels += ("",)
    meant = f"“{clip(example.word, 24)}” " if kind in _NAME_THEIR_WORD and example.word else ""
    if kind == "fixed":  # it is right now, and so would have no mark
        columns = [
            (texts, "differs" if tone == "passed" and texts[0] == example.word else tone) for texts, tone in columns
        ]
    return Aligned((Span(meant), Span(_id(example), "on_screen", example.link)), labels, tuple(columns))


def aligned_table(words: Words, aligned: Aligned) -> Table:
    """Aligned lines as a table, for a slide. PDF/UA wants a header for every row."""
    tones = {"passed": "", "differs": "confused"}
    rows = []
    for at, label in enumerate(aligned.labels):
        cells = (cell(texts[at], tones.get(tone, tone)) for texts, tone in aligned.columns)
        rows.append((cell(label or words.text("line.outcome")), *cells))
    return Table((), tuple(rows), "grid")


def _with_truth(words: Words, aligned: Aligned) -> Aligned:
    """The lines with one that says which words were really errors, unless what was said shows that."""
    if words.text("line.said") in aligned.labels:
        return aligned
    columns = tuple(
        ((texts[0], words.text(_REALLY[tone]) if tone in _REALLY else "", *texts[1:]), tone)
        for texts, tone in aligned.columns
    )
    return Aligned(aligned.caption, (aligned.labels[0], words.text("line.really"), *aligned.labels[1:]), columns)


def _fitness_for_a_slide(example: Example, respelled: str) -> tuple[object, ...]:
    """A sort key. The best fits whole, is easy to follow, shows a catch, and has as many outcomes as can be."""
    marked = sum(word.outcome != "passed" for word in example.line)
    outcomes = {word.outcome for word in example.line}
    is_about_spelling = bool(respelled) and any(word.heard == respelled for word in example.line)
    return (
        len(example.line) <= _WORDS_ON_A_SLIDE,
        marked <= 3 and not is_about_spelling,
        "caught" in outcomes,
        len(outcomes),
        ease_of_reading(example),
    )


def one_example(pages: KindPages) -> Table | None:
    """For the talk: of the examples on the pages, the best sentence, or else the first with something to read."""
    words, samples = pages.words, pages.analysis.findings.samples
    found = [(each.kind, example) for each in samples if each.kind != "fixed" for example in each.examples]
    respelled = pages.analysis.findings.gathering.respelled
    if with_lines := [pair for pair in found if pair[1].line]:
        kind, example = max(with_lines, key=lambda pair: _fitness_for_a_slide(pair[1], respelled))
        most = _WORDS_ON_A_SLIDE
        if len(example.line) > most:
            most -= 2  # room for the dots at both ends
        return aligned_table(words, _with_truth(words, _aligned(words, example, kind, most)))
    for _, example in found:
        rows = [
            (cell(words.slice(name)), cell(_marked(clip(text, 120), example.word)))
            for name, text in example.texts.items()
            if text
        ]
        if rows:
            rows += [
                (cell(words.column(_SIDES[side])), cell(_label(words, getattr(example, side))))
                for side in _sides(pages)
            ]
            return Table((), tuple(rows), "terms")
    return None
