"""What a column could be, by the parts of its name and a sample of its values."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen.load.roles.vocabulary import name_key, word_set
from reportgen.load.table import Table
from reportgen.model.categorical import frequencies
from reportgen.model.marks import MEANINGS
from reportgen.model.spelling import DIGIT_OF_BOOLEAN, label_key, tidy

HINT, CLEAR = 1, 2  # how surely the parts of a name give a role; 0 if they do not
_SAMPLE, _MOST_COLUMNS, _LONGEST, _MOST_LABELS, _LONGEST_CLASS = 300, 80, 2000, 5000, 100


# For each part, the words that leave no doubt and those that only hint at it.
_TRUTH = word_set("true truth gold golden gt groundtruth expected reference ref target correct want ideal 정답 실제")
_PERHAPS_TRUTH = word_set("label class answer actual real human manual solution key y said observed measured 라벨")
_ANSWER = word_set(
    "pred predict predicted prediction got output response extracted parsed generated forecast forecasted estimated"
    " guess guessed hyp hypothesis completion detected recognized heard chosen selected 예측 판정 출력 응답"
)
_PERHAPS_ANSWER = word_set(
    "model llm ai judge answer actual result choice reply says system assistant verdict top 답변"
)
_ROLES = _TRUTH | _PERHAPS_TRUTH | _ANSWER
_SINGULARS = {f"{word}s": word for word in _ROLES}
_MARK = word_set("correct correctness passed pass match matched em 정오 정답여부")
_PERHAPS_MARK = word_set(
    "ok success hit right acc accuracy accurate score result status verdict grade solved resolved exact judge reward"
)
_OF_THE_FORM = word_set("format valid parse parsed json schema syntax")  # such a mark may be of the answer's form alone
_SIDES = word_set("true truth gold pred predicted prediction")
_SCORE = word_set("score prob proba probability p logit 점수 확률")
# A name that ends in one of these says that the column is about the item or the run.
_ASIDE = word_set(
    "time timestamp date at turn order position step round speaker id idx index no number unnamed seed epoch fold ms"
    " seconds sec latency duration elapsed cost usd token tokens length len count words chars temperature threshold"
    " weight year age version start end path url lower upper min max std context diff residual"
)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")


def name_words(name: str) -> list[str]:
    """Those of `topic_true`, `actualOutput` or `정답라벨`. In `swap = True`, the value says nothing of the column."""
    spaced = re.sub(r"= ?(True|False)|(?<=[a-z])(?=[A-Z])|(?<=정답|실제|예측)|(?=예측|판정)", " ", tidy(name))
    return re.findall(r"[^\W_\d]+", spaced.casefold())


def name_parts(name: str) -> frozenset[str]:
    return frozenset({*(_SINGULARS.get(word, word) for word in name_words(name)), name_key(name)})


def key_of(cell: str) -> str:
    key = label_key(cell[:_LONGEST])
    return DIGIT_OF_BOOLEAN.get(key, key)


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    texts: Sequence[str]  # of the sampled rows
    distinct: Sequence[str] = ()  # of all rows, unless they are too many to be classes

    @cached_property
    def cells(self) -> list[str]:
        return [key_of(text) for text in self.texts]

    @cached_property
    def classes(self) -> dict[str, int]:
        """Each value's number, by its key."""
        keys = dict.fromkeys(filter(None, (*self.cells, *map(key_of, self.distinct))))
        return {key: number for number, key in enumerate(keys)}

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Those of its name, without a unit in brackets."""
        return tuple(name_words(re.sub(r"\(.*\)", "", self.name)))

    @cached_property
    def parts(self) -> frozenset[str]:
        return name_parts(self.name)

    @cached_property
    def labels(self) -> Counter[str]:
        return Counter(cell for cell in self.cells if cell)

    @property
    def flag_value(self) -> str:
        """How a flag names it. A column without a header goes by its position."""
        return re.sub(r"^column (\d+)$", r"\1", self.name)

    @cached_property
    def stem(self) -> frozenset[str]:
        """What the name says besides the column's part: "topic" for both `topic_true` and `topic_pred`."""
        return self.parts - _ROLES - _PERHAPS_ANSWER - {"ground", name_key(self.name)}

    @property
    def role_words(self) -> frozenset[str]:
        return self.parts & (_ROLES | _PERHAPS_ANSWER) - {"model", "llm", "ai"}  # these may name the system

    @cached_property
    def as_truth(self) -> int:
        is_a_count = self.words[:1] in (("n",), ("num",))
        if self.as_mark == CLEAR or is_a_count or self.parts & (_ANSWER - {"output", "response"}):
            return 0
        if self.parts & _TRUTH:
            return CLEAR
        return HINT if self.parts & _PERHAPS_TRUTH and not self.parts & (_ANSWER | {"model", "llm"}) else 0

    @cached_property
    def as_answer(self) -> int:
        if self.as_truth == CLEAR or self.as_mark == CLEAR:
            return 0
        is_models = bool(self.parts & {"model", "llm"} and self.parts & {"answer", "label", "choice", "class"})
        if self.parts & _ANSWER or is_models:
            return CLEAR
        return HINT if self.parts & _PERHAPS_ANSWER else 0

    @cached_property
    def as_mark(self) -> int:
        # `correct_answer` can be true or false, while `answer_correct` is a mark.
        if not self.holds_marks or name_key(self.name).endswith(("correctanswer", "correctlabel")):
            return 0
        says_so = bool(self.labels.keys() & {"pass", "passed", "correct", "정답"}) and not self.parts & _ROLES
        if self.parts & _MARK or says_so:
            names_a_side = self.parts & _SIDES and "correct" not in self.parts  # as `pred_match` does
            return HINT if self.parts & _OF_THE_FORM or names_a_side else CLEAR
        return HINT if self.parts & _PERHAPS_MARK and not self.parts & _OF_THE_FORM else 0

    @cached_property
    def is_aside(self) -> bool:
        """Whether it is a time stamp, a turn, a speaker or the like, by its name or its values."""
        are_stamps = self.labels and all(re.match(r"\d{4}-\d\d-\d\d|1[5-9]\d{8}", label) for label in self.labels)
        numbers = [*map(str, range(len(self.cells) + 1))]
        counts_the_rows = len(self.cells) > 5 and self.cells in (numbers[:-1], numbers[1:])
        is_a_class_number = self.as_answer == CLEAR and self.words[-1:] in (("id",), ("idx",), ("index",))
        return bool(are_stamps or counts_the_rows or _ASIDE.intersection(self.words[-1:])) and not is_a_class_number

    @cached_property
    def holds_marks(self) -> bool:
        """A few other values, such as "partial" or "error", do not change what the column is."""
        return sum(count for label, count in self.labels.items() if label in MEANINGS) > 0.8 * self.labels.total()

    @cached_property
    def holds_numbers(self) -> bool:
        return bool(self.labels) and all(map(_NUMBER.fullmatch, self.labels))

    @cached_property
    def holds_scores(self) -> bool:
        are_numbers = all(map(_NUMBER.fullmatch, self.labels.keys() - {"nan"})) and bool(self.labels)
        return are_numbers and not self.holds_marks and not self.is_aside and bool(self.parts & _SCORE)

    @cached_property
    def holds_lists(self) -> bool:
        return any(re.fullmatch(r"\[[^\[\]{}]*[, ][^\[\]{}]*\]", label) for label in self.labels)

    @cached_property
    def is_wordy(self) -> bool:
        return sum(len(label.split()) >= 3 for label in self.labels) > len(self.labels) / 2

    @property
    def holds_sentences(self) -> bool:
        return self.is_wordy and (not self.recurs or min(map(len, self.labels)) > _LONGEST_CLASS)

    @property
    def recurs(self) -> bool:
        return len(self.labels) <= self.labels.total() / 2


def profiles_of(table: Table, names: Iterable[str] | None = None) -> list[Profile]:
    """Of these columns, or else of all. The sample is spread over the table, which may be sorted."""
    frame, header = table.frame, list(table.frame.columns)
    rows = np.unique(np.linspace(0, len(frame) - 1, min(len(frame), _SAMPLE)).astype(int))
    usable = [name for name in (header if names is None else names) if header.count(name) == 1]
    columns = ((name, frame[name].array) for name in usable[:_MOST_COLUMNS])
    return [
        Profile(name, own.take(rows).tolist(), own.categories.tolist() if len(own.categories) <= _MOST_LABELS else ())
        for name, own in columns
    ]


def labels_in(column: pd.Series) -> set[str]:
    return {label_key(value) for value in frequencies(column)} - {""}
