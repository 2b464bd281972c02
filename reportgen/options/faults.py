"""What pydantic finds wrong with a setting, as a phrase in either language."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from reportgen.errors import clip, suggestion
from reportgen.language.messages import Phrase
from reportgen.options.settings import Limits, Settings, Wording

# By pydantic's type of error.
_EXPECTED = {
    "string_type": Phrase("expected.text"),
    "string_unicode": Phrase("expected.unicode"),
    "bool_type": Phrase("expected.boolean"),
    "bool_parsing": Phrase("expected.boolean_in_text"),
    "int_type": Phrase("expected.integer"),
    "int_parsing": Phrase("expected.integer_in_text"),
    "int_from_float": Phrase("expected.no_fraction"),
    "float_type": Phrase("expected.number"),
    "float_parsing": Phrase("expected.number_in_text"),
    "finite_number": Phrase("expected.finite"),
    "path_type": Phrase("expected.path"),
    "dict_type": Phrase("expected.table"),
    "invalid_key": Phrase("expected.text_keys"),
}


def explained(keys: Sequence[str], fault: Mapping[str, Any]) -> Phrase:
    """The cause of one of pydantic's errors, and what to do. `keys` lead to the setting, as limits and file_mb do."""
    name, value = ".".join(keys), repr(fault["input"])
    if fault["type"] == "unexpected_keyword_argument":
        return Phrase("settings.unknown", name=name, suggestion=suggestion(keys[-1], _settings_beside(keys)))
    if name == "date":
        return Phrase("settings.bad_date", value=value)
    if keys[0] == "inputs":
        return Phrase("settings.bad_input", value=clip(value))
    return Phrase("settings.bad_value", name=name, value=value, expected=_expected(fault))


def _settings_beside(keys: Sequence[str]) -> list[str]:
    """The names that can stand in the table where an unknown one does."""
    if len(keys) == 1:
        return [each.name for each in fields(Settings)]
    return [each.name for each in fields(Limits if keys[0] == "limits" else Wording)]


def _expected(fault: Mapping[str, Any]) -> Phrase:
    if fault["type"] == "literal_error":
        others, _, last = fault["ctx"]["expected"].rpartition(" or ")
        return Phrase("expected.one_of", others=others, last=last)
    if fault["type"] == "dataclass_type":
        return Phrase("expected.table_or_object", name=fault["ctx"]["class_name"])
    return _EXPECTED.get(fault["type"]) or Phrase("expected.other", reason=fault["msg"])
