"""Inspect's logs: `.eval` archives and `.json` files."""

import io
import math
import re
import sys
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from reportgen.errors import refusal
from reportgen.language.messages import Phrase
from reportgen.load.formats.flatten import Record
from reportgen.load.formats.json_text import parse_json
from reportgen.load.table import NotResults, Stated, Table, cell_text
from reportgen.load.tools.logs import expecting, log_table, on_other_scores, verdict_wins
from reportgen.model.marks import UNSCORED
from reportgen.model.notes import Note
from reportgen.model.spelling import label_key
from reportgen.options.settings import Limits

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:  # recent archives use zstd
    from backports.zstd import ZstdError, zipfile

TOOL = "Inspect"
_ROLES = ("model", "prompt", "wording", "id", "original", "repeat", "truth", "prediction", "correct", "seconds")
# These change how a run goes and not what it answers, or are secret.
_NO_SETTING = re.compile(r"connections|retries|timeout|cache|batch|system_message|key|secret|password|header|token$")
# Anything else, such as P for partly right, is left as it is for the user to map.
_MARKS = {"c": 1, "i": 0, "n": 0, "yes": 1, "no": 0, "true": 1, "false": 0, "1": 1, "0": 0, "": None}


def read_archive(data: bytes, name: str, limits: Limits) -> Table:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = dict.fromkeys(archive.namelist())  # a retried sample is written again, and the last one counts

        def member(path: str) -> Any:
            return parse_json(archive.read(path).decode(), f"{name} [{path}]", limits)

        header = member("header.json" if "header.json" in members else "_journal/start.json")
        reductions = member("reductions.json") if "reductions.json" in members else None
        samples = [member(path) for path in members if path.startswith("samples/") and path.endswith(".json")]
    except (zipfile.BadZipFile, KeyError, UnicodeError, NotImplementedError, EOFError, zlib.error, ZstdError) as error:
        raise refusal("tools.inspect_unreadable", file=name, reason=str(error)) from None
    return read_log({"status": "started", **header, "samples": samples, "reductions": reductions}, name)


def read_log(log: Any, name: str) -> Table:
    samples, status = log.get("samples"), log.get("status")
    if not samples:
        raise NotResults(Phrase("tools.inspect_no_samples", file=name, status=str(status)))
    with expecting(name, TOOL):
        marks = [_marks_of(sample) for sample in samples]
        columns, headline = _score_columns(marks), _headline_of(log)
        used = _headline_column(headline, columns) if columns else ""
        repeated = any(sample.get("epoch", 1) > 1 for sample in samples)
        run = {"model": log["eval"]["model"], "prompt": log["eval"]["task"], "wording": _wording(log)}
        rows = [
            {
                **run,
                **_item(sample, repeated),
                **_answered(sample, used),
                "correct": _mark_in(own, used),
                **{column: _mark_in(own, column) for column in columns},
            }
            for sample, own in zip(samples, marks, strict=True)
        ]
        reducers = (log["eval"].get("config") or {}).get("epochs_reducer") or ["mean"]
        reducer = headline.get("reducer") or reducers[0]
        reduced = _add_reduced(rows, _reductions_of(log, used), reducer)
        notes = on_other_scores(name, sorted(columns, key=lambda each: each != used))
        if repeated and reducer != "mean" and not reduced:
            notes.append(Note("read.not_reduced", {"file": name, "reducer": reducer}, warning=True, on_pages=True))
        by_default = _reading_of_headline(rows, reducer) if repeated and reduced else {}
        offered = {frozenset(sample.get("choices") or ()) for sample in samples}
        run_settings = {**_settings(log), "wording": run["wording"]}
    failed = sum(bool(sample.get("error")) for sample in samples)
    table = log_table(name, TOOL, rows, _ROLES, failed, "" if status == "success" else str(status))
    scored = [row for row in rows if row["correct"] != UNSCORED]
    # The same letter is another answer in each item, unless all offer the same choices.
    has_no_classes = len(offered) > 1 or len(scored) < len(rows) or verdict_wins(rows, by_equality=False)
    if isinstance(figure := headline.get("figure"), int | float):
        table = replace(table, stated=Stated(figure, (reduced,) if by_default else (reduced, used, "correct")))
    return replace(
        table.noted(*notes),
        verdict_wins=bool(columns) and has_no_classes,
        run_settings=run_settings,
        headline="accuracy",
        by_default=by_default,
        scorer=used if columns and used != columns[0] else "",
    )


