"""Flags over reportgen.toml over defaults, checked, as one `Settings`."""

import codecs
import datetime as dt
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_origin

from pydantic import TypeAdapter, ValidationError

from reportgen.errors import InputError, choices, clip, korean_choices
from reportgen.model.spelling import label_key
from reportgen.options.settings import FORMATS, SECTIONS, Limits, Settings, Wording

DEFAULT_FILE = Path("reportgen.toml")
_IN_A_LAYOUT = ("{model}", "{prompt}", "{date}", "{test_set}", "{repeat}")
PATH_KEYS = ("out", "truth_file", "script_file", "history", "logo", "templates", "pptx_template")
_PATH_LISTS = ("inputs", "corrections")
_TYPES = {each.name: each.type for each in fields(Settings)}


def resolve(options: Mapping[str, Any], use_file: bool = True) -> Settings:
    given = {key: value for key, value in options.items() if value is not None}
    default = DEFAULT_FILE if use_file and DEFAULT_FILE.is_file() else None
    path = _from_home(given.pop("config")) if "config" in given else default
    stored = _read(path) if path else {}
    flags = {key: _shaped(key, value) for key, value in given.items()}
    for key, value in flags.items():
        if key not in (*PATH_KEYS, *_PATH_LISTS) and re.search(r"\\udc[89a-f]", repr(value)):
            raise InputError(
                f"--{key.replace('_', '-')} is not text in UTF-8. Set the terminal to UTF-8, or give it in "
                f"reportgen.toml."
            )
    for code in ("en", "ko"):
        # A flag also overrides the file's wording for one language.
        if isinstance(stored.get(code), dict):
            stored[code] = {key: value for key, value in stored[code].items() if key not in flags}
    try:
        settings = TypeAdapter(Settings).validate_python(stored | flags)
    except ValidationError as error:
        fault = error.errors()[0]
        place = [str(part) for part in fault["loc"] if "[" not in str(part)]
        source = "" if place[0] in flags else f"{path}: "
        raise InputError(source + _explain(place, fault["type"], fault["msg"], fault["input"])) from None
    paths: dict[str, Any] = {key: _from_home(path) for key in PATH_KEYS if (path := getattr(settings, key))}
    paths |= {key: tuple(map(_from_home, getattr(settings, key))) for key in _PATH_LISTS}
    settings = replace(settings, **paths)
    _check(settings)
    if "all" not in settings.formats:
        return settings
    return replace(settings, formats=tuple(name for name in FORMATS if settings.item_text or name != "review"))


def refuse_misplaced(settings: Settings, names: Iterable[str]) -> None:
    """A setting added at the end of the file lands in its last table, where it would be a name that nothing has."""
    known = {label_key(name) for name in names}
    # A column, or one of its values, may well be called "unit" or "none".
    tables = (table for kind, table in settings.names.items() if kind not in ("columns", "values"))
    keys = (key for table in (settings.wordings, *tables) for key in table)
    if misplaced := [key for key in keys if key in _TYPES and key not in known]:
        raise InputError(
            f"The setting '{misplaced[0]}' stands under a [table] of names, where it has no effect. "
            "Move it above the first [table] of the settings file."
        )


def _read(path: Path) -> dict[str, Any]:
    try:
        parsed = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot read the settings ({error.strerror}). Check --config.") from None
    except UnicodeError:
        raise InputError(
            f"{path} is not in UTF-8. Save it again with that encoding.",
            korean=f"{path}: UTF-8 파일이 아닙니다. UTF-8로 다시 저장하세요.",
        ) from None
    except ValueError as error:
        advice = "Put text in quotes, write paths with / in place of \\, and give each key once."
        raise InputError(
            f"{path} is not valid TOML: {error}. {advice}",
            korean=f"{path}: 올바른 TOML이 아닙니다({error}). "
            "글은 따옴표로 감싸고, 경로에는 \\ 대신 /를 쓰고, 같은 키는 한 번만 적으세요.",
        ) from None
    stored = {key.replace("-", "_"): _shaped(key.replace("-", "_"), value) for key, value in parsed.items()}
    for key in PATH_KEYS:
        if isinstance(stored.get(key), str):
            stored[key] = path.parent / _from_home(stored[key])
    for key in stored.keys() & _PATH_LISTS:
        stored[key] = [path.parent / _from_home(str(each)) for each in stored[key]]
    return stored


