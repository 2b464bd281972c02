"""The roles that need no ranking: those of a flag or a format, and those beside the results, such as the id."""

import contextlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from reportgen.errors import InputError, listing, suggestion
from reportgen.language.messages import Phrase
from reportgen.load.roles.profiles import CLEAR, profiles_of
from reportgen.load.roles.vocabulary import (
    COUNTS,
    ITEM_TEXT,
    Vocabulary,
    as_role,
    name_key,
    pattern_regex,
    role_name,
    spellings,
)
from reportgen.load.rows.typed_values import count_of
from reportgen.load.table import BARE, NotResults, Table
from reportgen.model.categorical import Array, codes, frequencies
from reportgen.model.notes import Note
from reportgen.model.spelling import tidy
from reportgen.options.settings import InputOptions

_FLAGGED = ("truth", "id", "model", "prompt", "group", "script", "repeat")
_MAY_BE_DECLINED = ("truth", "prediction", "correct", "score", "model", "prompt", "repeat", "script", "per", "measure")
_RESULTS = ("truth", "prediction", "correct")
_OF_THE_ITEM = ("truth", "script", "positions", "tokens", "id", "group")


@dataclass(frozen=True)
class ColumnPlan:
    roles: Mapping[str, str]
    # Each column of answers, with the model and prompt that its name gives in a wide table.
    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    marked: bool = False  # those columns say right or wrong, and not what the answer was
    # Each system's column for each measure, with the names that the columns give it in a wide table.
    measures: Sequence[tuple[Mapping[str, str], Mapping[str, str]]] = ()
    notes: tuple[Note, ...] = ()
    is_guessed: bool = False  # from the parts of its names

    @property
    def measure_columns(self) -> list[str]:
        return [name for _, columns in self.measures for name in columns.values()]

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
        raise table.refusal("columns.several_named", name=name, columns=listing(found))
    return found[0] if found else None


def missing_column(table: Table, name: str, flag: str) -> InputError:
    close = suggestion(name, table.frame.columns)
    fault = Phrase("columns.missing", table=table.title, name=name, flag=flag, suggestion=close)
    return NotResults(fault).unclear(table.title)


def as_meant(table: Table, settings: InputOptions) -> tuple[Table, InputOptions, Vocabulary]:
    """All three without the parts for which a flag says `none`. A column that really has that name wins."""
    declined = [name for name in _MAY_BE_DECLINED if settings.declines(name)]
    if not declined or column_named(table, "none"):
        return table, settings, Vocabulary(settings)
    unset = {name: getattr(InputOptions(), name) for name in declined}
    roles = {role: name for role, name in table.roles.items() if role not in declined}
    table = replace(table, roles=roles, verdict_wins=table.verdict_wins and "correct" in roles)
    return table, replace(settings, **unset), Vocabulary(settings, without=declined)


def given_columns(
    table: Table, settings: InputOptions, vocabulary: Vocabulary, graded: Collection[str] = ()
) -> ColumnPlan:
    """`graded` are the columns of marks or measures."""
    roles = {role: name for role, name in {**table.roles, **_flagged(table, settings)}.items() if name not in graded}
    if settings.id.lower() == "none":
        roles.pop("id", None)
    answers = _system_columns(table, settings.prediction, "--prediction", vocabulary, set(roles.values()))
    if (logged := roles.pop("prediction", None)) and not answers:
        answers = {logged: {}}
    taken = {*answers, *graded, *filter(None, (column_named(table, name) for name in settings.score))}
    wanted = [role for role in vocabulary.tiers if role not in _RESULTS and (role == "group" or not table.roles)]
    wanted = [role for role in wanted if role == "date" or not getattr(settings, role, None)]
    return ColumnPlan(_recognise(table, vocabulary, wanted, roles, taken), answers)


