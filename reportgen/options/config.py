"""Flags over reportgen.toml over defaults, checked, as one `Settings`."""

import codecs
import datetime as dt
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_origin

from pydantic import TypeAdapter, ValidationError

from reportgen.errors import InputError, refusal, suggestion
from reportgen.language.messages import Phrase
from reportgen.model.metrics import mean_name
from reportgen.model.spelling import label_key
from reportgen.model.targets import Requirement, share_or_number
from reportgen.model.tasks import KNOWN_BY_THEIR_COLUMNS, TASKS, task_named
from reportgen.options.faults import explained
from reportgen.options.settings import FORMATS, SECTIONS, Settings
from reportgen.options.settings_file import DEFAULT_FILE, from_home, parsed

_IN_A_LAYOUT = ("{model}", "{prompt}", "{date}", "{test_set}", "{repeat}")
_NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?"
PATH_KEYS = ("out", "truth_file", "script_file", "history", "logo", "templates", "pptx_template")
_PATH_LISTS = ("inputs", "corrections")
_TYPES = {each.name: each.type for each in fields(Settings)}


def resolve(options: Mapping[str, Any], use_file: bool = True) -> Settings:
    given = {key: value for key, value in options.items() if value is not None}
    default = DEFAULT_FILE if use_file and DEFAULT_FILE.is_file() else None
    path = from_home(given.pop("config")) if "config" in given else default
    stored = _read(path) if path else {}
    flags = {key: _shaped(key, value) for key, value in given.items()}
    for key, value in flags.items():
        if key not in (*PATH_KEYS, *_PATH_LISTS) and re.search(r"\\udc[89a-f]", repr(value)):
            raise refusal("options.not_utf8", flag="--" + key.replace("_", "-"))
    for code in ("en", "ko"):
        # A flag also overrides the file's wording for one language.
        if isinstance(stored.get(code), dict):
            stored[code] = {key: value for key, value in stored[code].items() if key not in flags}
    try:
        settings = TypeAdapter(Settings).validate_python(stored | flags)
    except ValidationError as error:
        fault = error.errors()[0]
        keys = [str(part) for part in fault["loc"] if "[" not in str(part)]
        if keys[0] in flags:
            raise InputError(explained(keys, fault)) from None
        raise refusal("place.in_file", file=path, fault=explained(keys, fault)) from None
    paths: dict[str, Any] = {key: from_home(getattr(settings, key)) for key in PATH_KEYS if getattr(settings, key)}
    paths |= {key: tuple(map(from_home, getattr(settings, key))) for key in _PATH_LISTS}
    settings = replace(settings, **paths, config=path)
    if settings.task not in (offered := [name for name in TASKS if name not in KNOWN_BY_THEIR_COLUMNS]):
        unknown = Phrase("options.unknown_task", task=settings.task, suggestion=suggestion(settings.task, offered))
        raise InputError(unknown) if "task" in flags else refusal("place.in_file", file=path, fault=unknown)
    _check(settings)
    if "all" not in settings.formats:
        return settings
    return replace(
        settings, formats=tuple(name for name in FORMATS if settings.item_text or name not in ("review", "items"))
    )


def changed(settings: Settings, options: Mapping[str, Any]) -> Settings:
    """The settings with these options, which have their fields' types, laid over them."""
    settings = replace(settings, **options)
    _check(settings)
    return settings


def refuse_misplaced(settings: Settings, names: Iterable[str]) -> None:
    """A setting added at the end of the file lands in its last table, where it would be a name that nothing has."""
    known = {label_key(name) for name in names}
    # A column, or one of its values, may well be called "unit" or "none".
    tables = (table for kind, table in settings.names.items() if kind not in ("columns", "values"))
    keys = (key for table in (settings.wordings, *tables) for key in table)
    if misplaced := [key for key in keys if key in _TYPES and key not in known]:
        raise refusal("settings.misplaced", name=misplaced[0])


def _read(path: Path) -> dict[str, Any]:
    stored = {key.replace("-", "_"): _shaped(key.replace("-", "_"), value) for key, value in parsed(path).items()}
    for key in PATH_KEYS:
        if isinstance(stored.get(key), str):
            stored[key] = path.parent / from_home(stored[key])
    for key in stored.keys() & _PATH_LISTS:
        stored[key] = [path.parent / from_home(str(each)) for each in stored[key]]
    return stored


