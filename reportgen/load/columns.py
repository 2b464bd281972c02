"""Which column plays which part."""

import contextlib
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from reportgen.errors import InputError, choices, listing, quoted
from reportgen.load.names import COUNTS, ITEM_TEXT, Vocabulary, name_key, pattern_regex, spellings
from reportgen.load.table import BARE, NotResults, Table
from reportgen.model.categorical import frequencies
from reportgen.model.spelling import label_key, tidy
from reportgen.options.settings import InputOptions

_FLAGGED = ("truth", "id", "model", "prompt", "group", "script")
_OF_THE_ITEM = ("truth", "script", "positions", "id", "group")
_SHOWN = ("truth", "prediction")
_OF_SPEECH = {"said", "heard", "script", "transcript", "실제발화", "인식결과", "대본", "전사"}


@dataclass(frozen=True)
class ColumnPlan:
    roles: Mapping[str, str]
    # Each column of answers, with the model and prompt that its name gives in a wide table.
    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    marked: bool = False  # those columns say right or wrong, and not what the answer was

    @property
    def has_counts(self) -> bool:
        return all(role in self.roles for role in COUNTS)


def column_named(table: Table, name: str) -> str | None:
    header = list(table.frame.columns)
    found = (
        [column for column in header if column == tidy(name)]
        or [column for column in header if name_key(column) == name_key(name) != ""]
        or [column for column in header if name_key(name) in spellings(column) - {""}]
    )
    if len(found) > 1:
        raise InputError(f"{table.title}: '{name}' could be any of the columns {listing(found)}. Rename all but one.")
    return found[0] if found else None


def missing_column(table: Table, name: str, flag: str) -> InputError:
    return NotResults(f"{table.title} has no column '{name}' ({flag}). {choices(name, table.frame.columns, 'columns')}")