def _add_reduced(rows: list[Record], reductions: dict[str, dict[Any, Any]], first: str) -> str:
    """Give each row its sample's value under each reducer. Returns the column of the `first`, if the log holds that."""
    for reducer, values in reductions.items():
        for row in rows:
            row[_column_of(reducer)] = values.get(row["sample"])
    return _column_of(first) if first in reductions else ""


def _column_of(reducer: str) -> str:
    return "sample_score" if reducer == "mean" else reducer


def _reading_of_headline(rows: list[Record], reducer: str) -> dict[str, object]:
    """The options that give the log's figure, where counting every epoch's mark would give another."""
    column = _column_of(reducer)
    if reducer == "mean":
        scored = Counter(row["sample"] for row in rows if row["correct"] != UNSCORED)
        return {"measure": (column,)} if len(set(scored.values())) > 1 else {}
    return {"correct" if all(row[column] in (0, 1, UNSCORED, None) for row in rows) else "measure": (column,)}


def _wording(log: Any) -> str:
    plan = log.get("plan") or {}
    configs = (plan.get("config"), log["eval"].get("model_generate_config"))
    system_prompt = next(filter(None, ((each or {}).get("system_message") for each in configs)), None)
    templates = ((step.get("params") or {}).get("template") for step in plan.get("steps") or ())
    return "\n".join(each for each in (system_prompt, *templates) if isinstance(each, str))


def _settings(log: Any) -> dict[str, str]:
    """What can tell two runs of one model and task apart. The prompt's wording is told by itself."""
    spec, wording = log["eval"], _wording(log)
    parts = [(log.get("plan") or {}).get("config"), {"solver": spec.get("solver")}]
    parts += (spec.get(key) for key in ("model_generate_config", "model_args", "solver_args", "task_args"))
    given = {key: cell_text(value) for part in parts for key, value in (part or {}).items() if value is not None}
    of_the_wording = {key for key, text in given.items() if len(text) > 24 and text in wording}
    return {key: text for key, text in given.items() if not _NO_SETTING.search(key) and key not in of_the_wording}


def _item(sample: Record, repeated: bool) -> Record:
    return {
        "id": f"{sample['id']}/{sample['epoch']}" if repeated and sample["epoch"] > 1 else sample["id"],
        "sample": sample["id"],
        **({"original": sample["id"], "repeat": sample["epoch"]} if repeated else {}),
        "seconds": None if sample.get("error") else sample.get("working_time"),
        "input": _text(sample["input"][-1]["content"] if isinstance(sample["input"], list) else sample["input"]),
        **{f"metadata.{key}": value for key, value in (sample.get("metadata") or {}).items()},
    }


def _answered(sample: Record, column: str) -> Record:
    """The truth, and the answer as the scorer of this column took it."""
    targets = sample["target"] if isinstance(sample["target"], list) else [sample["target"]]
    answer = None if sample.get("error") else _answer(sample, column)
    if choices := sample.get("choices"):
        # Every listed choice is needed. Elsewhere any one target is right, and the first names the class.
        targets, answer = [_chosen(" ".join(targets), choices)], answer and _chosen(answer, choices)
    elif isinstance(answer, str) and label_key(answer) in (label_key(str(target)) for target in targets):
        answer = targets[0]
    return {"truth": next(iter(targets), None), "prediction": answer}


