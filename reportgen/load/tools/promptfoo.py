"""promptfoo's output as JSON or JSON Lines."""

import hashlib
import json
import re
from collections import Counter
from dataclasses import replace
from statistics import fmean
from typing import Any

import pandas as pd

from reportgen.language.messages import Phrase
from reportgen.load.formats.flatten import Record
from reportgen.load.roles.vocabulary import name_key
from reportgen.load.table import SCORES, NotResults, Stated, Table
from reportgen.load.tools.logs import expecting, log_table, verdict_wins
from reportgen.model.marks import UNSCORED
from reportgen.model.runs import REASONING, THINKING

# `error` is also set for ordinary wrong answers. Only this reason means that the call itself failed.
_PROVIDER_FAILURE = 2
_ROLES = ("model", "prompt", "wording", "id", "prediction", "correct", "milliseconds", "cost")
AGAIN = Phrase("tools.promptfoo_again")
_EXPECTED = re.compile(r"expected(label|output|answer)?|truth|groundtruth|gold|label|reference|target|ideal|정답")


def refuse_csv(table: Table) -> None:
    if {"Status", "Grader Reason"} <= set(table.frame.columns) or _marks_inside_answers(table):
        raise NotResults(Phrase("tools.promptfoo_csv", table=table.title, advice=AGAIN))


def _marks_inside_answers(table: Table) -> bool:
    """As earlier releases wrote it: [provider] in the header, and [PASS] before each answer."""
    columns = (column for name, column in table.frame.items() if name.startswith("[") and len(column))
    return any(column.iloc[0].startswith(("[PASS]", "[FAIL]", "[ERROR]")) for column in columns)


def read_results(results: list[Any], name: str, prompts: list[Record] | None = None) -> Table:
    with expecting(name, "promptfoo"):
        models, items = _models(results), _items(results)
        tests = [result.get("testCase") or {} for result in results]
        judged = any(test.get("assert") for test in tests)
        rows = [
            {"model": models[result["promptIdx"]], **items[result["testIdx"]], **_row(result, prompts, judged)}
            for result in results
        ]
        filtered = any(test.get("prompts") or test.get("providers") for test in tests)
        by_equality = all(map(_asks_for_equality, tests))
    failed = sum(result.get("failureReason") == _PROVIDER_FAILURE for result in results)
    incomplete = prompts and not filtered and len(rows) < len(prompts) * len(items)
    table = log_table(name, "promptfoo", rows, _ROLES, failed, "incomplete" if incomplete else "")
    roles = dict(table.roles)
    if any(row["equals"] is not None for row in rows):
        roles["truth"] = "equals"
    if len({row["original"] for row in rows}) < len(items):
        roles |= {"original": "original", "repeat": "repeat"}
    variables = (column for column in table.frame if _EXPECTED.fullmatch(name_key(column.removeprefix("vars."))))
    truth = roles.get("truth") or next(variables, "equals")
    for row in (row for row in rows if str(row["prediction"]).startswith(THINKING)):
        row["prediction"] = row["prediction"].rpartition("\n\n")[2]
    for row in (row for row in rows if str(row["prediction"]).startswith(REASONING)):
        row["prediction"] = row["prediction"].rstrip().rpartition("\n")[2]
    wins = verdict_wins([{truth: None} | row for row in rows], by_equality, truth)
    rates = [_pass_rate(prompts[result["promptIdx"]]) if prompts and judged else None for result in results]
    stated = Stated(pd.Series(rates, table.frame.index, float), ("correct",))
    return replace(table, roles=roles, verdict_wins=wins, stated=stated)


def _pass_rate(prompt: Record) -> float | None:
    passed, *others = ((prompt.get("metrics") or {}).get(f"test{each}Count", 0) for each in ("Pass", "Fail", "Error"))
    return passed / (passed + sum(others)) if passed or any(others) else None


