"""A wrong command line, refused in the user's language."""

import argparse
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import Any, NoReturn

from reportgen.errors import listing, printable
from reportgen.language.messages import Phrase


class Parser(argparse.ArgumentParser):
    """Leaves a wrong call to its caller, who knows the language."""

    def error(self, message: str) -> NoReturn:
        raise WrongCall(self, Phrase("call.other", reason=message))

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            argument = action.metavar or action.dest
            raise WrongCall(
                self, Phrase("call.bad_choice", argument=argument, value=repr(value), choices=listing(action.choices))
            )

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """A command refuses what it does not know itself, as only it can say which flag was meant."""
        self.exit_on_error = False  # argparse then says which flag is at fault
        try:
            options, unknown = super().parse_known_args(args, namespace)
        except argparse.ArgumentError as error:
            if (action := self._option_string_actions.get((error.argument_name or "").partition("/")[0])) is None:
                self.error(str(error))
            key = "call.takes_no_value" if action.nargs == 0 else "call.no_value"
            raise WrongCall(self, Phrase(key, flag=error.argument_name)) from None
        if not unknown:
            return options, []
        faults = [Phrase("call.unknown", arguments=" ".join(unknown))]
        meant = (_nearest(each, list(self._option_string_actions)) for each in unknown if each.startswith("-"))
        faults += [Phrase("call.did_you_mean", flag=flag) for flag in meant if flag]
        raise WrongCall(self, *faults)


def _nearest(typed: str, flags: Sequence[str]) -> str:
    """The flag that this is the start of, or else the one that is spelled most like it. Empty if none is near."""
    name = typed.partition("=")[0].lstrip("-").lower().replace("_", "-")
    names = [flag.removeprefix("--") for flag in flags if flag.startswith("--")]
    near = [each for each in names if len(name) > 2 and each.startswith(name)] or get_close_matches(name, names, n=1)
    return f"--{min(near, key=len)}" if near else ""


class WrongCall(Exception):
    def __init__(self, parser: Parser, *faults: Phrase) -> None:
        self._parser, self._faults = parser, faults

    def exit(self, language: str) -> NoReturn:
        """Print the refusal and end with status 2. The usage line is English, and so goes with English alone."""
        if language == "en":
            self._parser.print_usage(sys.stderr)
        prog = self._parser.prog
        text = Phrase("call.refused", command=prog, fault=self._faults).worded(language)
        self._parser.exit(2, printable(text) + "\n")


def typed_value(arguments: Sequence[str], flag: str) -> str:
    """A flag's last value in a command line that cannot be parsed. Empty if it has none."""
    value = ""
    for argument, following in pairwise([*arguments, ""]):
        if argument == flag and not following.startswith("-"):
            value = following
        elif argument.startswith(f"{flag}="):
            value = argument.removeprefix(f"{flag}=")
    return value
