"""Answers to sums, or to questions of fact. Their truths are no classes, so each is only right or wrong."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from reportgen.errors import clip, refusal
from reportgen.kinds.labels.checks import is_a_list, joins_classes, mostly_sentences
from reportgen.model.categorical import categories, codes, frequencies, from_codes, is_blank, recode
from reportgen.model.chat import resolve
from reportgen.model.matching import FEWEST_OPEN_TRUTHS, matches
from reportgen.model.notes import Note
from reportgen.model.runs import FOCUS, OTHER, Answers
from reportgen.model.spelling import label_key
from reportgen.model.tags import looks_like_spans
from reportgen.options.settings import InputOptions

_IN_DOUBT, _FEWEST_RIGHT = 0.05, 0.1
_FEWEST_SUMS = 13  # different truths. Fewer numbers may be digits, months or the steps of a scale.
_RESULT = re.compile(r"\s#### *\S+\s*$")
_GROUPED = re.compile(r"-?\d{1,3}(,\d{3})+(\.\d+)?")


def with_open_answers_marked(answers: Answers, settings: InputOptions) -> Answers:
    """The answers with a mark each, under --match or if about every item has a truth of its own.

    Without --match, answers that cannot be judged by comparing them with the truth are refused.
    """
    if settings.match:
        return _marked(answers, partial(_by_rule, settings.match))
    answers = _without_workings(answers)
    if not _are_open(answers, settings):
        return answers
    if "mark" in answers.rows and not (settings.truth or settings.prediction):
        return replace(answers, task="marks")
    answers = _marked(answers, _mark)
    rows, table = answers.rows, answers.origins[0].title
    shares = {mark: count / len(rows) for mark, count in frequencies(rows["mark"]).items()}
    if shares.get("?", 0) > _IN_DOUBT or shares.get("1", 0) < _FEWEST_RIGHT:
        raise refusal("labels.open_answers", table=table, example=clip(rows["truth"].iat[0])).unclear(table)
    note = Note("read.open_answers", warning=True, caveat="caveat.open_answers")
    marks = recode(rows["mark"], lambda mark: mark.replace("?", "0"))
    return replace(answers, rows=rows.assign(mark=marks), notes=(*answers.notes, note))


def _marked(answers: Answers, mark_of: Callable[[str, str], str]) -> Answers:
    """An item with no truth is left out."""
    if "counted" in answers.rows or "prediction" not in answers.columns:
        raise refusal("labels.match_needs_answers")
    rows = answers.rows[~is_blank(answers.rows["truth"])]
    if rows.empty:
        raise refusal("labels.match_needs_answers")
    pairs, distinct = pd.MultiIndex.from_arrays([codes(rows["truth"]), codes(rows["answer"])]).factorize()
    truths, given = categories(rows["truth"]), categories(rows["answer"])
    marks = from_codes(pairs, [mark_of(truths[truth], given[answer]) for truth, answer in distinct])
    columns = {**answers.columns, "correct": answers.columns["prediction"]}
    return replace(answers, task="marks", rows=rows.assign(mark=marks), columns=columns)


def _by_rule(rule: str, truth: str, answer: str) -> str:
    if rule == "number" and not re.search(r"\d|\\pi|π", truth):
        raise refusal("labels.no_number", truth=clip(truth))
    return str(int(matches(rule, truth, answer))) if answer.strip() else ""


def _without_workings(answers: Answers) -> Answers:
    """GSM8K and its like give the truth as a worked solution, whose last line is `#### 42`."""
    if "truth" not in answers.rows:
        return answers
    truths = answers.rows["truth"]
    if not all(_RESULT.search(text) for text in categories(truths) if text) or is_blank(truths).all():
        return answers
    return replace(
        answers, rows=answers.rows.assign(truth=recode(truths, lambda text: text.rpartition("####")[2].strip()))
    )


def _are_open(answers: Answers, settings: InputOptions) -> bool:
    """Not so where the wrong answers are other items' truths: the model then chooses among many classes."""
    rows = answers.rows
    asks_for_classes = settings.focus or settings.classes or settings.map or settings.corrections or settings.score
    if asks_for_classes or "counted" in rows or len(categories(rows["truth"])) < _FEWEST_SUMS:
        return False
    truths = {_key(text) for text in frequencies(rows["truth"])} - {""}
    items = rows["id"].nunique() if "id" in rows else np.bincount(rows["system"]).max()
    fewest = _FEWEST_SUMS if all(re.fullmatch(r"-?[\d.]+", each) for each in truths) else FEWEST_OPEN_TRUTHS
    if len(truths) < max(fewest, items / 3) or mostly_sentences(list(truths)):
        return False
    if any(is_a_list(each) or looks_like_spans(each) for each in truths):
        return False
    if sum(joins_classes(each, truths) for each in truths if each[0].isalpha()) > _IN_DOUBT * len(truths):
        return False
    known = truths | {"", FOCUS, OTHER}
    outside = sum(count for text, count in frequencies(rows["answer"]).items() if _key(text) not in known)
    return outside > _IN_DOUBT * len(rows)


def _mark(truth: str, answer: str) -> str:
    """1 or 0, blank for no answer, and ? where the truth is somewhere in an answer that we cannot read."""
    wanted, given = _key(truth), _key(answer)
    if not given:
        return ""
    if given == wanted or resolve(answer, {wanted: 0}) == 0:
        return "1"
    return "?" if re.search(rf"(?<![\w.-]){re.escape(wanted)}(?!\w|\.\d)", given) else "0"


def _key(text: str) -> str:
    key = label_key(text)
    return label_key(key.replace(",", "")) if _GROUPED.fullmatch(key) else key
