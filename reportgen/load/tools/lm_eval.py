"""The samples that lm-evaluation-harness writes with --log_samples."""

import contextlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd

from reportgen.errors import Proposal, listing
from reportgen.language.messages import Phrase
from reportgen.load.formats.flatten import Record
from reportgen.load.table import SCORES, NotResults, Stated, Table, cell_text
from reportgen.load.tools.logs import expecting, log_table, on_other_scores, verdict_wins
from reportgen.model.notes import Note

TOOL = "lm-evaluation-harness"
_ROLES = ("model", "prompt", "id", "truth", "prediction", "correct")
_FILE_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl?(\.gz)?")
_USUAL_METRICS = ("exact_match", "acc", "acc_norm")


def read_samples(samples: list[Any], name: str, path: Path, by_measure: bool) -> Table:
    named = _FILE_NAME.fullmatch(path.name)
    task = named["task"] if named else ""
    with expecting(name, TOOL):
        metrics = _marking_metrics(samples)
        listed = samples[0].get("metrics") or ()
        numbers = (each for each in listed if isinstance(samples[0].get(each), int | float | Decimal))
        # What it logs as an item's perplexity is a log-likelihood, whose mean is not its figure.
        graded = [each for each in numbers if each not in (*metrics, "perplexity")]
        if not metrics and not by_measure and any(_chose_rightly(sample) is None for sample in samples):
            proposals = [Proposal({"measure": (each,)}, (Phrase("proposal.measure", column=each),)) for each in graded]
            raise NotResults(Phrase("tools.no_marking_metric", file=name, tool=TOOL)).unclear(name, proposals)
        filters, results = _filters(samples), _results(path, named["time"]) if named else {}
        by_text = _targets_are_texts(samples)
        rows = [
            {
                "model": results.get("model_name") or None,
                "prompt": own_filter if len(set(filters)) > 1 else None,
                # Each task counts its items from 0.
                "id": f"{task}/{sample['doc_id']}" if task else sample["doc_id"],
                "task": task,
                **_answered(sample, by_text),
                "correct": sample[metrics[0]] if metrics else _chose_rightly(sample, by_text),
                **{metric: sample[metric] for metric in metrics},
                **{SCORES + metric: sample.get(metric) for metric in graded},
                **{f"doc.{key}": value for key, value in sample.get("doc", {}).items()},
            }
            for sample, own_filter in zip(samples, filters, strict=True)
        ]
        offered = {frozenset(_choices(sample)) for sample in samples}
    table = log_table(name, TOOL, rows, _ROLES).noted(*on_other_scores(name, metrics))
    if group := _group_of(task, results):
        table = table.noted(Note("read.weighted_group", {"group": group}, warning=True))
    table = _with_its_figure(table, metrics, filters, task, results)
    table = replace(table, headline="accuracy" if metrics else "mcc" if "mcc" in listed else "")
    letters = all(re.fullmatch(r"\(?[A-J]\)?", cell_text(row["truth"]).strip()) for row in rows)
    return replace(table, verdict_wins=letters or len(offered) > 1 or verdict_wins(rows, by_equality=False))


def _with_its_figure(table: Table, metrics: list[str], filters: list[str], task: str, results: Record) -> Table:
    """The table with what the results file says: the task's figure, and which way each of its metrics is better."""
    directions, figures = ((results.get(key) or {}).get(task) or {} for key in ("higher_is_better", "results"))
    lower = {name if name in metrics else SCORES + name: not up for name, up in directions.items() if up is not None}
    if not metrics:
        return replace(table, lower_is_better=lower)
    own = pd.Series([figures.get(f"{metrics[0]},{each}") for each in filters], table.frame.index)
    stated = Stated(pd.to_numeric(own, errors="coerce"), ("correct", metrics[0]))
    by_default = {"measure": (metrics[0],)} if lower.get(metrics[0]) else {}  # a 1 is then no right answer
    return replace(table, stated=stated, by_default=by_default, lower_is_better=lower)


def is_suite(paths: Sequence[Path]) -> bool:
    return len({named["task"] for path in paths if (named := _FILE_NAME.fullmatch(path.name))}) > 1