def graded_columns(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> ColumnPlan | None:
    """Where a flag or the format gives marks, measures, or a number right out of a total."""
    by_verdict = table.verdict_wins and not settings.asks_for_answers
    taken = {name for role, name in {**table.roles, **_flagged(table, settings)}.items() if role != "correct"}
    if settings.measure:
        plan = ColumnPlan({}, measures=_measure_columns(table, settings, vocabulary, taken))
    elif not settings.truth_file and (counted := _right_and_total(table, settings, vocabulary)):
        roles = given_columns(table, settings, vocabulary, counted.values()).roles
        kept = (role for role in roles if role in ("model", "prompt", "date") or getattr(settings, role, None))
        return ColumnPlan({role: roles[role] for role in kept} | counted, marked=True)
    elif names := settings.correct or ([table.roles["correct"]] if by_verdict else []):
        plan = ColumnPlan({}, _system_columns(table, names, "--correct", vocabulary, taken), marked=True)
    else:
        return None
    graded = {*plan.answers, *plan.measure_columns}
    given = given_columns(table, settings, vocabulary, graded)
    roles = {role: name for role, name in given.roles.items() if role not in (*COUNTS, "correct")}
    if len(plan.answers) + len(plan.measures) == 1:
        roles |= {"prediction": next(iter(given.answers))} if given.answers else {}
        shown = ["truth"] if table.roles else ["truth", "prediction"]
        with contextlib.suppress(InputError):  # these are only shown, so a doubt on them is no error
            roles = _recognise(table, vocabulary, shown, roles, graded)
    return replace(plan, roles=roles)


def _measure_columns(
    table: Table, settings: InputOptions, vocabulary: Vocabulary, taken: set[str]
) -> list[tuple[Mapping[str, str], Mapping[str, str]]]:
    systems: dict[tuple[tuple[str, str], ...], dict[str, str]] = {}
    for given, measure in zip(settings.measure, settings.measures, strict=True):
        for column, names in _system_columns(table, [given], "--measure", vocabulary, taken).items():
            systems.setdefault(tuple(names.items()), {})[measure] = column
    if any(len(columns) < len(settings.measure) for columns in systems.values()) or not systems:
        raise table.refusal("measures.not_of_every_system")
    return [(dict(names), columns) for names, columns in systems.items()]


def reference_columns(table: Table, settings: InputOptions, vocabulary: Vocabulary, main: str) -> ColumnPlan:
    """The columns of a truth file or a script file. `main` is the role that the file was given for."""
    roles = {role: name for role, name in _flagged(table, settings).items() if role in _OF_THE_ITEM}
    wanted = [role for role in _OF_THE_ITEM if role in vocabulary.tiers and not getattr(settings, role, None)]
    roles = _recognise(table, vocabulary, wanted, roles, set())
    clear = [each.name for each in profiles_of(table) if each.as_truth == CLEAR and not each.is_aside]
    if main == "truth" and len(clear) == 1 and not settings.truth:
        roles.setdefault("truth", clear[0])
    if main == "script" and "truth" in roles:
        script = roles.setdefault("script", roles["truth"])
        if settings.truth_file or script == roles["truth"]:
            del roles["truth"]
    if BARE in table.frame:
        roles[main] = BARE
    return ColumnPlan(roles)


def _flagged(table: Table, settings: InputOptions) -> dict[str, str]:
    names = {role: getattr(settings, role) for role in _FLAGGED}
    return {role: column for role, name in names.items() if name and (column := column_named(table, name))}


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
    key, others = name_key(column), vocabulary.names_of(*vocabulary.tiers.keys() - {"prediction", "correct"})
    return key in others or column in vocabulary.given or bool(ITEM_TEXT.fullmatch(key))


def _recognise(
    table: Table, vocabulary: Vocabulary, wanted: Sequence[str], roles: Mapping[str, str], taken: Collection[str]
) -> dict[str, str]:
    """Surest names first, across all roles, so that 'label' goes to whichever role is still open."""
    roles, names = dict(roles), [name for name in table.frame if name not in taken and vocabulary.is_a_name(name)]
    ranks = {(name, role): vocabulary.rank(name, role) for role in wanted for name in names}
    for (_, role), rank in sorted(ranks.items(), key=lambda each: -each[1]):
        found = [name for name in names if ranks[name, role] == rank and name not in roles.values()]
        if rank and role not in roles and (one := _one_of(table, role, found)):
            roles[role] = one
    return roles


def _one_of(table: Table, role: str, columns: list[str]) -> str:
    """Of the columns whose names give a role equally well."""
    frame = table.frame
    if len(columns) > 1 and len(set(columns)) == len(columns):
        if role == "repeat":  # it counts only if the items come again across its values
            return max(columns, key=lambda name: frame[name].nunique())
        if role == "id":  # any that tells the items apart gives the same figures
            return max(columns, key=lambda name: min(frame[name].nunique(), len(frame) / 2))
        if role == "prompt":  # a prompt's name comes again, and an item's text does not
            columns = [each.name for each in profiles_of(table, columns) if each.recurs]
    if len(columns) > 1 and role in (*_FLAGGED, "prediction", *COUNTS):
        if role in COUNTS or len(set(columns)) == 1:
            raise table.refusal("columns.same_role", role=role_name(role), columns=listing(columns))
        either = (as_role(name, role) for name in dict.fromkeys(columns))
        raise table.doubt("columns.several_for_role", *either, role=role_name(role), columns=listing(columns))
    return columns[0] if len(columns) == 1 else ""


def required_column(table: Table, name: str, flag: str) -> str:
    """The column that a flag names."""
    if (column := column_named(table, name)) is None:
        raise missing_column(table, name, flag).as_final()
    return column


def combined(table: Table, columns: ColumnPlan, roles: Sequence[str]) -> Array:
    """One number per distinct combination of these roles' values."""
    key = np.zeros(len(table.frame), np.int64)
    for name in (columns.roles[role] for role in roles if role in columns.roles):
        key *= len(table.frame[name].dtype.categories)
        key += codes(table.frame[name])
    return key


def _right_and_total(table: Table, settings: InputOptions, vocabulary: Vocabulary) -> dict[str, str]:
    """The two columns by their roles. Empty where `correct` is a mark, and `total` happens to be something else."""
    if table.tool or settings.truth or settings.prediction or settings.task != "labels":
        return {}
    roles = {}
    for role in ("right", "total"):
        found = [name for name in table.frame if name_key(name.rpartition(".")[2]) in vocabulary.names_of(role)]
        found = [name for name in found if "total" in name_key(name)] or found
        if len(found) != 1:
            return {}
        roles[role] = found[0]
    counts = [count_of(text) or 0 for text in frequencies(table.frame[roles["right"]])]
    return roles if max(counts, default=0) > 1 and not vocabulary.name_a_pair(table.frame) else {}
