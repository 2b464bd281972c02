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
    # The rules that read this input otherwise than releases before 1.2 did, and whether one of those recorded it.
    mended: tuple[str, ...] = field(default=(), compare=False)
    is_before_mending: bool = field(default=False, compare=False)

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})

    def stored(self) -> dict[str, Any]:
        """As history records and results.json hold it."""
        later: dict[str, Any] = {"scorer": self.scorer, "mended": list(self.mended), "measures": dict(self.measures)}
        later["weighted"] = self.weighted
        later["unit"] = self.unit if self.task == "spans" else ""
        return self._as_first_stored() | {name: value for name, value in later.items() if value}

    def is_across_a_mending(self, other: Self) -> bool:
        """Whether a difference between the two runs could come from a rule that was corrected between them."""
        return bool((self.mended and other.is_before_mending) or (other.mended and self.is_before_mending))

    def _as_first_stored(self) -> dict[str, Any]:
        if self.task == "transcripts":
            speech = {"task": self.task, "unit": self.unit, "normalize": self.normalize, "detects": self.detects}
            return speech | {"map": dict(self.map)} if self.map else speech
        stored = {"task": self.task, "focus": self.focus, "map": dict(self.map), "threshold": self.threshold}
        if self.flag_below:
            return stored | {"flag_below": True}
        return stored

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
