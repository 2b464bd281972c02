"""summary.md: page 1 and the ranking, in GitHub's Markdown, to paste into a pull request or a wiki."""

import re

from reportgen.language.text import Text, plain_text
from reportgen.model.document import (
    Block,
    Bullets,
    Document,
    Figure,
    Figures,
    Folded,
    Heading,
    NextSteps,
    Paragraph,
    Table,
)

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|^[#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
# GitHub makes mentions, references, links and emoji of plain text, escaped or not. A word joiner stops that, unseen.
_MADE_LIVE = re.compile(
    r"(?i)(?<=[@#])(?=\w)|(?<=:)(?=[\w/+-])|(?<=\bwww)(?=\.)|(?<=\bgh)(?=-\d)|(?<=\b[0-9a-f]{4})(?=[0-9a-f]{3})"
)


def write_markdown(document: Document) -> str:
    heading, *parts = map(_block, document.digest)
    closing = _escaped(" · ".join(filter(None, (document.title, document.byline, document.footer))))
    return "\n\n".join([heading.removeprefix("#"), *parts, closing]) + "\n"


def _block(block: Block | Folded) -> str:
    match block:
        case Folded(title, blocks):
            return "\n\n".join([f"<details><summary>{_text(title)}</summary>", *map(_block, blocks), "</details>"])
        case Heading(text):
            return f"### {_text(text)}"
        case Paragraph(text):
            return _text(text)
        case Bullets(items):
            return "\n".join(f"- {_text(item)}" for item in items)
        case NextSteps(heading, steps, note):
            lines = (
                f"{at}. <b>{_escaped(plain_text(what))}.</b> {_text(why)}".strip()
                for at, (what, why) in enumerate(steps, 1)
            )
            return "\n\n".join(filter(None, (f"### {_text(heading)}", "\n".join(lines), _text(note))))
        case Figures(figures, caption):
            return "\n".join([f"| | {_text(caption)} | |", "| --- | --- | --- |", *map(_figure, figures)])
        case Table(header, rows):
            kept = [x for x in range(len(header)) if any(plain_text(row[x].text) for row in rows)]
            rule = ["--:" if header[x].numeric else "---" for x in kept]
            first, *others = ([_text(row[x].text).replace("■", "").strip() for x in kept] for row in (header, *rows))
            return "\n".join(f"| {' | '.join(line)} |" for line in (first, rule, *others))
    raise TypeError(f"a summary cannot hold {type(block).__name__}")


def _figure(figure: Figure) -> str:
    value = f"{_escaped(figure.before)} <b>{_escaped(figure.value)}</b> {_escaped(figure.after)}".strip()
    return f"| {_text(figure.label)} | {value} | {_text(figure.detail)} |"


def _text(text: Text) -> str:
    """In HTML, as ** fails beside a bracket or before a Korean particle."""
    forms = {"strong": "<b>{}</b>", "role": "({})"}
    return "".join(forms.get(span.style, "{}").format(_escaped(span.text)) for span in text)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _MADE_LIVE.sub("\u2060", re.sub(r"\s+", " ", text)))
