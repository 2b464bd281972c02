"""Signs that labels were read wrongly, each with its cause and the flag that mends it."""

import re
from collections import Counter
from collections.abc import Container, Sequence

import pandas as pd

from reportgen.errors import Proposal, clip, listing, quoted, refusal
from reportgen.kinds.labels.class_list import ClassList
from reportgen.kinds.marks.judging import meanings_of_marks
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array, categories, codes, frequencies, is_blank, per_row
from reportgen.model.marks import RIGHT, WRONG
from reportgen.model.notes import Note
from reportgen.model.runs import Answers
from reportgen.model.spelling import label_key
from reportgen.model.tags import are_tags, looks_like_spans
from reportgen.options.settings import InputOptions

_MISSING = frozenset({"na", "n/a", "#n/a", "<na>", "nan", "null", "none", "nil"})
_RARE, _SENTENCE_WORDS, _MOSTLY, _FEW_CLASSES = 0.05, 3, 0.8, 4
_ENOUGH_TO_TELL = 1000
_SCALES = {(low, high) for low in (0, 1, 2) for high in (4, 5, 6, 7, 10)}
_LIST = re.compile(r"""\[\s*(?:["'].*["']|\d+(?:\s*,\s*\d+)+)\s*\]""")


def check_classes(rows: pd.DataFrame, classes: ClassList, answers: Answers, settings: InputOptions) -> list[Note]:
    """Warnings of truths that may not be classes. Those that cannot be are refused."""
    names = classes.names
    if not settings.classes:
        _refuse_spans(rows, names, answers)
        _refuse_lists(rows, names, answers)
    if not settings.classes and not settings.focus:
        _refuse_sentences(rows, classes, answers)
    notes = []
    missing = [] if settings.classes else _rare_missing_values(rows, names)
    if missing and len(names) - len(missing) == 2:
        raise refusal("labels.missing_value", classes=listing(missing), flags=_flags_to_leave_out(missing))
    if classes.strays:
        values = {"classes": listing(classes.strays), "flag": _flags_to_leave_out(classes.strays)}
        notes.append(Note("read.strays", values, warning=True, caveat="caveat.strays"))
    if joined := [name for name in names if joins_classes(name, classes.known)]:
        values = {"classes": listing(joined, 3)}
        notes.append(Note("read.joined_labels", values, warning=True, caveat="caveat.joined_labels"))
    if are_tags(names) and not settings.focus:
        notes.append(Note("read.by_token", warning=True, caveat="caveat.by_token"))
    if _look_like_ratings(names) and not settings.focus:
        notes.append(Note("read.like_ratings", warning=True, caveat="caveat.like_ratings"))
    return notes


def check_own_marks(rows: pd.DataFrame, right: Array, answers: Answers, settings: InputOptions) -> list[Note]:
    """A warning if the input marks its answers, and its marks differ from `right`, our own verdict on each row."""
    if "mark" not in rows:
        return []
    marks = meanings_of_marks(rows["mark"], settings.renames)
    differs = ((marks == RIGHT) & ~right) | ((marks == WRONG) & right)
    if not differs.any():
        return []
    column = answers.columns["correct"][0]
    values = {
        "n": int(differs.sum()),
        "total": len(rows),
        "column": column,
        "place": str(answers.place(rows.iloc[int(differs.argmax())])),
        "flag": f"--correct {quoted(column)}",
    }
    return [Note("read.marks_differ", values, warning=True, caveat="caveat.marks_differ")]


def is_a_list(label: str) -> bool:
    return ("," in label and bool(_LIST.fullmatch(label))) or bool(re.fullmatch(r"\[[01]\.?( [01]\.?){2,}\]", label))


def _rare_missing_values(rows: pd.DataFrame, names: Sequence[str]) -> list[str]:
    """The classes that are spelled like a missing value, such as NA, and that few rows have."""
    sizes = Counter[str]()
    for typed, count in frequencies(rows["truth"]).items():
        sizes[label_key(typed)] += count
    return [name for name in names if label_key(name) in _MISSING and 0 < sizes[label_key(name)] <= _RARE * len(rows)]


