"""Refusals of a table whose columns are not all known, each with the flags that would read it."""

import re
from collections.abc import Mapping, Sequence

import pandas as pd

from reportgen.errors import InputError, Phrase, listing, quoted, refusal
from reportgen.load.table import BARE, NotResults, Summary, Table
from reportgen.load.vocabulary import COUNTS, ITEM_TEXT, name_key
from reportgen.model.categorical import categories, codes, frequencies
from reportgen.model.spelling import label_key
from reportgen.options.settings import InputOptions

_OF_SPEECH = {"said", "heard", "script", "transcript", "실제발화", "인식결과", "대본", "전사"}
_OF_A_SUMMARY = {
    "precision",
    "recall",
    "f1",
    "f1score",
    "accuracy",
    "support",
    "macrof1",
    "wer",
    "정밀도",
    "재현율",
    "정확도",
}
_SCORES = ("score", "prob", "probability", "p", "점수", "확률")
_MARKS = ({"1", "0"}, {"true", "false"}, {"pass", "fail"}, {"o", "x"}, {"정답", "오답"})
_SOUNDS_LIKE_AN_ANSWER = re.compile(
    r"pred|resp|output|complet|generat|repl[yi]|says|guess|hyp|answer|예측|응답|출력|답변"
)
_SAMPLE = 200


def labels_in(column: pd.Series) -> set[str]:
    return {label_key(value) for value in frequencies(column)} - {""}


def no_results(table: Table, roles: Mapping[str, str], has_answers: bool, settings: InputOptions) -> InputError:
    """Why the table has no truth and prediction."""
    title, keys = table.title, set(map(name_key, table.frame.columns))
    holds = _what_it_holds(table, settings)
    if "correctedtruth" in keys:
        return NotResults(Phrase("unrecognised.corrections", table=title, file=quoted(table.name)))
    if sum(role in roles for role in COUNTS) > 1:
        lacking = [role for role in COUNTS if role not in roles]
        return refusal("unrecognised.some_counts", table=title, lacking=listing(lacking), holds=holds)
    if not has_answers and (len(keys & _OF_A_SUMMARY) > 1 or _is_printed_report(table)):
        return Summary(Phrase("unrecognised.summary", table=title))
    if BARE in table.frame:
        return NotResults(Phrase("unrecognised.no_header", table=title))
    free = {name: column for name, column in table.frame.items() if name not in roles.values()}
    marks = _advice_on_marks(free)
    if has_answers and table.tool:
        return refusal("unrecognised.log_without_truth", table=title, tool=table.tool)
    if has_answers:
        return refusal("unrecognised.no_truth", table=title, holds=holds, marks=marks)
    if "truth" not in roles:
        truth_is_apart = settings.truth_file or settings.script_file
        flags = Phrase("unrecognised.name_answers") if truth_is_apart else Phrase("unrecognised.name_both")
        return NotResults(Phrase("unrecognised.no_results", table=title, holds=holds, advice=flags, marks=marks))
    truth = table.frame[roles["truth"]]
    advice = _advice_on_a_lone_truth(truth, free) or Phrase("unrecognised.name_prediction", marks=marks)
    fault = Phrase("unrecognised.no_prediction", table=title, holds=holds, advice=advice)
    only_lists_labels = len(truth) == 1 or (truth.is_unique and not free)
    return NotResults(fault) if only_lists_labels else InputError(fault)


def _what_it_holds(table: Table, settings: InputOptions) -> tuple[Phrase, ...]:
    """Sentences that list the table's columns, and propose the task that their names point to."""
    keys = set(map(name_key, table.frame.columns))
    sentences = [Phrase("unrecognised.columns", columns=listing(table.frame.columns, 20))]
    if settings.task == "labels" and _OF_SPEECH & keys:
        sentences.append(Phrase("unrecognised.if_transcripts"))
    if settings.task == "labels" and keys >= {"human", "judge"}:
        sentences.append(Phrase("unrecognised.if_ratings"))
    return tuple(sentences)


def _advice_on_marks(free: Mapping[str, pd.Series]) -> Phrase | str:
    """A proposal of the first column that could mark items right or wrong. Empty if none could."""
    for name, column in free.items():
        if labels_in(column) in _MARKS:
            return Phrase("unrecognised.if_marks", column=name, quoted=quoted(name))
    return ""


def _is_printed_report(table: Table) -> bool:
    return BARE in table.frame and any("f1-score" in line for line in table.frame[BARE].iloc[:3])


def _advice_on_a_lone_truth(truth: pd.Series, free: Mapping[str, pd.Series]) -> Phrase | None:
    """What the other columns could be, where only the truth was recognised."""
    labels = labels_in(truth)
    if len(labels) == len(truth) and free and set(map(label_key, free)) <= labels:
        return Phrase("unrecognised.if_matrix")
    if scores := [name for name in free if name_key(name) in _SCORES]:
        return Phrase("unrecognised.if_score", column=scores[0], quoted=quoted(scores[0]))
    flags = " ".join(f"--prediction {quoted(name)}" for name, column in free.items() if labels & labels_in(column))
    return Phrase("unrecognised.if_systems", flags=flags) if flags else None


def refuse_copy_of_truth(table: Table, roles: Mapping[str, str], guessed: str) -> None:
    """A data set's own answer, logged beside the model's, would score 100%."""
    truth = table.frame[roles["truth"]]
    if not _same_labels(truth, table.frame[guessed]):
        return
    labels = labels_in(truth)
    for name, column in table.frame.items():
        if name == guessed or name in roles.values() or _same_labels(truth, column):
            continue
        answers = [label_key(value) for value in list(frequencies(column))[:_SAMPLE]]
        names_labels = any(answer in labels for answer in answers)
        if not ITEM_TEXT.search(name_key(name)):
            names_labels |= any(word.strip("*.:,") in labels for answer in answers for word in answer.split())
        if names_labels or (any(answers) and _SOUNDS_LIKE_AN_ANSWER.search(name_key(name)) and not _is_amount(answers)):
            raise refusal(
                "columns.copy_of_truth",
                table=table.title,
                guessed=guessed,
                other=name,
                other_quoted=quoted(name),
                guessed_quoted=quoted(guessed),
            )


def _is_amount(values: Sequence[str]) -> bool:
    """As in response_time."""
    return all(re.fullmatch(r"\d*\.\d+|", value) for value in values)


def _same_labels(one: pd.Series, other: pd.Series) -> bool:
    pairs = pd.DataFrame({"one": codes(one), "other": codes(other)}).drop_duplicates()
    ones, others = categories(one), categories(other)
    return all(label_key(ones[a]) == label_key(others[b]) for a, b in pairs.itertuples(index=False))