def _chosen(letters: str, choices: list[str]) -> list[str] | str:
    """The texts behind some letters, which stay the same however the choices were shuffled."""
    places = [ord(letter) - ord("A") for letter in re.sub(r"[\s,]", "", letters)]
    if all(0 <= place < min(26, len(choices)) for place in places):
        return sorted(choices[place] for place in places)
    return letters


def _answer(sample: Record, column: str) -> Any:
    scores = sample.get("scores") or {}
    for name in sorted(scores, key=lambda name: not f"{column}.".startswith(f"scores.{name}.")):
        if answer := (scores[name] or {}).get("answer"):
            return answer
    choices = (sample.get("output") or {}).get("choices")
    return _text(choices[0]["message"]["content"]) if choices else None


def _text(content: Any) -> str:
    return content if isinstance(content, str) else "\n".join(part["text"] for part in content if "text" in part)


def _marks_of(sample: Record) -> Record:
    """By column: `scores.match`, or `scores.rubric.tone` for one of a scorer's several values."""
    by_scorer = (_marks_in(scorer, score) for scorer, score in (sample.get("scores") or {}).items())
    return {column: mark for marks in by_scorer for column, mark in marks.items()}


def _marks_in(scorer: str, score: Record | None) -> Record:
    if not score:
        return {f"scores.{scorer}": None}
    if isinstance(value := score.get("value"), dict):
        return {f"scores.{scorer}.{key}": _mark(each) for key, each in value.items()}
    return {f"scores.{scorer}": _mark(value)}


def _score_columns(marks: Sequence[Record]) -> list[str]:
    """In the log's order. A scorer with several values has no column of its own, though it fails as a whole."""
    columns = list(dict.fromkeys(column for each in marks for column in each))
    return [column for column in columns if not any(other.startswith(f"{column}.") for other in columns)]


def _mark_in(marks: Record, column: str) -> Any:
    return marks[column] if column in marks else marks.get(column.rpartition(".")[0])


def _mark(value: Any) -> int | str | None:
    """None and NaN are Inspect's signs for a score that it leaves out."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return UNSCORED
    text = cell_text(value)
    return _MARKS.get(label_key(text), text)


def _headline_of(log: Any) -> Record:
    """The scorer, score, metric and reducer that the log puts first, and its figure, as far as it gives them."""
    results = log.get("results") or {}
    stated = results.get("headline") or log["eval"].get("headline_metric") or {}
    declared = {key: name for key, name in stated.items() if name}
    for score in results.get("scores") or ():
        own = {"scorer": score.get("scorer"), "score": score.get("name"), "reducer": score.get("reducer")}
        metrics = score.get("metrics") or {}
        if all(name in metrics if key == "metric" else own.get(key) == name for key, name in declared.items()):
            metric = declared.get("metric") or next(iter(metrics), None)
            return own | declared | {"figure": (metrics.get(metric) or {}).get("value")}
    return declared


def _headline_column(headline: Record, columns: Sequence[str]) -> str:
    scorer, score = headline.get("scorer"), headline.get("score")
    wanted = (f"scores.{scorer}.{score}", f"scores.{scorer}", f"scores.{score}")
    of_scorer = (each for each in columns if each.startswith(f"scores.{scorer}.") or each.endswith(f".{score}"))
    return next((each for each in (*wanted, *of_scorer) if each in columns), columns[0])


def _reductions_of(log: Any, column: str) -> dict[str, dict[Any, Any]]:
    """By each reducer's name, what it made of each sample's epochs in this column."""
    found: dict[str, dict[Any, Any]] = {}
    for each in log.get("reductions") or ():
        marks = {sample.get("sample_id"): _marks_in(each["scorer"], sample) for sample in each["samples"]}
        if any(column in own for own in marks.values()):
            found[each.get("reducer") or "mean"] = {sample: _mark_in(own, column) for sample, own in marks.items()}
    return found
