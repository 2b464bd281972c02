"""Text with its styles. Every format shows it as text, and never reads it as markup."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Span:
    text: str
    style: str = ""  # strong, marked, added, removed, link_to_choice or on_screen; or an outcome, whose colour it takes
    link: str = ""  # what --link gives for an item, which only report.html can follow


Text = tuple[Span, ...]


def as_text(value: "str | Text") -> Text:
    return (Span(value),) if isinstance(value, str) else value


def plain_text(text: Text) -> str:
    return "".join(span.text for span in text)


def spaced(*texts: Text) -> Text:
    """Sentences one after another. Empty ones are left out."""
    return tuple(span for text in texts if plain_text(text) for span in (Span(" "), *text))[1:]


def without_full_stop(text: Text) -> Text:
    """A sentence, or one on each line, as a title."""
    spans = [replace(span, text=span.text.replace(".\n", "\n")) for span in text]
    return (*spans[:-1], replace(spans[-1], text=spans[-1].text.removesuffix("."))) if spans else text
