"""summary.md: page 1 and the ranking, in GitHub's Markdown, to paste into a pull request or a wiki."""

import re

from reportgen.language.text import Span, Text, plain_text, spaced
from reportgen.model.document import Block, Bullets, Document, Heading, Paragraph, Scorecard, Table

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|^[#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
# GitHub makes mentions, references, links and emoji of plain text, escaped or not. A word joiner stops that, unseen.
_MADE_LIVE = re.compile(
    r"(?i)(?<=[@#])(?=\w)|(?<=:)(?=[\w/+-])|(?<=\bwww)(?=\.)|(?<=\bgh)(?=-\d)|(?<=\b[0-9a-f]{4})(?=[0-9a-f]{3})"
)


def write_markdown(document: Document) -> str:
    parts = [f"## {_escaped(document.title)}", *(_block(block) for block in document.digest)]
    return "\n\n".join([*parts, _escaped(" · ".join(filter(None, (document.byline, document.footer))))]) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"### {_text(text)}"
        case Paragraph(text):
            return _text(text)
        case Bullets(items, numbered):
            return "\n".join(
                f"{f'{number}.' if numbered else '-'} {_text(item)}" for number, item in enumerate(items, 1)
            )
        case Scorecard(_, columns, scores):
            names = (
                spaced(each.name, (Span("("), *each.role, Span(")")) if plain_text(each.role) else ())
                for each in columns
            )
            lines = [["", *map(_text, names)], ["---"] * (len(columns) + 1)]
            for row in scores:
                figures = (f"<b>{_text(each.value)}</b> {_text(each.detail)}".strip() for each in row.figures)
                lines.append([f"{_text(row.question)} ({_text(row.term)})", *figures])
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case Table(header, rows):
            kept = [x for x in range(len(header)) if any(plain_text(row[x].text) for row in rows)]
            rule = ["--:" if header[x].numeric else "---" for x in kept]
            first, *others = ([_text(row[x].text).replace("■", "").strip() for x in kept] for row in (header, *rows))
            return "\n".join(f"| {' | '.join(line)} |" for line in (first, rule, *others))
    raise TypeError(f"a summary cannot hold {type(block).__name__}")


def _text(text: Text) -> str:
    """In HTML, as ** fails beside a bracket or before a Korean particle."""
    return "".join(f"<b>{_escaped(span.text)}</b>" if span.style == "strong" else _escaped(span.text) for span in text)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _MADE_LIVE.sub("\u2060", re.sub(r"\s+", " ", text)))