def result_columns(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> ColumnPlan:
    truth_apart = settings.truth_file is not None
    roles = {**table.roles, **_flagged(table, settings)}
    if settings.correct:
        return _flagged_marks(table, settings, vocabulary, roles)
    answers = _system_columns(table, settings.prediction, "--prediction", vocabulary, set(roles.values()))
    if not answers and "prediction" in roles:
        answers = {roles["prediction"]: {}}
    roles.pop("prediction", None)
    open_roles = ("truth", "group") if table.roles else vocabulary.tiers
    wanted = [role for role in open_roles if role == "date" or not getattr(settings, role, None)]
    if truth_apart:
        # Beside a truth file, a column such as 'label' or 'text' holds the answers.
        wanted.sort(key=lambda role: role == "truth")
    taken = {*answers, *filter(None, (column_named(table, name) for name in settings.score))}
    roles = _recognise(table, vocabulary, wanted, roles, taken, truth_apart)
    if not settings.truth and "truth" in roles:
        _refuse_expected_beside_actual(table, roles, taken)
    if "prediction" in roles:
        answers = {roles.pop("prediction"): {}}
    if "repeat" in roles:
        roles.setdefault("group", roles.pop("repeat"))
    if not answers and BARE in table.frame and truth_apart:
        answers = {BARE: {}}
    columns = ColumnPlan(roles, answers)
    if _only_marks(table, columns, settings):
        shown = {"prediction": next(iter(answers))} if answers else {}
        return ColumnPlan(roles | shown, {roles["correct"]: {}}, marked=True)
    if not columns.has_counts or (answers and "truth" in roles):
        _require_answers(table, columns, settings)
        return ColumnPlan({role: name for role, name in roles.items() if role not in COUNTS}, answers)
    return ColumnPlan(roles)


def _flagged_marks(table: Table, settings: InputOptions, vocabulary: Vocabulary, roles: dict[str, str]) -> ColumnPlan:
    """The truth and the prediction are only shown beside examples, so a doubt about them is no error."""
    marks = _system_columns(
        table, settings.correct, "--correct", vocabulary, set(roles.values()) - {roles.get("correct", "")}
    )
    roles = {role: name for role, name in roles.items() if role != "correct"}
    if settings.prediction and (column := column_named(table, settings.prediction[0])):
        roles["prediction"] = column
    open_roles = ("group",) if table.roles else vocabulary.tiers
    wanted = [role for role in open_roles if role == "date" or not getattr(settings, role, None)]
    roles = _recognise(table, vocabulary, [r for r in wanted if r not in _SHOWN + COUNTS], roles, set(marks), False)
    if len(marks) == 1:
        with contextlib.suppress(InputError):
            roles = _recognise(table, vocabulary, [r for r in wanted if r in _SHOWN], roles, set(marks), False)
    if "repeat" in roles:
        roles.setdefault("group", roles.pop("repeat"))
    return ColumnPlan(roles, marks, marked=True)


def _only_marks(table: Table, columns: ColumnPlan, settings: InputOptions) -> bool:
    """Whether a column of marks is all that there is to go by."""
    roles = columns.roles
    if "correct" not in roles or columns.has_counts or settings.truth or settings.truth_file or settings.score:
        return False
    if len(columns.answers) > 1 or ("truth" in roles and columns.answers):
        return False
    marks = labels_in(table.frame[roles["correct"]])
    for name in columns.answers:
        if labels_in(table.frame[name]) <= marks:
            raise InputError(
                f"{table.title}: '{roles['correct']}' could be the truth that '{name}' predicts, or mark it right "
                f"or wrong. Add --truth {quoted(roles['correct'])} or --correct {quoted(roles['correct'])}"
            )
    return True


def labels_in(column: pd.Series) -> set[str]:
    return {label_key(value) for value in frequencies(column)} - {""}


def reference_columns(table: Table, settings: InputOptions, vocabulary: Vocabulary, main: str) -> ColumnPlan:
    """The columns of a truth file or a script file. `main` is the role that the file was given for."""
    roles = {role: name for role, name in _flagged(table, settings).items() if role in _OF_THE_ITEM}
    wanted = [role for role in _OF_THE_ITEM if role in vocabulary.tiers and not getattr(settings, role, None)]
    roles = _recognise(table, vocabulary, wanted, roles, set(), False)
    if main == "script" and "script" not in roles and "truth" in roles:
        roles["script"] = roles["truth"]
    if main == "script" and settings.truth_file:
        roles.pop("truth", None)
    if main == "script" and roles.get("truth") == roles.get("script"):
        roles.pop("truth", None)
    if BARE in table.frame:
        roles[main] = BARE
    return ColumnPlan(roles)


def _flagged(table: Table, settings: InputOptions) -> dict[str, str]:
    roles = {}
    for role in _FLAGGED:
        name = getattr(settings, role)
        if name and (column := column_named(table, name)):
            roles[role] = column
    return roles


def _system_columns(
    table: Table, names: Sequence[str], flag: str, vocabulary: Vocabulary, taken: set[str]
) -> dict[str, dict[str, str]]:
    """The columns that a repeatable flag names, each with the model and prompt that its name gives."""
    answers: dict[str, dict[str, str]] = {}
    for name in names:
        if "{model}" in name or "{prompt}" in name:
            # A bare {model} would match the id, the truth and the item's text too.
            others = [c for c in table.frame if c not in taken and not _has_another_part(c, vocabulary)]
            found = {c: match.groupdict() for c in others if (match := pattern_regex(name).fullmatch(c))}
        else:
            column = column_named(table, name)
            system = {"model": column} if column and len(names) > 1 else {}
            found = {column: system} if column else {}
        if not found and not set(COUNTS) <= set(map(name_key, table.frame.columns)):
            raise missing_column(table, name, flag)
        answers |= found
    return answers


def _has_another_part(column: str, vocabulary: Vocabulary) -> bool:
    names = {
        name
        for role, tiers in vocabulary.tiers.items()
        if role not in ("prediction", "correct")
        for name in set().union(*tiers)
    }
    return name_key(column) in names or column in vocabulary.given or bool(ITEM_TEXT.fullmatch(name_key(column)))


def _recognise(
    table: Table, vocabulary: Vocabulary, wanted: list[str], roles: dict[str, str], taken: set[str], truth_apart: bool
) -> dict[str, str]:
    """Surest names first, across all roles, so that 'label' goes to whichever role is still open."""
    roles = dict(roles)
    for tier in range(4):
        for role in wanted:
            tiers = vocabulary.tiers[role]
            if role in roles or tier >= len(tiers) or (truth_apart and role == "truth" and tier):
                continue
            free = [column for column in table.frame if column not in taken and column not in roles.values()]
            found = [column for column in free if name_key(column) in tiers[tier]]
            whole = {name for each in tiers for name in each}
            if not found and not any(name_key(column) in whole for column in free):
                found = [column for column in free if spellings(column) & tiers[tier]]
            if len(found) > 1 and role in (*_FLAGGED, "prediction", *COUNTS):
                advice = f"Choose one with --{role}." if len(set(found)) > 1 else "Rename all but one."
                raise InputError(f"{table.title}: the {role} could be any of the columns {listing(found)}. {advice}")
            if len(found) == 1:
                roles[role] = found[0]
    return roles


def _refuse_expected_beside_actual(table: Table, roles: Mapping[str, str], taken: set[str]) -> None:
    """To a statistician 'actual' is the truth. To a tester it is what the model gave, and 'expected' the truth."""
    free = (column for column in table.frame if column not in taken and column not in roles.values())
    expected = [column for column in free if name_key(column).startswith("expected")]
    if expected and name_key(roles["truth"]).startswith("actual"):
        raise InputError(
            f"{table.title}: the truth could be '{expected[0]}' or '{roles['truth']}'. "
            "Name the right answers with --truth, and the model's with --prediction."
        )


def _require_answers(table: Table, columns: ColumnPlan, settings: InputOptions) -> None:
    roles, header = columns.roles, list(table.frame.columns)
    has_truth = "truth" in roles or "positions" in roles or settings.truth_file or settings.script_file
    if has_truth and (columns.answers or settings.score):
        return
    holds = f"Its columns are {listing(header, 20)}."
    if settings.task == "labels" and _OF_SPEECH & set(map(name_key, header)):
        holds += " If they hold transcripts, add --task transcripts."
    if sum(role in roles for role in COUNTS) > 1:
        lacking = [role for role in COUNTS if role not in roles]
        raise InputError(f"{table.title} has counts but lacks {listing(lacking)}. All four are needed. {holds}")
    if BARE in header:
        raise NotResults(f"{table.title} has no header row. If it lists answers, give the truth with --truth-file.")
    if columns.answers:
        if settings.truth:
            raise InputError(str(missing_column(table, settings.truth, "--truth")))
        raise InputError(f"{table.title} has no column of truth. {holds} Name it with --truth, or use --truth-file.")
    if "truth" not in roles:
        flags = "--prediction" if has_truth else "--truth and --prediction"
        raise NotResults(f"{table.title}: no column was recognised as results. {holds} Name them with {flags}.")
    advice = (
        _proposed_flags(table, roles)
        or "Name it with --prediction. If this file holds only the truth, use --truth-file."
    )
    raise InputError(f"{table.title} has no column that was recognised as the prediction. {holds} {advice}")


def _proposed_flags(table: Table, roles: Mapping[str, str]) -> str:
    labels = labels_in(table.frame[roles["truth"]])
    free = [(name, column) for name, column in table.frame.items() if name not in roles.values()]
    wide = [name for name, column in free if labels & labels_in(column)]
    if scores := [name for name, _ in free if name_key(name) in ("score", "prob", "probability", "p", "점수", "확률")]:
        return f"If a higher '{scores[0]}' means the class that you look for, add --score {shlex.quote(scores[0])}"
    flags = " ".join(f"--prediction {shlex.quote(name)}" for name in wide)
    return f"If each of these is a system's answers, add {flags}" if wide else ""
