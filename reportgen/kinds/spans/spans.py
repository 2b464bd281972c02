"""Spans of a text, as tags or offsets spell them and as a run names them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from reportgen.kinds.multilabel.label_sets import labels_in_set, set_name
from reportgen.model.tags import TAG

UNTYPED = "span"
SpanMistake = Literal["missed_span", "invented", "boundary", "wrong_type"]
SPAN_MISTAKES: tuple[SpanMistake, ...] = ("missed_span", "invented", "boundary", "wrong_type")

_STARTS, _ENDS = ("start", "begin", "start_offset", "start_char"), ("end", "end_offset", "end_char")
_TYPES = ("label", "type", "entity_group", "entity_type", "entity", "tag", "category")
_LIKE_A_TYPE = re.compile(r"label|type|tag|categ|class|kind|유형")


class TextSpan(NamedTuple):
    start: int
    end: int  # one past its last token or character
    type: str

    def overlaps(self, other: "TextSpan") -> bool:
        return self.start < other.end and other.start < self.end


class Mismatch(NamedTuple):
    kind: SpanMistake
    truth: TextSpan | None
    answer: TextSpan | None


def from_tags(tags: Sequence[str]) -> tuple[list[TextSpan], list[str]]:
    """The spans, and the parts that are no tags. Those, such as [SEP], count as O.

    As conlleval reads them: I or E goes on with an open span of its type, and any other tag but O begins one.
    """
    spans: list[TextSpan] = []
    strays = []
    is_open = False
    for at, tag in enumerate(tags):
        found = TAG.fullmatch(tag[:1].upper() + tag[1:])
        if not found:
            strays.append(tag)
            is_open = False
            continue
        letter, kind = found[1], found[2] or UNTYPED
        if is_open and letter in ("I", "E", "L") and spans[-1].type == kind:
            spans[-1] = spans[-1]._replace(end=at + 1)
        elif letter:
            spans.append(TextSpan(at, at + 1, kind))
        is_open = letter in ("B", "I")
    return spans, strays


def from_offsets(parts: Sequence[Any]) -> tuple[list[TextSpan], list[str]]:
    """The spans, and the parts that are none."""
    spans = [_span_at(each) for each in parts]
    strays = [str(part) for part, span in zip(parts, spans, strict=True) if span is None]
    return [each for each in spans if each is not None], strays


def _span_at(entry: Any) -> TextSpan | None:
    """From an object with a start, an end and a label, or a list of the three."""
    values = entry
    if isinstance(entry, dict):
        named = {str(key).lower(): value for key, value in entry.items()}
        types = (*_TYPES, *filter(_LIKE_A_TYPE.search, named))
        values = [next((named[key] for key in keys if key in named), None) for keys in (_STARTS, _ENDS, types)]
    match values:
        case [int() as start, int() as end, [kind]]:  # Label Studio lists a span's one label
            return _span_at([start, end, kind])
        case [int() as start, int() as end, *rest] if 0 <= start <= end:
            return TextSpan(start, end, UNTYPED if not rest or rest[0] is None else str(rest[0]).strip())
    return None


def name_of(spans: Iterable[TextSpan]) -> str:
    """The one name of a set of spans, which has no text of the item: "0-2 PER; 4-6 LOC"."""
    return set_name({f"{each.start}-{each.end} {each.type}" for each in spans})


def spans_named(name: str) -> list[TextSpan]:
    parts = (re.split(r"[- ]", each, maxsplit=2) for each in labels_in_set(name))
    return sorted(TextSpan(int(start), int(end), kind) for start, end, kind in parts)


def mismatches(truth: Sequence[TextSpan], answer: Sequence[TextSpan]) -> list[Mismatch]:
    """One for each true span that was not found exactly, and one for each answer that touches none of those."""
    lacking, extra = [each for each in truth if each not in answer], [each for each in answer if each not in truth]
    found = []
    for span in lacking:
        touching = [each for each in extra if each[:2] == span[:2]] or [each for each in extra if each.overlaps(span)]
        if touching:
            found.append(Mismatch("wrong_type" if touching[0][:2] == span[:2] else "boundary", span, touching[0]))
        else:
            found.append(Mismatch("missed_span", span, None))
    invented = (each for each in extra if not any(each[:2] == span[:2] or each.overlaps(span) for span in lacking))
    return [*found, *(Mismatch("invented", None, each) for each in invented)]
