"""A sentence on a page can be traced to the code by searching for its key."""

import ast
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

import reportgen
from reportgen.language.messages import NOUNS, catalogue
from reportgen.options.replacements import placeholders

# The messages of a metric, a count and a mistake are found by its name, so that adding one takes no code in `compose`.
BY_NAME = (
    "metric.",
    "ask.",
    "harm.",
    "count.",
    "term.",
    "column.",
    "examples.",
    "spots.noun_",
    "spots.title_words_",
    "column.rate_",
)


@cache
def nodes():
    paths = Path(reportgen.__file__).parent.rglob("*.py")
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def test_every_key_is_spelled_in_the_source_or_found_by_a_name():
    found = {node.value for node in nodes() if isinstance(node, ast.Constant)}
    found |= {f"{start}{name}" for start in BY_NAME for name in (*found, "mean")}
    found |= {f"noun.{name}" for name in NOUNS}
    # The script of items.html asks for a message by the rest of its key, or by an outcome's name.
    script = "".join(path.read_text("utf-8") for path in (files("reportgen.templates") / "items").iterdir())
    asked = {*re.findall(r"\w+", script), *(key for key in found if isinstance(key, str))}
    prefixes = ("", "label_", "only_", "rate_", "label_rate_")
    found |= {f"items.{prefix}{name}" for name in asked for prefix in prefixes}
    found |= {key.replace("term.", "meaning.") for key in catalogue("en") if key in found}
    found |= {f"{key}_slide" for key in catalogue("en") if key in found}
    assert sorted(catalogue("en").keys() - found) == []


def calls_with_a_key():
    """Each literal key in a call, with the names of its values. None stands for unknown ones."""
    for call in (node for node in nodes() if isinstance(node, ast.Call) and node.args):
        function, key = ast.unparse(call.func), call.args[0]
        if not isinstance(key, ast.Constant):
            continue
        if re.fullmatch(r"Phrase|refusal|.*(words|language|for_a_slide)\.(say|text)", function):
            yield key.value, {each.arg for each in call.keywords}
        elif function.endswith(".doubt"):
            yield key.value, {"table", *(each.arg for each in call.keywords)}
        elif function == "Note":
            values = call.args[1] if len(call.args) > 1 else ast.Dict([], [])
            yield key.value, {each and each.value for each in getattr(values, "keys", [None])}


def test_a_call_gives_every_placeholder_of_both_languages_on_pages_and_slides():
    calls, languages = list(calls_with_a_key()), (catalogue("en"), catalogue("ko"))
    assert len(calls) > 800
    for key, given in calls:
        wordings = [each for messages in languages for each in (messages[key], messages.get(f"{key}_slide", ""))]
        assert None in given or set().union(*map(placeholders, wordings)) <= given, key
