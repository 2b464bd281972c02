"""Boxes in inches. PowerPoint files have no layout engine, so the height of text is estimated."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

from pptx.util import Inches

from reportgen.language.text import Text, plain_text
from reportgen.model.document import width_in_ems

_LEADING, _EMU_AN_INCH = 1.3, 914_400


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def of(cls, shape: Any) -> Self:
        return cls(*((each or 0) / _EMU_AN_INCH for each in (shape.left, shape.top, shape.width, shape.height)))

    def below(self, drop: float) -> Self:
        return replace(self, top=self.top + drop)

    @property
    def in_emu(self) -> tuple[int, ...]:
        return tuple(Inches(each) for each in (self.left, self.top, self.width, self.height))

    def give_to(self, shape: Any) -> None:
        shape.left, shape.top, shape.width, shape.height = self.in_emu


def height_of(text: Text, width: float, size: float) -> float:
    lines = plain_text(text).split("\n")
    return (
        sum(max(1, math.ceil(width_in_ems(line) * size / 72 / max(0.1, width))) for line in lines)
        * size
        * _LEADING
        / 72
    )