def with_one_filter(table: Table) -> Table:
    """A task's first filter alone. As prompts, its filters would be systems that ran no other task of the suite."""
    if table.tool != TOOL or "prompt" not in table.roles:
        return table
    filters = table.frame["prompt"]
    values = {"task": table.frame["task"].iat[0], "used": filters.iat[0], "others": listing(filters.unique()[1:])}
    first = table.frame[filters == filters.iat[0]].drop(columns="prompt")
    roles = {role: name for role, name in table.roles.items() if role != "prompt"}
    return replace(table, frame=first, roles=roles).noted(Note("read.one_filter", values, on_pages=True))


def _chose_rightly(sample: Record, by_text: bool = False) -> bool | None:
    """For a task with only such metrics as f1 or mcc, which log the pair of truth and choice. None without a choice."""
    if (logged := _logged_choice(sample)) is not None:
        return logged
    answered = _answered(sample, by_text)
    return answered["truth"] == answered["prediction"] if _choices(sample) and answered["prediction"] else None


def _logged_choice(sample: Record) -> bool | None:
    """Whether the likeliest choice was right, where the harness says so."""
    for metric in sample.get("metrics") or ("f1", "mcc"):
        match sample.get(metric):
            case [int() as truth, int() as choice]:
                return truth == choice
    return bool(sample["acc"]) if sample.get("acc") in (0, 1) else None


def _targets_are_texts(samples: list[Any]) -> bool:
    """A target of "2" is a choice's text in some tasks, and its index in others. The harness's own marks tell which."""
    if not all(str(sample["target"]).strip() in _choices(sample) for sample in samples):
        return False

    def agreement(by_text: bool) -> int:
        answered = (_answered(sample, by_text) for sample in samples)
        marks = (each["truth"] == each["prediction"] for each in answered)
        return sum(mark == _logged_choice(sample) for mark, sample in zip(marks, samples, strict=True))

    return agreement(by_text=True) >= agreement(by_text=False)


def _marking_metrics(samples: list[Any]) -> list[str]:
    """Those that mark every item right or wrong, in the task's own order."""
    listed = samples[0].get("metrics") or _USUAL_METRICS
    return [metric for metric in listed if all(sample.get(metric) in (0, 1) for sample in samples)]


def _filters(samples: list[Any]) -> list[str]:
    """Each line's filter. Early releases do not name it, and list the items once for each."""
    turns = defaultdict[Any, Iterator[int]](lambda: count(1))
    return [sample.get("filter") or f"filter {next(turns[sample['doc_id']])}" for sample in samples]


def _results(path: Path, time: str) -> Record:
    """The results file of the same run, if it is beside the samples."""
    for results in sorted(path.parent.glob(f"*_{time}.json")):
        with contextlib.suppress(OSError, ValueError, RecursionError):
            if isinstance(document := json.loads(results.read_bytes()), dict) and "model_name" in document:
                return document
    return {}


def _group_of(task: str, results: Record) -> str:
    """The outermost group, such as mmlu, for which the harness gives one figure over this task and others."""
    parents = {each: group for group, tasks in (results.get("group_subtasks") or {}).items() for each in tasks}
    group = ""
    while task in parents:
        task = parents.pop(task)
        if any("," in key for key in (results.get("results") or {}).get(task, ())):  # as in "acc,none"
            group = task
    return group


def _choices(sample: Record) -> list[str]:
    """The continuations whose likelihood was asked for. None where the model wrote its answer."""
    if not isinstance(sample["filtered_resps"][0], list):
        return []
    arguments = sample["arguments"]
    requests = [list(each.values()) for each in arguments.values()] if isinstance(arguments, dict) else arguments
    return [str(request[-1]).strip() for request in requests]


def _answered(sample: Record, by_text: bool) -> Record:
    target, choices = sample["target"], _choices(sample)
    if not choices:
        return {"truth": target, "prediction": sample["filtered_resps"][0]}
    if len(set(choices)) < max(2, len(choices)):
        return {"truth": target, "prediction": None}  # the requests differ in their contexts, or there is only one
    likelihoods = [float(response[0]) for response in sample["filtered_resps"]]
    is_index = not by_text and str(target).isdecimal() and int(target) < len(choices)
    return {
        "truth": choices[int(target)] if is_index else str(target).strip() if by_text else target,
        "prediction": choices[likelihoods.index(max(likelihoods))],
    }
