"""The settings that affect the numbers. A new one gets a default, so that earlier records still compare equal."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self

from reportgen.model.metrics import METRICS, Metric, mean_of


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
    weighted: bool = False  # the items have weights
    scorer: str = ""  # the one that a tool's log puts first, if that is not the first that it lists

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})

    @cached_property
    def metrics(self) -> Mapping[str, Metric]:
        """The table of metrics, with a row for each measure."""
        return METRICS | {row.name: row for row in (mean_of(*each) for each in self.measures.items())}

    @property
    def kind(self) -> str:
        """The kind of result: the name under which `analyze` and `compose` look up how to treat it."""
        if self.task == "labels":
            return "classes" if self.focus is None else "focus"
        return "detection" if self.detects else self.task

    @property
    def of_the_test(self) -> Self:
        """Without what says how one system's answers are read: a newcomer may need its own map or threshold."""
        return replace(self, map={}, threshold=None, flag_below=False)

    @property
    def error_rate(self) -> str:
        return "cer" if self.unit == "char" else "wer"
