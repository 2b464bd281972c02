"""The settings that affect the numbers. A new one gets a default, so that earlier records still compare equal."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self


@dataclass(frozen=True)
class Scoring:
    task: str
    focus: str | None = None  # the label's key
    map: Mapping[str, str] = field(default_factory=dict)
    threshold: float | None = None  # set where scores decide
    flag_below: bool = False
    unit: str = "word"
    normalize: str = "basic"
    detects: bool = False  # transcripts are judged against a script
    measures: Mapping[str, bool] = field(default_factory=dict)  # each one's column, and whether lower is better
    match: str = ""  # the rule that turned free answers into marks
    weighted: bool = False  # the items have weights
    scorer: str = ""  # the one that a tool's log puts first, if that is not the first that it lists

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})

    @property
    def of_the_test(self) -> Self:
        """Without what says how one system's answers are read: a newcomer may need its own map or threshold."""
        return replace(self, map={}, threshold=None, flag_below=False)


@dataclass(frozen=True)
class RankedBy:
    """The options that gave a run its figures, and that change no answer. Any run can be ranked again with others."""

    metric: str = ""
    beta: float | None = None
    miss_cost: float | None = None
    base_rate: float | None = None
