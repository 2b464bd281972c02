"""The commented reportgen.toml that `reportgen init` writes."""

import json
import os
from collections.abc import Collection, Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from reportgen.options.settings import Settings
from reportgen.pipeline import Evaluation

# What changes from run to run would be wrong in next month's report.
_OF_ONE_RUN = ("date", "note", "conclusion", "accept")
_SUGGESTED = {
    "title": "Finding pronunciation errors",
    "description": "Words read aloud by our learners in March.",
    "lang": "ko",
    "formats": ["pdf", "pptx"],
    "history": "history",
}
_OF_A_FOCUS = {"require": ["precision=60%"], "base_rate": "3%"}


def starter_text(evaluation: Evaluation, settings: Settings, given: Collection[str], folder: Path) -> str:
    analysis = evaluation.analysis
    lines = ["# Settings for `reportgen build`. A flag overrides a key, and paths are relative to this file.", ""]
    lines += ["# result files or folders", f"inputs = {_toml(settings.inputs, folder)}"]
    needs = _needs(evaluation)
    for each in fields(Settings):
        name = each.name
        if name in needs:
            continue
        if name in given and "help" in each.metadata:
            line = f"{name} = {_toml(getattr(settings, name), folder)}"
            if name in _OF_ONE_RUN:
                line = f"# {line}"
        elif name == "focus" and analysis.focus is not None and analysis.material.itemised and analysis.focus_reason:
            # Written down, so that next month's data cannot move the focus to another class.
            line = f"focus = {_toml(analysis.classes[analysis.focus], folder)}"
        elif name in ("truth", "prediction", "id", "model", "prompt", "group") and name in evaluation.columns:
            line = f"# {name} = {_toml(evaluation.columns[name][0], folder)}  # recognised by its name"
        elif name in _SUGGESTED:
            line = f"# {name} = {_toml(_SUGGESTED[name], folder)}"
        else:
            continue
        lines += ["", f"# {each.metadata['help']}", line]

    lines += ["", "# What we need. These values are examples: put in your own, and take away the #."]
    for each in (each for each in fields(Settings) if each.name in needs):
        is_given = each.name in given
        value = getattr(settings, each.name) if is_given else needs[each.name]
        lines += ["", f"# {each.metadata['help']}", f"{'' if is_given else '# '}{each.name} = {_toml(value, folder)}"]

    lines += ["", "# Your own words for what is judged, what is looked for, and the rest.", "[nouns]"]
    lines += ['# item = "word"', '# target = "pronunciation error"', '# other = "correct word"']
    systems = [each.system for each in analysis.systems]
    named: dict[str, Iterable[str]] = {
        "models": (system.model for system in systems),
        "prompts": (system.prompt for system in systems),
        "classes": analysis.classes,
    }
    lines += ["", "# Display names: change the right-hand side. metrics.csv and the history keep the left."]
    for kind, names in named.items():
        quoted = [_toml(name, folder) for name in dict.fromkeys(names) if name]
        lines += [f"[names.{kind}]", *(f"{name} = {name}" for name in quoted[:100]), ""]
    return "\n".join(lines)


def _needs(evaluation: Evaluation) -> dict[str, object]:
    """An example of each setting that says what the team needs, where it makes sense for this input."""
    analysis = evaluation.analysis
    needs: dict[str, object] = {
        "baseline": analysis.first.system.label,
        "require": [f"{analysis.metric}={analysis.first.score.of(analysis.metric) or 0:.2g}"],
        "margin": "2%" if analysis.metric.is_percent else 0.02,
    }
    if analysis.focus is not None:
        needs |= _OF_A_FOCUS
    if analysis.focus is not None and len(evaluation.settings.score) == 1:
        needs["threshold"] = "best"
    return needs


def _toml(value: Any, folder: Path) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(_toml(each, folder) for each in value)}]"
    if isinstance(value, Path) and not value.is_absolute():
        value = Path(os.path.relpath(value, folder)).as_posix()
    # A JSON string, number or boolean is also a TOML one, but for the delete character.
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")
