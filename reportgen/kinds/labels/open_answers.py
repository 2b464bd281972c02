"""Answers to sums, or to questions of fact. Their truths are no classes, so each is only right or wrong."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from reportgen.errors import clip, refusal
from reportgen.kinds.labels.checks import is_a_list, mostly_sentences
from reportgen.model.categorical import categories, codes, frequencies, from_codes, is_blank, recode
from reportgen.model.chat import resolve
from reportgen.model.notes import Note
from reportgen.model.runs import FOCUS, OTHER, Answers
from reportgen.model.spelling import label_key
from reportgen.model.tags import looks_like_spans
from reportgen.options.settings import InputOptions

_FEWEST_TRUTHS, _IN_DOUBT, _FEWEST_RIGHT = 20, 0.05, 0.1
_RESULT = re.compile(r"\s#### *\S+\s*$")
_GROUPED = re.compile(r"-?\d{1,3}(,\d{3})+(\.\d+)?")


def with_open_answers_marked(answers: Answers, settings: InputOptions) -> Answers:
    """The answers with a mark each, if about every item has a truth of its own, and otherwise as they are.

    Answers that cannot be judged by comparing them with the truth are refused.
    """
    answers = _without_workings(answers)
    if not _are_open(answers, settings):
        return answers
    rows, table = answers.rows[~is_blank(answers.rows["truth"])], answers.origins[0].title
    pairs, distinct = pd.MultiIndex.from_arrays([codes(rows["truth"]), codes(rows["answer"])]).factorize()
    truths, given = categories(rows["truth"]), categories(rows["answer"])
    marks = from_codes(pairs, [_mark(truths[truth], given[answer]) for truth, answer in distinct])
    shares = {mark: count / len(rows) for mark, count in frequencies(marks).items()}
    has_own_marks = "mark" in rows and not (settings.truth or settings.prediction)
    if has_own_marks or shares.get("?", 0) > _IN_DOUBT or shares.get("1", 0) < _FEWEST_RIGHT:
        example = clip(rows["truth"].iat[0])
        raise refusal("labels.open_answers", table=table, example=example).unclear(table, may_be_settled=True)
    marks = from_codes(codes(marks), [mark.replace("?", "0") for mark in categories(marks)])
    note = Note("read.open_answers", warning=True, caveat="caveat.open_answers")
    columns = {**answers.columns, "correct": answers.columns["prediction"]}
    return replace(answers, task="marks", rows=rows.assign(mark=marks), columns=columns, notes=(*answers.notes, note))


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
    if asks_for_classes or "counted" in rows or len(categories(rows["truth"])) < _FEWEST_TRUTHS:
        return False
    truths = {_key(text) for text in frequencies(rows["truth"])} - {""}
    items = rows["id"].nunique() if "id" in rows else np.bincount(rows["system"]).max()
    if (
        not max(_FEWEST_TRUTHS, items / 3) <= len(truths)
        or mostly_sentences(list(truths))
        or any(is_a_list(each) or looks_like_spans(each) for each in truths)
    ):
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