def _look_like_ratings(names: Sequence[str]) -> bool:
    """Whether the classes have decimals, or are most steps of a short scale. 0 to 9 are more often just digits."""
    if len(names) < 3 or not all(re.fullmatch(r"-?(0|[1-9]\d{0,2})(\.\d+)?", name) for name in names):
        return False
    values = sorted(map(float, names))
    if not all(value.is_integer() for value in values):
        return True
    return values[-1] - values[0] < 1.5 * len(values) and (values[0], values[-1]) in _SCALES


def _flags_to_leave_out(labels: Sequence[str]) -> str:
    return " ".join(f"--map {quoted(label + '=')}" for label in labels)


def joins_classes(name: str, keys: Container[str]) -> bool:
    """Whether a class is a list of others, as "a;b" is beside "a" and "b"."""
    parts = re.split(r"[;|,]", name)
    return len(parts) > 1 and all(label_key(part) in keys for part in parts)


def mostly_sentences(names: Sequence[str]) -> bool:
    return sum(len(name.split()) >= _SENTENCE_WORDS for name in names) > len(names) / 2


def _place_of(rows: pd.DataFrame, label: str, answers: Answers) -> Phrase:
    found = per_row(rows["truth"], lambda text: label_key(text) == label_key(label), bool)
    return answers.place(rows.iloc[int(found.argmax())])


def _refuse_spans(rows: pd.DataFrame, names: Sequence[str], answers: Answers) -> None:
    if listed := next(filter(looks_like_spans, names), None):
        error = refusal("labels.spans", place=_place_of(rows, listed, answers), truth=clip(listed))
        raise error.unclear(answers.table_of(rows), [Proposal({"task": "spans"}, (Phrase("proposal.spans"),))])


def _refuse_lists(rows: pd.DataFrame, names: Sequence[str], answers: Answers) -> None:
    if listed := next((name for name in names if is_a_list(name)), None):
        error = refusal("labels.lists", place=_place_of(rows, listed, answers), truth=clip(listed))
        raise error.unclear(answers.table_of(rows))


def _refuse_sentences(rows: pd.DataFrame, classes: ClassList, answers: Answers) -> None:
    """Refuse truths that are sentences. Classes can be long too, but a wrong answer is then another, unlike class."""
    if "counted" in rows or not mostly_sentences(classes.names):
        return
    come_again = len(classes.names) < _MOSTLY * rows["system"].value_counts().max()
    if come_again and len(classes.names) <= _FEW_CLASSES:
        return
    truth = per_row(rows["truth"], lambda text: classes.known.get(label_key(text), -1), int)
    answer = classes.meanings(categories(rows["answer"]))[0][codes(rows["answer"])]
    is_wrong = (answer != truth) & ~is_blank(rows["answer"])
    wrong = rows[is_wrong][:_ENOUGH_TO_TELL]
    are_misheard = sum(map(_has_most_words, wrong["truth"], wrong["answer"])) > len(wrong) / 2
    if not is_wrong.any():
        are_classes = come_again or len(classes.names) <= _FEW_CLASSES
    else:
        are_classes = (answer[is_wrong] < len(classes.names)).mean() > 0.5 and not are_misheard
    if not are_classes:
        example = classes.names[0]
        error = refusal("labels.sentences", place=_place_of(rows, example, answers), example=clip(example))
        as_speech = Proposal({"task": "transcripts"}, (Phrase("proposal.transcripts"),))
        proposals = [as_speech] if are_misheard and come_again else []
        raise error.unclear(answers.table_of(rows), proposals)


def _has_most_words(truth: str, answer: str) -> bool:
    words = set(label_key(truth).split())
    return len(words & set(label_key(answer).split())) > len(words) / 2
