"""Which column plays which part."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from reportgen.errors import InputError, Proposal, listing, refusal, suggestion
from reportgen.language.messages import Phrase
from reportgen.load.roles.profiles import profiles_of
from reportgen.load.roles.unrecognised import labels_in, no_results
from reportgen.load.roles.vocabulary import COUNTS, ITEM_TEXT, Vocabulary, name_key, pattern_regex, role_name, spellings
from reportgen.load.rows.right_of_total import right_and_total
from reportgen.load.table import BARE, NotResults, Table
from reportgen.model.categorical import Array, codes
from reportgen.model.spelling import tidy
from reportgen.options.settings import InputOptions

_FLAGGED = ("truth", "id", "model", "prompt", "group", "script", "repeat")
_MAY_BE_DECLINED = ("truth", "prediction", "correct", "score", "model", "prompt", "repeat", "script", "per")
_OF_THE_ITEM = ("truth", "script", "positions", "tokens", "id", "group")
_SHOWN = ("truth", "prediction")


@dataclass(frozen=True)
class ColumnPlan:
    roles: Mapping[str, str]
    # Each column of answers, with the model and prompt that its name gives in a wide table.
    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    marked: bool = False  # those columns say right or wrong, and not what the answer was
    guessed: str = ""  # the column of answers, if its name could also mean something else

    @property
    def has_counts(self) -> bool:
        return all(role in self.roles for role in COUNTS)

    @property
    def has_items(self) -> bool:
        return not self.has_counts and "total" not in self.roles


def column_named(table: Table, name: str) -> str | None:
    """The column with this name, or else at this position, counted from 1."""
    header = list(table.frame.columns)
    if name not in header and re.fullmatch(r"[0-9]{1,4}", name):
        return header[int(name) - 1] if 0 < int(name) <= len(header) else None
    found = (
        [column for column in header if column == tidy(name)]
        or [column for column in header if name_key(column) == name_key(name) != ""]
        or [column for column in header if name_key(name) in spellings(column) - {""}]
    )
    if len(found) > 1:
        raise refusal("columns.several_named", table=table.title, name=name, columns=listing(found))
    return found[0] if found else None


def missing_column(table: Table, name: str, flag: str) -> InputError:
    return NotResults(
        Phrase(
            "columns.missing", table=table.title, name=name, flag=flag, suggestion=suggestion(name, table.frame.columns)
        )
    ).unclear(table.title)


def as_meant(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> tuple[Table, InputOptions, Vocabulary]:
    """All three without the parts for which a flag says `none`. A column that really has that name wins."""
    declined = [name for name in _MAY_BE_DECLINED if settings.declines(name)]
    if not declined or column_named(table, "none"):
        return table, settings, vocabulary
    unset = {name: getattr(InputOptions(), name) for name in declined}
    roles = {role: name for role, name in table.roles.items() if role not in declined}
    table = replace(table, roles=roles, verdict_wins=table.verdict_wins and "correct" in roles)
    return table, replace(settings, **unset), vocabulary.without(declined)


def result_columns(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> ColumnPlan:
    truth_apart = settings.truth_file is not None
    roles = {**table.roles, **_flagged(table, settings)}
    if ignores_ids(settings):
        roles.pop("id", None)
    if settings.measure:
        return _of_measures(table, settings, vocabulary, roles)
    if not truth_apart and (counted := right_and_total(table, settings, vocabulary)):
        wanted = [role for role in _open_roles(table, settings, vocabulary) if role in ("model", "prompt", "date")]
        return ColumnPlan(_recognise(table, vocabulary, wanted, roles | counted, set(), False), marked=True)
    asks_for_classes = (
        settings.truth or truth_apart or settings.prediction or settings.focus or settings.task != "labels"
    )
    if settings.correct or (table.verdict_wins and not asks_for_classes):
        return _of_marks(table, settings.correct or [roles["correct"]], settings, vocabulary, roles)
    answers = _system_columns(table, settings.prediction, "--prediction", vocabulary, set(roles.values()))
    if not answers and "prediction" in roles:
        answers = {roles["prediction"]: {}}
    roles.pop("prediction", None)
    wanted = _open_roles(table, settings, vocabulary)
    if truth_apart:
        # Beside a truth file, a column such as 'label' or 'text' holds the answers.
        wanted.sort(key=lambda role: role == "truth")
    taken = {*answers, *filter(None, (column_named(table, name) for name in settings.score))}
    roles = _recognise(table, vocabulary, wanted, roles, taken, truth_apart)
    if not settings.truth and "truth" in roles:
        _refuse_expected_beside_actual(table, roles, taken)
    guessed = ""
    if recognised := roles.pop("prediction", None):
        answers = {recognised: {}}
        guessed = "" if name_key(recognised) in vocabulary.tiers["prediction"][0] else recognised
    if not answers and BARE in table.frame and truth_apart:
        answers = {BARE: {}}
    columns = ColumnPlan(roles, answers)
    if _only_marks(table, columns, settings):
        shown = {"prediction": next(iter(answers))} if answers else {}
        return ColumnPlan(roles | shown, {roles["correct"]: {}}, marked=True)
    if columns.has_counts and not (answers and "truth" in roles):
        return ColumnPlan(roles)
    has_truth = "truth" in roles or "positions" in roles or truth_apart or settings.script_file
    if answers and settings.truth and not has_truth:
        raise missing_column(table, settings.truth, "--truth").as_final()
    if not has_truth or not (answers or settings.score):
        raise no_results(table, roles, bool(answers), settings)
    return ColumnPlan({role: name for role, name in roles.items() if role not in COUNTS}, answers, guessed=guessed)


def ignores_ids(settings: InputOptions) -> bool:
    return settings.id.lower() == "none"


def _open_roles(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> list[str]:
    """Those that neither the format nor a flag has settled."""
    roles = [role for role in vocabulary.tiers if role in ("truth", "group") or not table.roles]
    return [role for role in roles if role == "date" or not getattr(settings, role, None)]


def _of_marks(
    table: Table, names: Sequence[str], settings: InputOptions, vocabulary: Vocabulary, roles: dict[str, str]
) -> ColumnPlan:
    roles = {role: name for role, name in roles.items() if role != "correct"}
    marks = _system_columns(table, names, "--correct", vocabulary, set(roles.values()))
    return ColumnPlan(_beside(set(marks), table, settings, vocabulary, roles, len(marks) == 1), marks, marked=True)


def _of_measures(table: Table, settings: InputOptions, vocabulary: Vocabulary, roles: dict[str, str]) -> ColumnPlan:
    for name in settings.measure:
        if column_named(table, name) is None:
            raise missing_column(table, name, "--measure")
    taken = {required_column(table, name, "--measure") for name in settings.measure}
    roles = {role: name for role, name in roles.items() if role != "correct" and name not in taken}
    return ColumnPlan(_beside(taken, table, settings, vocabulary, roles, with_answers=True))


def _beside(
    taken: set[str],
    table: Table,
    settings: InputOptions,
    vocabulary: Vocabulary,
    roles: dict[str, str],
    with_answers: bool,
) -> dict[str, str]:
    """The roles beside marks or measures. The truth and the answer are only shown, so a doubt on them is no error."""
    if settings.prediction and (column := column_named(table, settings.prediction[0])):
        roles = roles | {"prediction": column}
    wanted = [role for role in _open_roles(table, settings, vocabulary) if role not in (*COUNTS, "correct")]
    roles = _recognise(table, vocabulary, [role for role in wanted if role not in _SHOWN], roles, taken, False)
    if with_answers:
        with contextlib.suppress(InputError):
            roles = _recognise(table, vocabulary, [role for role in wanted if role in _SHOWN], roles, taken, False)
    return roles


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
            raise refusal(
                "columns.truth_or_marks",
                table=table.title,
                column=roles["correct"],
                answers=name,
            ).unclear(table.title, _as_truth_or_marks(roles["correct"], name))
    return True


def _as_truth_or_marks(column: str, answers: str) -> list[Proposal]:
    return [
        Proposal({"truth": column}, (Phrase("proposal.pair", truth=column, answers=listing([answers])),)),
        Proposal({"correct": (column,)}, (Phrase("proposal.marks", column=column),)),
    ]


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
            if role == "repeat":  # it counts only if the items come again across its values
                found = sorted(found, key=lambda column: -len(table.frame[column].dtype.categories))[:1]
            if role == "prompt" and len(found) > 1:  # a prompt's name comes again, and an item's text does not
                found = [each.name for each in profiles_of(table, found) if each.recurs]
            if (
                len(found) > 1
                and role in (*_FLAGGED, "prediction", "correct", *COUNTS)
                and (role != "correct" or "truth" not in roles)
            ):
                raise _several_for_role(table, role, found)
            if len(found) == 1:
                roles[role] = found[0]
    return roles


def _several_for_role(table: Table, role: str, columns: Sequence[str]) -> InputError:
    # A flag cannot choose between columns of the very same name.
    can_choose = len(set(columns)) > 1 and role not in COUNTS
    advice = Phrase("columns.choose_one", flag=f"--{role}") if can_choose else Phrase("columns.keep_one")
    error = refusal(
        "columns.several_for_role", table=table.title, role=role_name(role), columns=listing(columns), advice=advice
    )
    if role in ("prediction", "correct") or not can_choose:
        return error.unclear(table.title) if can_choose else error
    proposals = [
        Proposal({role: name}, (Phrase("proposal.role", column=name, role=role_name(role)),), is_sure=True)
        for name in columns
    ]
    return error.unclear(table.title, proposals, may_be_settled=role == "id")  # any id gives the same figures


def _refuse_expected_beside_actual(table: Table, roles: Mapping[str, str], taken: set[str]) -> None:
    """To a statistician 'actual' is the truth. To a tester it is what the model gave, and 'expected' the truth."""
    free = (column for column in table.frame if column not in taken and column not in roles.values())
    expected = [column for column in free if name_key(column).startswith("expected")]
    if expected and name_key(roles["truth"]).startswith("actual"):
        error = refusal("columns.expected_or_actual", table=table.title, expected=expected[0], actual=roles["truth"])
        raise error.unclear(table.title)


def required_column(table: Table, name: str, flag: str) -> str:
    """The column that a flag names."""
    column = column_named(table, name)
    if column is None:
        raise missing_column(table, name, flag).as_final()
    return column


def combined(table: Table, columns: ColumnPlan, roles: Sequence[str]) -> Array:
    """One number per distinct combination of these roles' values."""
    key = np.zeros(len(table.frame), np.int64)
    for name in (columns.roles[role] for role in roles if role in columns.roles):
        key = key * len(table.frame[name].dtype.categories) + codes(table.frame[name])
    return key
