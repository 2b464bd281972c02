"""Options as the user would type them."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace

from reportgen.errors import quoted
from reportgen.language.messages import Language, Phrase
from reportgen.options.settings import Settings

_IS_SWITCH = {each.name: each.type is bool for each in fields(Settings)}
_NUMBERS = {each.name for each in fields(Settings) if each.type == float | None}
QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*[$`!\\][^']*')"""
# In a sentence, a word after a flag is its value only if it is none of the sentence's own.
_IN_A_SENTENCE = (
    rf"{QUOTED}|\{{\w+\}}|[A-Z=]{{2,}}\b|html,pptx|utf-16-le"
    r"|(?:none|best|rows|columns|transcripts|ratings|multilabel|spans)\b"
)


def as_flags(options: Mapping[str, object]) -> str:
    """{"truth": "gold label", "item_text": False} is `--truth "gold label" --no-item-text`."""
    words = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif isinstance(value, list | tuple):
            words += (f"--{flag}{'=' if str(each).startswith('-') else ' '}{quoted(str(each))}" for each in value)
        elif value is not None:
            words.append(f"--{flag} {quoted(str(value))}")
    return " ".join(words)


def as_arguments(text: str) -> str:
    """A sentence with its flags as Python's arguments: "add --task spans" becomes "add task='spans'"."""
    return _respelled(text, _IN_A_SENTENCE)


def _flags_as_arguments(text: str) -> str:
    """The same for a text of flags alone. Any other text stays as it is."""
    value = rf"{QUOTED}|(?!--)\S+"
    if not re.fullmatch(rf"(?:--[a-z-]+(?: (?:{value}))?(?: |$))+", text):
        return text
    options: dict[str, list[str]] = {}
    for flag in re.finditer(rf"--[a-z-]+(?: (?:{value}))?", text):
        name, _, given = _respelled(flag[0], value).partition("=")
        options.setdefault(name, []).append(given)
    return ", ".join(
        f"{name}=[{', '.join(values)}]" if len(values) > 1 else f"{name}={values[0]}"
        for name, values in options.items()
    )


def in_pythons_terms(phrase: Phrase, language: Language) -> str:
    """With arguments where the command would name flags."""
    messages = {key: as_arguments(text) if "--" in text else text for key, text in language.messages.items()}
    respelled = phrase.with_each_value(lambda each: _flags_as_arguments(each) if isinstance(each, str) else each)
    text = replace(language, messages=messages).text(respelled)
    return re.sub(rf"(?<=\w=)'({QUOTED})'", r"\1", text)  # a value that was already quoted for the shell


def as_call(options: Mapping[str, object]) -> str:
    """{"truth": "gold", "prediction": ("a", "b")} is `truth='gold', prediction=['a', 'b']`."""

    def plain(value: object) -> object:
        return value if not isinstance(value, tuple) else value[0] if len(value) == 1 else list(value)

    return ", ".join(f"{name}={plain(value)!r}" for name, value in options.items())


def _respelled(text: str, value: str) -> str:
    def argument(found: re.Match[str]) -> str:
        name, given = found[2].replace("-", "_"), found[3] or ""
        if name not in _IS_SWITCH:
            return found[0]
        if _IS_SWITCH[name]:
            return f"{name}={not found[1]} {given}".strip()
        is_bare = not given or given[:1] in "\"'" or re.fullmatch("[A-Z]{3,}", given) or name in _NUMBERS
        return f"{name}={given}" if is_bare else f"{name}='{given}'"

    return re.sub(rf"--(no-)?([a-z]+(?:-[a-z]+)*)(?: ({value}))?", argument, text)
