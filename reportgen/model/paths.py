"""Paths as a shared report may show them: without the folders above the input, which can name the author."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from reportgen.errors import readable


@dataclass(frozen=True)
class GivenPaths:
    """Each path that the user gave, and the shortest end of it that tells it from the others."""

    ends: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, paths: Iterable[Path]) -> Self:
        distinct = set(paths)
        ends: dict[str, str] = {}
        for length in range(max((len(path.parts) for path in distinct), default=0), 0, -1):
            tails = [path.parts[-length:] for path in distinct]
            ends |= {
                readable(p): readable(Path(*t)) for p, t in zip(distinct, tails, strict=True) if tails.count(t) == 1
            }
        return cls({whole: end for whole, end in ends.items() if whole != end})

    def shortened(self, text: str) -> str:
        if not self.ends:
            return text
        longest_first = sorted(self.ends, key=len, reverse=True)
        pattern = rf"(?<![^\s'\"(])(?:{'|'.join(map(re.escape, longest_first))})"
        return re.sub(pattern, lambda found: self.ends[found[0]], text)

    def in_values(self, values: Mapping[str, object]) -> dict[str, object]:
        return {name: self.shortened(value) if isinstance(value, str) else value for name, value in values.items()}
