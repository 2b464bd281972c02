"""argparse's own refusals, in the user's language. It gives them only as English text, so they are known by that."""

import argparse
import re
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from reportgen.errors import Phrase, printable


class Parser(argparse.ArgumentParser):
    """Leaves a wrong call to its caller, who knows the language."""

    def error(self, message: str) -> NoReturn:
        raise WrongCall(self, message)


class WrongCall(Exception):
    def __init__(self, parser: Parser, message: str) -> None:
        self._parser, self._message = parser, message

    def exit(self, language: str) -> NoReturn:
        """Print the refusal and end with status 2. The usage line is English, and so goes with English alone."""
        if language == "en":
            self._parser.print_usage(sys.stderr)
        prog = self._parser.prog
        text = Phrase("call.refused", command=prog, fault=_fault(self._message)).worded(language)
        self._parser.exit(2, printable(text) + "\n")


def _fault(message: str) -> Phrase:
    if found := re.fullmatch(r"unrecognized arguments: (.*)", message):
        return Phrase("call.unknown", arguments=found[1])
    if message == "the following arguments are required: COMMAND":
        return Phrase("call.no_command")
    if found := re.fullmatch(r"argument (\S+): expected one argument", message):
        return Phrase("call.no_value", flag=found[1])
    if found := re.fullmatch(r"argument (\S+): ignored explicit argument (.*)", message):
        return Phrase("call.takes_no_value", flag=found[1], value=found[2])
    if found := re.fullmatch(r"argument (\S+): invalid choice: (.*) \(choose from (.*)\)", message):
        return Phrase("call.bad_choice", argument=found[1], value=found[2], choices=found[3])
    return Phrase("call.other", reason=message)


def typed_value(arguments: Sequence[str], flag: str) -> str:
    """A flag's last value in a command line that cannot be parsed. Empty if it has none."""
    value = ""
    for argument, following in pairwise([*arguments, ""]):
        if argument == flag and not following.startswith("-"):
            value = following
        elif argument.startswith(f"{flag}="):
            value = argument.removeprefix(f"{flag}=")
    return value
