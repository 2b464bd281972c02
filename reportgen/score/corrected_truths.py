"""The user's corrections to the truth, laid over a run. Its answers do not depend on the truth, so they stay."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
import pandas as pd

from reportgen.errors import clip, listing, refusal, suggestion
from reportgen.model.categorical import Array
from reportgen.model.notes import Note
from reportgen.model.ratings import rounded
from reportgen.model.runs import Correction, Run
from reportgen.model.spelling import label_key
from reportgen.score.kinds.multilabel import with_sets
from reportgen.score.kinds.ratings import with_ratings


def corrected_run(run: Run, corrections: Sequence[Correction]) -> Run:
    if run.outcomes is None or run.edits is not None or run.scoring.task == "marks" or not len(run.items):
        raise refusal("corrections.not_applicable")
    if run.scoring.task == "multilabel":
        run, names = with_sets(run, [each.truth for each in corrections])
        corrections = [replace(each, truth=name) for each, name in zip(corrections, names, strict=True)]
    rests: dict[str, float] = {}  # by id, what rounding takes from a corrected rating
    if run.scoring.task == "ratings":
        run, ratings = with_ratings(run, corrections)
        steps = rounded(ratings).astype(int)
        rests = dict(zip((each.id for each in corrections), ratings - steps, strict=True))
        corrections = [replace(each, truth=str(step)) for each, step in zip(corrections, steps, strict=True)]
    assert run.outcomes is not None
    # Without ids, the workbook numbers the rows.
    ids = run.items if run.has_ids else "#" + run.items.str.rpartition(":").get_level_values(2)
    if ids.has_duplicates:
        raise refusal("corrections.needs_ids")
    known = {label_key(name): number for number, name in enumerate(run.classes)}
    known |= {old: known[new] for old, new in run.scoring.map.items() if new in known}
    truth = np.full(len(ids) + 1, -1)
    notes = []
    for file, of_file in groupby(corrections, key=lambda each: each.file):
        rows = list(of_file)
        places = ids.get_indexer([each.id for each in rows])
        for each, at in zip(rows, places, strict=True):
            if label_key(each.truth) not in known:
                raise refusal(
                    "corrections.no_class",
                    place=each.place,
                    truth=clip(each.truth),
                    suggestion=suggestion(each.truth, run.classes),
                )
            truth[at] = known[label_key(each.truth)]
        notes.append(Note("read.corrections", {"file": file, "n": int((places >= 0).sum())}, on_pages=True))
        if unknown := [each.id for each, at in zip(rows, places, strict=True) if at < 0]:
            values = {"file": file, "n": len(unknown), "ids": listing(unknown)}
            notes.append(Note("read.unknown_corrections", values, warning=True))
    truth[-1] = -1
    rest = pd.Series(rests, dtype=float).reindex(ids).to_numpy()
    if "repeat" in run.outcomes:
        truth[:-1] = np.nan_to_num(_for_every_repeat(np.where(truth < 0, np.nan, truth)[:-1], run), nan=-1)
        rest = _for_every_repeat(rest, run)
    item, before = (run.outcomes[name].to_numpy() for name in ("item", "truth"))
    after = np.where(truth[item] < 0, before, truth[item]).astype(before.dtype)
    changed = after != before
    uncorrected = {run.items[i]: label_key(run.classes[t]) for i, t in zip(item[changed], before[changed], strict=True)}
    outcomes = run.outcomes.assign(truth=after)
    if "truth_rest" in outcomes:
        outcomes["truth_rest"] = np.where(truth[item] < 0, outcomes["truth_rest"], rest[item])
    return replace(run, outcomes=outcomes, uncorrected=uncorrected, notes=(*run.notes, *notes))


def _for_every_repeat(values: Array, run: Run) -> Array:
    """A correction to any rerun of an item is one to all of them. `values` are NaN where there is none."""
    later = np.zeros(len(run.items), bool)
    later[run.rows["item"][run.rows["repeat"] != "1"]] = True
    originals = np.where(later, run.items.str.replace(r"/\d+(#\d+)?$", r"\1", regex=True), run.items)
    corrected = pd.Series(values).groupby(originals)
    if (clash := corrected.nunique() > 1).any():
        raise refusal("corrections.repeats_disagree", id=clip(clash.idxmax()))
    return np.asarray(corrected.transform("max"))
