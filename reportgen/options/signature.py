"""The options as Python arguments: for `help()`, and as the stub that editors read.

After a change to the options, `make stub` writes the stub again.
"""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import MISSING, Field, fields
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from reportgen.options.settings import Settings
from reportgen.options.spelling import as_arguments

Function = TypeVar("Function", bound=Callable[..., Any])
_PATH = "str | PathLike[str]"
# Where Python may pass more than the type that a setting is held in.
_ACCEPTED = {
    "date": "date | str | None",
    "focus": "object",
    "base_rate": "float | str | None",
    "margin": "float | str | None",
    "threshold": "float | str | Iterable[float | str] | Mapping[str, float]",
    "classes": "Iterable[Any]",
    **dict.fromkeys(("id", "group", "repeat", "per", "weight", "test_set", "slice", "text"), "str | Iterable[Any]"),
    **dict.fromkeys(("map", "require", "fail_under"), "str | Iterable[str] | Mapping[Any, Any]"),
}
_STUB_HEAD = """\
# Written by reportgen/options/signature.py from the fields of `Settings`. Do not edit.
# fmt: off
from collections.abc import Iterable, Mapping
from datetime import date
from os import PathLike
from typing import Any, Literal

from reportgen.result import Result
"""


class _Source(str):
    """An annotation that prints as it would be written."""

    __repr__ = str.__str__


def with_options(function: Function) -> Function:
    """Shows each option in the function's signature and docstring, in place of `**options`."""
    own = inspect.signature(function)
    parameters = [
        each.replace(annotation=_Source(each.annotation))
        for each in own.parameters.values()
        if each.kind != each.VAR_KEYWORD
    ]
    described = []
    for each in fields(Settings):
        is_plain = (
            each.default is not MISSING
            and isinstance(each.default, str | tuple | bool | None)
            and each.name != "sections"
        )
        parameters.append(
            _keyword(each.name, _accepted(each) + ("" if is_plain else " | None"), each.default if is_plain else None)
        )
        described.append(f"{each.name}: {_meaning(each)}")
    function.__signature__ = own.replace(parameters=parameters, return_annotation=_Source("Result"))  # type: ignore[attr-defined]
    lines = (textwrap.fill(each, 110, initial_indent="  ", subsequent_indent="    ") for each in described)
    function.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), "", "Options:", *lines])
    return function


def _keyword(name: str, annotation: str, default: object) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=_Source(annotation))


def _accepted(setting: Field[Any]) -> str:
    by_type: dict[object, str] = {
        str: "str",
        bool: "bool",
        Path | None: f"{_PATH} | None",
        tuple[Path, ...]: f"{_PATH} | Iterable[{_PATH}]",
        tuple[str, ...]: "str | Iterable[str]",
    }
    if found := _ACCEPTED.get(setting.name) or by_type.get(setting.type):
        return found
    if "help" not in setting.metadata:
        return "Mapping[str, Any]"
    return " | ".join(inspect.formatannotation(each) for each in _alternatives(setting.type))


def _alternatives(annotation: Any) -> list[Any]:
    is_union = get_origin(annotation) in (Union, UnionType)
    return [None if each is NoneType else each for each in get_args(annotation)] if is_union else [annotation]


def _meaning(setting: Field[Any]) -> str:
    text = setting.metadata.get("help") or setting.metadata.get("about", "")
    text = f"False to {text}" if setting.default is True else text
    return as_arguments(text.replace("repeatable", "can be a list").replace("repeat it", "give a list"))


def stub(*functions: Callable[..., Any]) -> str:
    parts = [_STUB_HEAD]
    for function in functions:
        parameters = list(inspect.signature(function).parameters.values())
        lines = [str(each) for each in parameters]
        lines.insert(next(at for at, each in enumerate(parameters) if each.kind == each.KEYWORD_ONLY), "*")
        body = textwrap.indent(f'"""{function.__doc__}\n"""', "    ")
        parts.append(
            f"def {function.__name__}(\n" + "".join(f"    {line},\n" for line in lines) + f") -> Result:\n{body}\n"
        )
    return "\n".join(parts)