def _models(results: list[Any]) -> dict[int, str]:
    """Each column's model. Providers that share an id and have no label are numbered."""
    columns: dict[tuple[str, str], set[int]] = {}
    for result in results:
        provider = result["provider"]
        names = (provider.get("label") or provider["id"], result["prompt"].get("label"))
        columns.setdefault(names, set()).add(result["promptIdx"])
    return {
        column: f"{model} ({number})" if len(alike) > 1 else model
        for (model, _), alike in columns.items()
        for number, column in enumerate(sorted(alike), 1)
    }


def _items(results: list[Any]) -> dict[int, Record]:
    """testIdx is only a position, and each repeat has its own. The variables show which item it is."""
    variables = {result["testIdx"]: _variables(result) for result in results}
    seen, items = Counter[str](), {}
    for index in sorted(variables):
        spelled = json.dumps(variables[index] or index, sort_keys=True, default=str)
        digest = hashlib.sha256(spelled.encode()).hexdigest()[:12]
        seen[digest] += 1
        own_id = digest if seen[digest] == 1 else f"{digest}/{seen[digest]}"
        items[index] = {"id": own_id, "original": digest, "repeat": seen[digest]}
    return items


def _variables(result: Record) -> Record:
    return dict((result.get("testCase") or {}).get("vars") or result.get("vars") or {})


def _asks_for_equality(test: Record) -> bool:
    return all(each.get("type") == "equals" and not each.get("transform") for each in test.get("assert") or ())


def _row(result: Record, prompts: list[Record] | None, judged: bool) -> Record:
    test, variables = result.get("testCase") or {}, _variables(result)
    failed = result.get("failureReason") == _PROVIDER_FAILURE
    response = {} if failed else result.get("response") or {}
    measured = not failed and not response.get("cached")
    expected = next((each.get("value") for each in test.get("assert") or () if each.get("type") == "equals"), None)
    if isinstance(expected, str) and (variable := re.fullmatch(r"\s*\{\{\s*(\w+)\s*\}\}\s*", expected)):
        expected = variables.get(variable[1])
    return {
        "prompt": result["prompt"].get("label"),
        # A result's own `prompt.raw` has the item filled in.
        "wording": prompts[result["promptIdx"]].get("raw") if prompts else None,
        "testIdx": result["testIdx"],
        "prediction": _without_thinking(response.get("output")),
        "equals": expected,
        "correct": bool(result["success"]) if judged and not failed else None,
        "milliseconds": result.get("latencyMs") if measured else None,
        # An unpriced call is given as costing 0.
        "cost": (result.get("cost") or None) if measured else None,
        **({} if failed or not judged else _scores(result)),
        **{f"metadata.{key}": value for key, value in (test.get("metadata") or {}).items()},
        **{f"vars.{key}": value for key, value in variables.items()},
    }


def _scores(result: Record) -> Record:
    """The test's own score, those of its named metrics, and that of each type of assertion that has no name."""
    of_type: dict[str, list[Any]] = {}
    scores, has_failed = dict(result.get("namedScores") or {}), False
    for each in (result.get("gradingResult") or {}).get("componentResults") or ():
        assertion = each.get("assertion") or {}
        if (each.get("metadata") or {}).get("graderError"):
            scores[assertion.get("metric") or assertion.get("type")], has_failed = UNSCORED, True
        elif assertion.get("type") and not assertion.get("metric") and each.get("score") is not None:
            of_type.setdefault(assertion["type"], []).append(float(each["score"]))
    scores = {name: fmean(values) for name, values in of_type.items()} | scores
    return {
        "score": UNSCORED if has_failed else result.get("score"),
        **{f"{SCORES}{name}": each for name, each in scores.items()},
    }


def _without_thinking(output: Any) -> Any:
    """Providers put the reasoning first, with only a blank line to end it. A signature, if there is one, is its end."""
    if not isinstance(output, str) or not output.startswith(THINKING):
        return output
    if "\nSignature: " in output:
        return output.rpartition("\nSignature: ")[2].partition("\n\n")[2]
    paragraphs = output.split("\n\n")
    if len(paragraphs) > 2:
        return output  # only the classes can show where the answer begins
    return paragraphs[1] if len(paragraphs) == 2 else None
