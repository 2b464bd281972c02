"""The samples that lm-evaluation-harness writes with --log_samples."""

import contextlib
import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from reportgen.errors import Phrase, quoted
from reportgen.load.formats.flatten import Record
from reportgen.load.table import NotResults, Table, cell_text
from reportgen.load.tools.logs import expecting, log_table, verdict_wins
from reportgen.model.notes import Note

TOOL = "lm-evaluation-harness"
_ROLES = ("model", "prompt", "id", "truth", "prediction", "correct")
_FILE_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl?(\.gz)?")
_USUAL_METRICS = ("exact_match", "acc", "acc_norm")


def recognises_line(record: Any) -> bool:
    return isinstance(record, dict) and {"doc_id", "target", "filtered_resps"} <= record.keys()


def is_results_file(document: Any) -> bool:
    return isinstance(document, dict) and {"results", "configs", "n-shot"} <= document.keys()


def read_samples(samples: list[Any], name: str, path: Path) -> Table:
    named = _FILE_NAME.fullmatch(path.name)
    task = named["task"] if named else ""
    with expecting(name, TOOL):
        metrics = _marking_metrics(samples, name)
        filters, model = _filters(samples), _model(path, named["time"]) if named else None
        rows = [
            {
                "model": model,
                "prompt": own_filter if len(set(filters)) > 1 else None,
                # Each task counts its items from 0.
                "id": f"{task}/{sample['doc_id']}" if task else sample["doc_id"],
                "task": task,
                **_answered(sample),
                "correct": sample[metrics[0]],
                **{metric: sample[metric] for metric in metrics},
                **{f"doc.{key}": value for key, value in sample.get("doc", {}).items()},
            }
            for sample, own_filter in zip(samples, filters, strict=True)
        ]
        offered = {frozenset(_choices(sample)) for sample in samples}
    table = log_table(name, TOOL, rows, _ROLES)
    if len(metrics) > 1:
        values = {"file": name, "used": metrics[0], "flag": f"--correct {quoted(metrics[1])}"}
        table = replace(table, notes=(*table.notes, Note("read.several_scores", values)))
    letters = all(re.fullmatch(r"\(?[A-J]\)?", cell_text(row["truth"]).strip()) for row in rows)
    return replace(table, verdict_wins=letters or len(offered) > 1 or verdict_wins(rows, by_equality=False))


def _marking_metrics(samples: list[Any], name: str) -> list[str]:
    """Those that mark every item right or wrong, in the task's own order."""
    listed = samples[0].get("metrics") or _USUAL_METRICS
    metrics = [metric for metric in listed if all(sample.get(metric) in (0, 1) for sample in samples)]
    if not metrics:
        raise NotResults(Phrase("tools.no_marking_metric", file=name, tool=TOOL))
    return metrics


def _filters(samples: list[Any]) -> list[str]:
    """Each line's filter. Early releases do not name it, and list the items once for each."""
    seen, filters = Counter[Any](), []
    for sample in samples:
        seen[sample["doc_id"]] += 1
        filters.append(sample.get("filter") or f"filter {seen[sample['doc_id']]}")
    return filters


def _model(path: Path, time: str) -> str | None:
    """From the results file of the same run, if it is beside the samples."""
    for results in sorted(path.parent.glob(f"*_{time}.json")):
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            return str(json.loads(results.read_bytes())["model_name"]) or None
    return None


def _choices(sample: Record) -> list[str]:
    """The continuations whose likelihood was asked for. None where the model wrote its answer."""
    if not isinstance(sample["filtered_resps"][0], list):
        return []
    arguments = sample["arguments"]
    requests = [list(each.values()) for each in arguments.values()] if isinstance(arguments, dict) else arguments
    return [str(request[-1]).strip() for request in requests]


def _answered(sample: Record) -> Record:
    target, choices = sample["target"], _choices(sample)
    if not choices:
        return {"truth": target, "prediction": sample["filtered_resps"][0]}
    if len(set(choices)) < max(2, len(choices)):
        return {"truth": target, "prediction": None}  # the requests differ in their contexts, or there is only one
    likelihoods = [float(response[0]) for response in sample["filtered_resps"]]
    is_index = str(target).isdecimal() and int(target) < len(choices)
    return {
        "truth": choices[int(target)] if is_index else target,
        "prediction": choices[likelihoods.index(max(likelihoods))],
    }
