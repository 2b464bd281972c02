"""The user's names as the pages show them. A long one is shortened and numbered, so that it can be looked up."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from reportgen.errors import clip
from reportgen.language.korean import has_hangul
from reportgen.model.analysis import Analysis
from reportgen.model.spelling import label_key
from reportgen.options.settings import ReportOptions

NameOf = Literal["models", "prompts", "classes", "columns", "values"]
_LONGEST_NAME, _LONGEST_CLASS = 40, 56


class Names:
    """One for a whole report, so that a shortened name has the same number on every page."""

    def __init__(self, analysis: Analysis, settings: ReportOptions) -> None:
        self._display = {of: {label_key(k): v for k, v in names.items()} for of, names in settings.names.items()}
        self._numbers = count(1)
        self._shown: dict[tuple[NameOf, str], tuple[str, str]] = {}
        analyses = (analysis, *(each.analysis for each in analysis.sets))
        systems = [each.system for own in analyses for each in own.systems]
        systems += (point.system for own in analyses if own.trend for point in own.trend.points)
        self.has_prompts = len({system.versioned_prompt for system in systems}) > 1
        # These are numbered in the order of the ranking, and any other name when it is first shown.
        for system in systems:
            self.shown("models", system.model)
        for system in systems:
            self.shown("prompts", system.prompt)
        for label in (label for own in analyses for label in own.classes):
            self.shown("classes", label)

    def shown(self, of: NameOf, name: str) -> str:
        if (of, name) not in self._shown:
            whole = self.whole(of, name)
            room = _LONGEST_CLASS if of == "classes" else _LONGEST_NAME
            if has_hangul(whole):  # Hangul is wider than Latin letters
                room = room * 2 // 3
            short = whole if len(whole) <= room else f"{clip(whole, room * 3 // 4)} [{next(self._numbers)}]"
            self._shown[of, name] = short, whole
        return self._shown[of, name][0]

    def whole(self, of: NameOf, name: str) -> str:
        in_words = name.replace("_", " ") if of == "columns" else name
        return " ".join(self._display.get(of, {}).get(label_key(name), in_words).split())

    def is_class(self, name: str) -> bool:
        return ("classes", name) in self._shown

    def shortened(self) -> Iterator[tuple[str, str]]:
        """Each name that has been shown shortened, and its whole form."""
        return ((short, whole) for short, whole in self._shown.values() if short != whole)