def _shaped(key: str, value: Any) -> Any:
    """Accept the natural short forms: one value for a list, a table for pairs, commas in a list of names."""
    if get_origin(_TYPES.get(key)) is tuple:
        if isinstance(value, Mapping):
            value = [f"{left}={right}" for left, right in value.items()]
        values = [value] if isinstance(value, str | os.PathLike) or not hasattr(value, "__iter__") else list(value)
        if key in ("formats", "sections"):
            return [name.strip().lower() for each in values for name in str(each).split(",") if name.strip()]
        return list(map(str, values)) if key == "threshold" else values
    if key in ("lang", "task", "unit", "normalize", "paper", "lesson") and isinstance(value, str):
        return value.lower()
    if key in ("base_rate", "margin") and isinstance(value, str):
        with suppress(ValueError):  # what is no number is refused with the rest
            return share_or_number(value)
    if key == "metric" and isinstance(value, str):
        return re.sub(r"[\s-]+", "_", value.strip().lower())
    if key == "date" and isinstance(value, dt.datetime):
        return value.date()
    return str(value) if key == "focus" else value


def _check(settings: Settings) -> None:
    noted = [name for wording in (settings, settings.en, settings.ko) for name in wording.notes]
    for name in settings.formats:
        if name not in (*FORMATS, "all"):
            raise refusal("options.unknown_format", name=name, suggestion=suggestion(name, (*FORMATS, "all")))
    for name in (*settings.sections, *noted):
        if name not in SECTIONS:
            raise refusal("options.unknown_section", name=name, suggestion=suggestion(name, SECTIONS))
    if not settings.sections:
        raise refusal("options.no_sections", sections=", ".join(SECTIONS))
    for name in re.findall(r"\{\w+\}", settings.layout):
        if name not in _IN_A_LAYOUT:
            raise refusal("options.layout_placeholder", name=name, suggestion=suggestion(name, _IN_A_LAYOUT))
    for pair in settings.map:
        if "=" not in pair:
            raise refusal("options.bad_map", pair=pair)
    for flag, targets in (("--fail-under", settings.fail_under), ("--require", settings.require)):
        for target in targets:
            try:
                Requirement.parse(target)
            except ValueError:
                raise refusal("options.bad_target", flag=flag, target=target) from None
    if settings.base_rate is not None and not 1e-6 <= settings.base_rate <= 1 - 1e-6:
        raise refusal("options.bad_base_rate", rate=settings.base_rate)
    if settings.margin is not None and settings.margin < 0:
        raise refusal("options.bad_margin", margin=settings.margin)
    if settings.beta is not None and not 0.01 <= settings.beta <= 100:
        raise refusal("options.bad_beta", beta=settings.beta)
    if settings.miss_cost is not None and not 0.001 <= settings.miss_cost <= 100_000:
        raise refusal("options.bad_miss_cost", cost=settings.miss_cost)
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", settings.accent):
        raise refusal("options.bad_accent", accent=settings.accent)
    if settings.templates and not settings.templates.is_dir():
        raise refusal("options.no_templates", folder=settings.templates)
    if (settings.score or settings.focus) and not task_named(settings.task).allows_focus:
        raise refusal("options.no_single_class", task=settings.task)
    if settings.task != "transcripts" and (settings.script or settings.script_file):
        raise refusal("options.script_needs_transcripts")
    if settings.test_set_name and (settings.test_set_column or "{test_set}" in settings.layout):
        raise refusal("options.set_named_twice")
    if settings.accept and not settings.history:
        raise refusal("options.accept_needs_history")
    if "review" in settings.formats and not settings.item_text:
        raise refusal("options.review_needs_text")
    if "items" in settings.formats and not settings.item_text:
        raise refusal("options.items_need_text")
    has_marks = settings.correct and not settings.declines("correct")
    if has_marks and (settings.task != "labels" or settings.score or settings.truth_file):
        raise refusal("options.correct_stands_alone")
    if settings.measure and (
        has_marks or settings.task != "labels" or settings.score or settings.focus or settings.truth_file
    ):
        raise refusal("options.measure_stands_alone")
    if settings.match and (
        has_marks or settings.measure or settings.task != "labels" or settings.score or settings.focus
    ):
        raise refusal("options.match_stands_alone")
    measures = [mean_name(name) for name in settings.measure]
    columns = [name + end for name in measures for end in ("", "_low", "_high", "_min", "_max")]
    if len(set(columns)) < len(columns):
        raise refusal("options.measure_twice")
    for name in settings.higher_is_better:
        if mean_name(name) in {mean_name(each) for each in settings.lower_is_better}:
            raise refusal("options.both_ways", name=name)
    for name in (*settings.lower_is_better, *settings.higher_is_better):
        if mean_name(name) not in measures:
            raise refusal("options.no_such_measure", name=name, suggestion=suggestion(name, settings.measure))
    for given in settings.threshold:
        if not re.fullmatch(rf"(?i)\s*best\s*|(.+=)?\s*{_NUMBER}\s*", given):
            raise refusal("options.bad_threshold", value=given)
    if (settings.threshold and not settings.score) or (settings.flag_below and len(settings.score) != 1):
        raise refusal("options.threshold_needs_score")
    try:
        "".encode(codecs.lookup(settings.encoding or "utf-8").name)
    except LookupError:
        raise refusal("options.unknown_encoding", encoding=settings.encoding) from None
