"""What a run shows of its test set: its ids, its truths and the sizes of its classes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen.model.runs import SAMPLE_WEIGHT, Run
from reportgen.model.spelling import DIGIT_OF_BOOLEAN, label_key


@dataclass(frozen=True, eq=False)
class Fingerprint:
    """A run's view of its test set, each part worked out once. Its truths spell true and false as 1 and 0."""

    run: Run

    @cached_property
    def ids(self) -> pd.Index:
        """The utterances' ids, or else the items'. Another unit or script changes the items but not the utterances."""
        return self.run.utterances if len(self.run.utterances) else self.run.items

    @cached_property
    def truths(self) -> pd.Series:
        return truths(self.run).map(lambda key: DIGIT_OF_BOOLEAN.get(key, key))

    @cached_property
    def uncorrected(self) -> pd.Series:
        """The truths as they were before --corrections."""
        before = {item: DIGIT_OF_BOOLEAN.get(key, key) for item, key in self.run.uncorrected.items()}
        return pd.Series(before, dtype="str").combine_first(self.truths) if before else self.truths

    @cached_property
    def references(self) -> pd.Series:
        return references(self.run)

    @cached_property
    def checksums(self) -> pd.Series | None:
        """By id, a checksum of each item's text or expected answer, where the run has one."""
        if "checksum" not in self.run.rows:
            return None
        rows = first_row_of_each_item(self.run.rows)
        return pd.Series(rows["checksum"].to_numpy(), self.run.ids[rows["item"].to_numpy()])

    @cached_property
    def weights(self) -> pd.Series:
        """By id. Empty for a run without any."""
        rows = first_row_of_each_item(self.run.rows if SAMPLE_WEIGHT in self.run.rows else self.run.rows[:0])
        return pd.Series(np.asarray(rows.get(SAMPLE_WEIGHT, []), float), self.run.ids[rows["item"].to_numpy()])

    @cached_property
    def first_ids(self) -> pd.Index:
        """The ids without those of later repeats."""
        rows = self.run.rows
        return self.run.ids[rows["item"][rows["repeat"] == "1"].unique()] if "repeat" in rows else self.ids

    @cached_property
    def has_row_numbers(self) -> bool:
        """Whether its ids only count from 0 or 1, as those of any other test would."""
        return bool(self.first_ids.str.fullmatch(r"\d+").all() and self.first_ids.str.fullmatch(r"0*[01]").any())

    @cached_property
    def sizes(self) -> dict[str, int]:
        return class_sizes(self.run)


def truths(run: Run) -> pd.Series:
    """By id, the key of each item's true class, or else the checksum of its reference. Empty for counts."""
    if not run.classes:
        return references(run)
    rows = first_row_of_each_item(run.rows)
    keys = np.array([label_key(name) for name in run.classes], object)
    return pd.Series(keys[rows["truth"].to_numpy()], run.ids[rows["item"].to_numpy()], dtype="str")


def references(run: Run) -> pd.Series:
    """By utterance, a checksum of what was said. Empty for a run without reference transcripts."""
    if run.edits is None:
        return pd.Series([], pd.Index([], dtype="str"), dtype="str")
    rows = first_row_of_each_item(run.edits)
    return pd.Series(rows["reference"].astype(str).to_numpy(), run.utterances[rows["item"].to_numpy()], dtype="str")


def class_sizes(run: Run) -> dict[str, int]:
    """How many items of each class the run's largest system has. Plain transcripts count words, under no name."""
    if not run.classes:
        return {"": int(run.rows.groupby("system")["length"].sum().max())}
    sizes = run.rows.astype({"weight": np.int64}).groupby(["system", "truth"])["weight"].sum()
    largest = sizes[sizes.groupby("system").sum().idxmax()]
    return {label_key(run.classes[truth]): int(size) for truth, size in largest.items() if size}


def first_row_of_each_item(rows: pd.DataFrame) -> pd.DataFrame:
    """One row per item, whichever system's comes first. Counts are left out, as they have no item."""
    return rows[rows["item"] >= 0].drop_duplicates("item")
