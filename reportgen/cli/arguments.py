"""The commands and their flags, made from the fields of `Settings`."""

import argparse
import re
from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any, get_origin

from reportgen.cli.wrong_call import Parser
from reportgen.options.settings import Settings
from reportgen.version import VERSION

_EXAMPLES = """\
examples:
  reportgen demo --lang ko                       see a report on simulated data
  reportgen examples                             write small simulated files to try
  reportgen build results.csv                    columns such as model, prompt, id, truth, prediction
  reportgen build runs/ --layout "{model}/{prompt}.csv" --truth-file truth.csv
  reportgen build new.csv --model-name v7 --history history/ --formats all
  reportgen build heard/ --task transcripts --truth-file said.csv --script script
  reportgen metrics results.csv > metrics.csv    the numbers alone

exit status: 0 done; 2 wrong input or call, nothing written; 3 report written, but a gate failed"""
_GROUPS = {
    "report": "the report",
    "input": "reading the input (usual column names need no flag)",
    "needs": "what you need of a system",
    "analysis": "what is compared",
    "speech": "transcripts",
    "history": "history and gates",
    "look": "your team's look",
}
_COMMANDS = {
    "build": "write the report",
    "metrics": "print metrics.csv; draws, writes and records nothing",
    "init": "write a commented reportgen.toml from how these files are read",
}
# What most runs need, which is all that -h shows.
_USUAL = (
    *("out", "lang", "formats"),
    *("truth", "prediction", "truth_file", "task", "measure"),
    *("focus", "baseline", "require", "history"),
)


def parser(is_brief: bool = False) -> Parser:
    """The parser of the whole command line. A brief one takes every flag too, but its help lists only the usual."""
    style: dict[str, Any] = {"formatter_class": argparse.RawDescriptionHelpFormatter, "allow_abbrev": False}
    description = "Turns evaluation results into a report that explains itself, in Korean or English."
    root = Parser("reportgen", description=description, epilog=_EXAMPLES, **style)
    root.add_argument("--version", action="version", version=f"reportgen {VERSION}")
    commands = root.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, text: str, **more: Any) -> argparse.ArgumentParser:
        made: argparse.ArgumentParser = commands.add_parser(name, help=text, description=text, **style, **more)
        return made

    for name, text in _COMMANDS.items():
        each = command(name, text, epilog=_EXAMPLES, add_help=False)
        each.usage = "%(prog)s [INPUT ...] [options]"
        each.add_argument("inputs", nargs="*", metavar="INPUT", help="files or folders (default: inputs in the config)")
        each.add_argument("-h", action="help", help="show the flags that most runs need")
        each.add_argument("--help", action="help", help="show every flag")
        config = argparse.SUPPRESS if is_brief else "default: reportgen.toml here; a flag overrides the file"
        each.add_argument("--config", metavar="FILE", help=config)
        _add_flags(each, is_brief=is_brief)
    _add_flags(command("demo", "build the bundled, simulated example"), ("lang", "out", "formats", "date"))
    examples = command("examples", "write the small, simulated files that the guide uses")
    examples.add_argument("folder", nargs="?", default="examples", metavar="DIR", help="default: examples")

    history = command("history", "list, export or remove recorded runs")
    history.add_argument(
        "action", nargs="?", choices=("list", "export", "remove"), default="list", help="export prints CSV"
    )
    history.add_argument("name", nargs="?", help="the run to remove, as listed")
    history.add_argument("--history", metavar="DIR", help="default: history in the config")
    history.add_argument("--config", metavar="FILE", help="default: reportgen.toml here")
    return root


def _add_flags(command: argparse.ArgumentParser, only: Collection[str] = (), is_brief: bool = False) -> None:
    groups = {key: command.add_argument_group(title) for key, title in _GROUPS.items()}
    for each in fields(Settings):
        if "help" not in each.metadata or (only and each.name not in only):
            continue
        add, flag = groups[each.metadata["group"]].add_argument, each.name.replace("_", "-")
        text = argparse.SUPPRESS if is_brief and each.name not in _USUAL else each.metadata["help"]
        if each.type is bool:
            name = f"--no-{flag}" if each.default else f"--{flag}"
            add(name, dest=each.name, action="store_const", const=not each.default, help=text)
        else:
            action = "append" if get_origin(each.type) is tuple else "store"
            add(f"--{flag}", action=action, metavar=each.metadata["metavar"], help=text)


def with_values_attached(arguments: Sequence[str]) -> list[str]:
    """argparse takes the value in `--map -100=` for a flag, unless it is written `--map=-100=`."""
    with_value = {f"--{each.name.replace('_', '-')}" for each in fields(Settings) if each.type is not bool}
    attached: list[str] = []
    for argument in arguments:
        if attached and attached[-1] in with_value and re.match(r"-(?!-|h$)", argument):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def without_single_quotes(arguments: Sequence[str]) -> list[str]:
    """cmd.exe passes them on as text, where other shells take them away."""
    return [re.sub(r"^(--[\w-]+=)?'([^']*)'$", r"\1\2", argument) for argument in arguments]