def _from_home(path: str | Path) -> Path:
    """cmd.exe and settings files leave ~ to the program. An unknown ~user stays a name, which then does not exist."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def _shaped(key: str, value: Any) -> Any:
    """Accept the natural short forms: one value for a list, a table for pairs, commas in a list of names."""
    if get_origin(_TYPES.get(key)) is tuple:
        if isinstance(value, Mapping):
            value = [f"{left}={right}" for left, right in value.items()]
        values = [value] if isinstance(value, str | os.PathLike) or not hasattr(value, "__iter__") else list(value)
        if key in ("formats", "sections"):
            return [name.strip().lower() for each in values for name in str(each).split(",") if name.strip()]
        return values
    if key in ("lang", "task", "unit", "normalize", "paper", "lesson") and isinstance(value, str):
        return value.lower()
    if key == "metric" and isinstance(value, str):
        return re.sub(r"[\s-]+", "_", value.strip().lower())
    if key == "date" and isinstance(value, dt.datetime):
        return value.date()
    return str(value) if key == "focus" else value


def _explain(place: list[str], kind: str, message: str, value: object) -> str:
    name = ".".join(place)
    if kind == "unexpected_keyword_argument":
        owner = Settings if len(place) == 1 else Limits if place[0] == "limits" else Wording
        return f"there is no setting '{name}'. {choices(place[-1], (f.name for f in fields(owner)), 'settings')}"
    if name == "date":
        return f"date cannot be {value!r}. Write it as 2026-01-31."
    if place[0] == "inputs":
        return f"the input cannot be {clip(repr(value))}. Give a path, a list of paths or a DataFrame."
    return f"{name} cannot be {value!r}. {message}."


def _check(settings: Settings) -> None:
    noted = [name for wording in (settings, settings.en, settings.ko) for name in wording.notes]
    for what, names, known in (
        ("format", settings.formats, (*FORMATS, "all")),
        ("section", (*settings.sections, *noted), SECTIONS),
    ):
        for name in names:
            if name not in known:
                raise InputError(
                    f"There is no {what} '{name}'. {choices(name, known, what + 's')}",
                    korean=f"'{name}': 없는 이름입니다. {korean_choices(name, known)}",
                )
    if not settings.sections:
        raise InputError(f"--sections is empty. Name some of {', '.join(SECTIONS)}.")
    for name in re.findall(r"\{\w+\}", settings.layout):
        if name not in _IN_A_LAYOUT:
            raise InputError(
                f"--layout cannot hold {name}. {choices(name, _IN_A_LAYOUT, 'placeholders')}",
                korean=f"--layout에 {name} 자리는 없습니다. {korean_choices(name, _IN_A_LAYOUT)}",
            )
    for pair in settings.map:
        if "=" not in pair:
            raise InputError(f"--map {pair} lacks '='. Write it as --map FROM=TO.")
    for gate in settings.fail_under:
        if not re.fullmatch(r"\s*\w+\s*=\s*-?(\d+\.?\d*|\.\d+)\s*%?", gate):
            raise InputError(f"--fail-under {gate} is not METRIC=VALUE. Write it as recall=0.6 or recall=60%.")
    if settings.beta is not None and not 0.01 <= settings.beta <= 100:
        raise InputError(f"--beta {settings.beta:g} is not between 0.01 and 100. Use 2 where a miss costs more.")
    if settings.miss_cost is not None and not 0.001 <= settings.miss_cost <= 100_000:
        raise InputError(f"--miss-cost {settings.miss_cost:g} is not between 0.001 and 100,000.")
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", settings.accent):
        raise InputError(f'--accent {settings.accent} is not a colour. Write it as "#0b6fa4".')
    if settings.templates and not settings.templates.is_dir():
        raise InputError(f"--templates {settings.templates} is not a folder.")
    if settings.task in ("ratings", "multilabel") and (settings.score or settings.focus):
        raise InputError(
            f"--score and --focus are about one class, and --task {settings.task} has none. See --prediction."
        )
    if settings.task != "transcripts" and (settings.script or settings.script_file):
        raise InputError("--script and --script-file are for transcripts. Add --task transcripts.")
    if settings.test_set_name and (settings.test_set_column or "{test_set}" in settings.layout):
        raise InputError("--test-set-name names one test set, and this input names its own. Leave it out.")
    if settings.accept and not settings.history:
        raise InputError("--accept makes this run a reference in the history. Add --history DIR.")
    if "review" in settings.formats and not settings.item_text:
        raise InputError("review.xlsx lists the items, which --no-item-text leaves out. Drop one of the two.")
    if settings.correct and (settings.task != "labels" or settings.score or settings.truth_file):
        raise InputError("--correct takes the file's own marks, so it cannot go with --task, --score or --truth-file.")
    if (settings.threshold is not None or settings.flag_below) and len(settings.score) != 1:
        raise InputError("--threshold and --flag-below apply to one column of scores. Name it with --score COLUMN.")
    try:
        "".encode(codecs.lookup(settings.encoding or "utf-8").name)
    except LookupError:
        raise InputError(f"--encoding {settings.encoding} is unknown. Try utf-8, utf-16, cp949 or cp1252.") from None
