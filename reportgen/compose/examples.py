"""Real items, as a table of their text or as whole sentences."""

from collections.abc import Sequence

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.topics import note
from reportgen.compose.words import Words, cell
from reportgen.errors import clip
from reportgen.model.document import Aligned, Block, Columns, Heading, Paragraph, Table, Together, width_in_ems
from reportgen.model.findings import Example, Mistakes

_MOST_WORDS, _MOST_LINES, _SIDE_BY_SIDE_EMS, _LONGEST_ID, _TEXT_IN_A_ROW = 36, 2, 24, 24, 360
_OF_A_SLIDE = 9
_OF_ONE_WORD = ("doubtful", "fixed", "broke")  # the colours do not show which word is meant


def examples(pages: KindPages, mistakes: Mistakes) -> list[Block]:
    words, shown = pages.words, mistakes.examples
    key = "shared" if mistakes.kind == "doubtful" and pages.analysis.findings.shared_weakness else mistakes.kind
    heading = Heading(words.say(f"examples.{key}", n=mistakes.total))
    lead = words.say(f"examples.{key}_lead") if mistakes.kind == "doubtful" else ()
    if not shown:
        return [Together((heading, Paragraph(lead)))] if lead else []
    body: Sequence[Block]
    if shown[0].line:
        shown = shown[:_MOST_LINES]
        lines = [_aligned(words, each, mistakes.kind) for each in shown]
        narrow = all(
            sum(1 + max(map(width_in_ems, texts)) for texts, _ in each.columns) < _SIDE_BY_SIDE_EMS for each in lines
        )
        body = [Columns(tuple((each,) for each in lines))] if narrow and len(lines) > 1 else lines
    else:
        body = [_table(pages, shown)]
    key = "examples.all" if len(shown) == mistakes.total else "examples.some"
    repeated = pages.analysis.originals and any("/" in each.id for each in shown)
    repeats = words.say("examples.repeats") if repeated else ()
    opening = note(lead, words.say(key, n=len(shown), system=words.name(mistakes.system)), repeats)
    return [Together((heading, *opening, body[0])), *body[1:]]


def _table(pages: KindPages, shown: Sequence[Example]) -> Block:
    """A column that is the same in every row says nothing. Where all are, the ids are enough."""
    words = pages.words
    names = [name for name in shown[0].texts if any(each.texts[name] for each in shown)]
    judged = [
        side
        for side in pages.example_columns
        if len({getattr(each, side) for each in shown}) > 1 or len(words.analysis.classes) > 2
    ]
    if not names and not judged:
        return Paragraph(words.say("examples.ids", ids=", ".join(_id(each) for each in shown)))
    rows = tuple(
        (
            cell(_id(each), "nowrap"),
            *(
                cell(clip(each.texts[name], _TEXT_IN_A_ROW // len(names)) or words.text("slices.blank"))
                for name in names
            ),
            *(cell(_label(words, getattr(each, side))) for side in judged),
        )
        for each in shown
    )
    return Table(
        (*words.header("id"), *(cell(words.slice(name)) for name in names), *words.header(*judged, texts=2)), rows
    )


def _id(example: Example) -> str:
    """Ids that are long differ at their end."""
    return example.id if len(example.id) <= _LONGEST_ID else "…" + example.id[1 - _LONGEST_ID :]


def _label(words: Words, name: str) -> str:
    """A set of labels is no class, and is shown as it is."""
    return words.classes.get(name, (clip(name, 80),))[0] if name else words.text("outcome.unanswered")


def _aligned(words: Words, example: Example, kind: str, most: int = _MOST_WORDS) -> Aligned:
    line = example.line
    sides = [side for side in ("script", "said") if any(getattr(word, side) for word in line)] or ["said"]
    sides.append("heard")
    # A long utterance is cut to the stretch around the first mistake of this kind.
    marked = [i for i, word in enumerate(line) if word.outcome == kind] or [
        i for i, w in enumerate(line) if w.outcome != "passed"
    ]
    start = max(0, min(next(iter(marked), 0) - most // 3, len(line) - most))
    gap = (("…",) * len(sides), "passed")
    columns = [
        (tuple(clip(getattr(word, side).replace(" ", "␣"), 24) or "–" for side in sides), word.outcome)
        for word in line[start : start + most]
    ]
    if start > 0:
        columns.insert(0, gap)
    if start + most < len(line):
        columns.append(gap)
    labels = tuple(words.text(f"line.{side}") for side in sides)
    if "script" in sides:  # colour is never the only cue
        columns = [
            ((*texts, "" if tone == "passed" else words.text(f"outcome.{tone}")), tone) for texts, tone in columns
        ]
        labels += ("",)
    caption = f"{_id(example)} · “{clip(example.word, 24)}”" if kind in _OF_ONE_WORD and example.word else _id(example)
    return Aligned(caption, labels, tuple(columns))


def aligned_table(words: Words, aligned: Aligned) -> Table:
    """For a slide. PDF/UA wants a header for every row."""
    tones = {"passed": "", "differs": "confused"}
    rows = tuple(
        (
            cell(label or words.text("line.outcome")),
            *(cell(texts[i], tones.get(tone, tone)) for texts, tone in aligned.columns),
        )
        for i, label in enumerate(aligned.labels)
    )
    return Table((), rows, "grid")


def _with_truth(words: Words, aligned: Aligned) -> Aligned:
    """Two words that differ from the script look alike, unless something shows which was really an error."""
    if words.text("line.said") in aligned.labels:
        return aligned
    truths = {"caught": "error", "missed": "error", "false_alarm": "correct"}
    columns = tuple(
        ((texts[0], words.text(f"line.really_{truths[tone]}") if tone in truths else "", *texts[1:]), tone)
        for texts, tone in aligned.columns
    )
    return Aligned(aligned.caption, (aligned.labels[0], words.text("line.really"), *aligned.labels[1:]), columns)


def _fitness_for_a_slide(example: Example) -> tuple[bool, bool, bool, int]:
    """It fits whole, is easy to follow, shows the task being done, and has as many outcomes as can be."""
    marked = sum(word.outcome != "passed" for word in example.line)
    outcomes = {word.outcome for word in example.line}
    return len(example.line) <= _OF_A_SLIDE, marked <= 3, "caught" in outcomes, len(outcomes)


def one_example(pages: KindPages) -> tuple[Table, Example] | None:
    """For the talk: of those on the pages, the first that has something to read."""
    words = pages.words
    found = [
        (each.kind, example)
        for each in pages.analysis.mistakes
        for example in each.examples
        if each.kind != "all_wrong"
    ]
    if with_lines := [pair for pair in found if pair[1].line]:
        kind, example = max(with_lines, key=lambda pair: _fitness_for_a_slide(pair[1]))
        most = _OF_A_SLIDE - 2 if len(example.line) > _OF_A_SLIDE else _OF_A_SLIDE  # room for the dots at both ends
        return aligned_table(words, _with_truth(words, _aligned(words, example, kind, most))), example
    for _, example in found:
        rows = [(cell(words.slice(name)), cell(clip(text, 120))) for name, text in example.texts.items() if text]
        if rows:
            rows += [
                (cell(words.column(side)), cell(_label(words, getattr(example, side))))
                for side in pages.example_columns
            ]
            return Table((), tuple(rows), "terms"), example
    return None
