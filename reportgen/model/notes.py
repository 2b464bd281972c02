"""What the user is told about how the input was taken."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Note:
    """A message's key and its values. `caveat` is the key of a second message, which page 1 gives."""

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    warning: bool = False
    caveat: str = ""
    on_pages: bool = False  # the last section repeats it. Advice on flags is for the terminal alone.


@dataclass(frozen=True)
class SourceFile:
    name: str
    sha256: str
