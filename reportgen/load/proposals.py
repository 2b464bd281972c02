"""Refusals of a table whose columns are not all known, each with the flags that would read it."""

import re
from collections.abc import Mapping, Sequence

import pandas as pd

from reportgen.errors import InputError, listing, quoted
from reportgen.load.names import COUNTS, ITEM_TEXT, name_key
from reportgen.load.table import BARE, NotResults, Summary, Table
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
    header = list(table.frame.columns)
    keys, holds = set(map(name_key, header)), f"Its columns are {listing(header, 20)}."
    columns = f"이 파일의 열: {listing(header, 20)}."
    if settings.task == "labels" and _OF_SPEECH & keys:
        columns += " 전사 결과라면 --task transcripts를 붙이세요."
        holds += " If they hold transcripts, add --task transcripts."
    if settings.task == "labels" and keys >= {"human", "judge"}:
        columns += " 점수라면 --task ratings를 붙이세요."
        holds += " If they hold ratings, add --task ratings."
    if "correctedtruth" in keys:
        return NotResults(
            f"{table.title} holds corrections, and no results. Give it with --corrections {quoted(table.name)}",
            korean=f"{table.title}: 결과가 아니라 정정 파일입니다. 이렇게 주세요: --corrections {quoted(table.name)}",
        )
    if sum(role in roles for role in COUNTS) > 1:
        lacking = [role for role in COUNTS if role not in roles]
        return InputError(f"{table.title} has counts but lacks {listing(lacking)}. All four are needed. {holds}")
    if not has_answers and (len(keys & _OF_A_SUMMARY) > 1 or _is_printed_report(table)):
        return Summary(
            f"{table.title} is a summary of figures, such as a classification report, and the counts behind them "
            "cannot be had from it. Give a row per item with its truth and prediction, or the confusion matrix.",
            korean=f"{table.title}: 지표를 요약한 표여서 건수를 알 수 없습니다. "
            "항목마다 정답과 예측을 적은 파일이나 혼동 행렬을 주세요.",
        )
    if BARE in header:
        return NotResults(
            f"{table.title} has no header row. If it lists answers, give the truth with --truth-file.",
            korean=f"{table.title}: 머리글 행이 없습니다. 답의 목록이라면 --truth-file로 정답을 주세요.",
        )
    free = {name: column for name, column in table.frame.items() if name not in roles.values()}
    marks = ""
    if marking := next((name for name in free if labels_in(free[name]) in _MARKS), ""):
        marks = f" If '{marking}' marks each item right or wrong, add --correct {quoted(marking)}"
        columns += f" '{marking}' 열이 맞음·틀림 표시라면 --correct {quoted(marking)} 옵션을 붙이세요."
    if has_answers:
        if table.tool:
            return InputError(
                f"{table.title} is a log of {table.tool} with no right answers. Give them with --truth-file."
            )
        return InputError(
            f"{table.title} has no column of truth. {holds} Name it with --truth, or use --truth-file.{marks}",
            korean=f"{table.title}: 정답 열이 없습니다. --truth로 지정하거나 --truth-file을 쓰세요. {columns}",
        )
    if "truth" not in roles:
        flags = "--prediction" if settings.truth_file or settings.script_file else "--truth and --prediction"
        return NotResults(
            f"{table.title}: no column was recognised as results. {holds} Name them with {flags}.{marks}",
            korean=f"{table.title}: 결과 열을 찾지 못했습니다. "
            f"{flags.replace(' and', ',')} 옵션으로 지정하세요. {columns}",
        )
    truth = table.frame[roles["truth"]]
    advice, korean = _for_a_lone_truth(truth, free) or (
        f"Name it with --prediction. If this file holds only the truth, use --truth-file.{marks}",
        "--prediction으로 그 열을 지정하세요. 정답만 담은 파일이라면 --truth-file로 주세요.",
    )
    refusal = NotResults if len(truth) == 1 or (truth.is_unique and not free) else InputError  # it only lists labels
    return refusal(
        f"{table.title} has no column that was recognised as the prediction. {holds} {advice}",
        korean=f"{table.title}: 예측 열을 찾지 못했습니다. {columns} {korean}",
    )


def _is_printed_report(table: Table) -> bool:
    return BARE in table.frame and any("f1-score" in line for line in table.frame[BARE].iloc[:3])


def _for_a_lone_truth(truth: pd.Series, free: Mapping[str, pd.Series]) -> tuple[str, str] | None:
    """Advice in English and in Korean."""
    labels = labels_in(truth)
    if len(labels) == len(truth) and free and set(map(label_key, free)) <= labels:
        return (
            "If it is a confusion matrix, give it a column for every class, with 0 where nothing was predicted.",
            "혼동 행렬이라면 모든 라벨에 열을 두고, 예측이 없는 칸은 0으로 채우세요.",
        )
    if scores := [name for name in free if name_key(name) in _SCORES]:
        return (
            f"If a higher '{scores[0]}' means the class that you look for, add --score {quoted(scores[0])}",
            f"'{scores[0]}' 값이 클수록 찾는 라벨이라면 다음을 붙이세요: --score {quoted(scores[0])}",
        )
    flags = " ".join(f"--prediction {quoted(name)}" for name, column in free.items() if labels & labels_in(column))
    if flags:
        return (
            f"If each of these is a system's answers, add {flags}",
            f"열마다 한 모델의 답이라면 다음을 붙이세요: {flags}",
        )
    return None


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
            raise InputError(
                f"{table.title}: '{guessed}' equals the truth on every row, so it may be a copy of it. If the model's "
                f"answers are in '{name}', add --prediction {quoted(name)}. If the model really is never wrong, add "
                f"--prediction {quoted(guessed)}"
            )


def _is_amount(values: Sequence[str]) -> bool:
    """As in response_time."""
    return all(re.fullmatch(r"\d*\.\d+|", value) for value in values)


def _same_labels(one: pd.Series, other: pd.Series) -> bool:
    pairs = pd.DataFrame({"one": codes(one), "other": codes(other)}).drop_duplicates()
    ones, others = categories(one), categories(other)
    return all(label_key(ones[a]) == label_key(others[b]) for a, b in pairs.itertuples(index=False))
