"""Columns that divide the rows into systems, reruns or test sets; and one called `prompt`, which may not."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from reportgen.errors import Proposal, quoted
from reportgen.language.messages import Phrase
from reportgen.load.files.system_index import answer_the_same_items
from reportgen.load.roles.columns import ColumnPlan, column_named, combined
from reportgen.load.roles.profiles import CLEAR, Profile, profiles_of
from reportgen.load.roles.vocabulary import as_role, dividing, without_role
from reportgen.load.table import Table
from reportgen.model.categorical import categories, codes
from reportgen.model.notes import Note
from reportgen.options.settings import InputOptions

_WORDS = {
    "repeat": "run rep repeat iter iteration attempt sample round try fold trial",
    "prompt": "prompt template instruction shot shots strategy style temperature 프롬프트",
    "model": "method approach classifier clf estimator algorithm variant llm provider config pipeline model experiment"
    " condition checkpoint setting system agent engine 방법",
}
_A_SYSTEM = re.compile(r"^baseline$|^(zero|few).?shot|^(gpt|claude|gemini|llama|qwen)\S*$")
_TRAINING, _TESTING = re.compile(r"train(ing)?(\b|_)|학습$"), re.compile(r"test|val|dev\b|hold.?out|평가|검증|테스트")
_MOST_VALUES, _MOST_TRIED, _NEARLY_ALL = 200, 4, 0.9
_FEWEST_CHANGES = 10  # of the truth from row to row; a sorted test could match by design
_SENTENCE_WORDS = 5


def _named_role(column: Profile) -> str:
    return next((role for role, words in _WORDS.items() if column.parts & {*words.split()}), "")


def _names_systems(column: Profile) -> bool:
    return _named_role(column) in ("model", "prompt") or any(map(_A_SYSTEM.search, column.labels))


def _is_an_id(column: Profile) -> bool:
    return bool(column.parts & {"id", "idx", "qid", "filename", "file", "name", "item"}) and not _named_role(column)


@dataclass(frozen=True)
class Divisions:
    table: Table
    roles: Mapping[str, str]
    free: Sequence[Profile]  # the columns that the reading leaves unused

    @cached_property
    def crossed(self) -> tuple[str, list[Profile]]:
        """The column that names the items, and those in each of whose values the items come again."""
        rows, unnamed = len(self.table.frame), [each for each in self.free if not _named_role(each)]
        unnamed.sort(key=lambda each: (not _is_an_id(each), -self._count(each.name)))
        names = [each.name for each in unnamed if _is_an_id(each) or not (each.holds_numbers or each.as_answer)]
        for item in [*filter(None, [self.roles.get("id")]), *names[:_MOST_TRIED]]:
            chosen: list[Profile] = []
            for each in self.dividers:
                if each.name != item and self._divides(each, item, [own.name for own in chosen]):
                    chosen.append(each)
            if chosen and self._count(*self._keys, item, *(each.name for each in chosen)) >= _NEARLY_ALL * rows:
                return item, chosen
        ids = (each.name for each in unnamed if _is_an_id(each) and self._count(*self._keys, each.name) == rows)
        return "" if "id" in self.roles else next(ids, ""), []

    @cached_property
    def dividers(self) -> list[Profile]:
        """Those with a few values, the named ones first."""
        most = min(_MOST_VALUES, len(self.table.frame) / 2)
        few = (each for each in self.free if 1 < len(each.classes) <= most and each.distinct)
        plain = (each for each in few if not each.as_mark and CLEAR not in (each.as_truth, each.as_answer))
        return sorted(plain, key=lambda each: not _named_role(each))

    @cached_property
    def ids_come_again(self) -> bool:
        return "id" in self.roles and self._count(*self._keys, self.roles["id"]) < len(self.table.frame)

    def proposals(self) -> list[Proposal]:
        """The likeliest first. Where nothing is divided, it is one that adds an id at most."""
        item, crossed = self.crossed
        even = filter(self.is_even, self.dividers)
        systems = [each for each in even if _names_systems(each) or self.repeats_the_truths(each)]
        found = [as_role(item, "id") if item and item != self.roles.get("id") else Proposal({}, ())]
        for each in crossed or systems[:1]:
            roles = self._roles_of(each, taken={*self.roles, *found[0].options})
            found = [found[0].including(dividing(each.flag_value, role)) for role in roles]
        return found

    def is_even(self, column: Profile) -> bool:
        sizes = np.bincount(codes(self.table.frame[column.name]))
        return bool(sizes[sizes > 0].min() > _NEARLY_ALL * sizes.max())

    def repeats_the_truths(self, column: Profile) -> bool:
        """Whether each of its values has the same truths in the same order, as systems on one test do."""
        if "truth" not in self.roles:
            return False
        truths, parts = self.table.frame[self.roles["truth"]], self.table.frame[column.name]
        is_mixed = np.count_nonzero(np.diff(codes(truths[parts == parts.iat[0]]))) >= _FEWEST_CHANGES
        return bool(is_mixed) and answer_the_same_items(truths.to_frame("truth"), parts)

    @property
    def _keys(self) -> list[str]:
        return [self.roles[role] for role in ("model", "prompt", "repeat") if role in self.roles]

    def _count(self, *names: str) -> int:
        return int((~self.table.frame.duplicated(list(names))).sum())

    def _divides(self, column: Profile, item: str, others: Sequence[str]) -> bool:
        """Each item comes under each of its values. Or ids start again under them, as in test sets of other sizes."""
        keys, values, rows = (*self._keys, item, *others), len(column.classes), len(self.table.frame)
        before, after = self._count(*keys), self._count(*keys, column.name)
        if after >= _NEARLY_ALL * before * values:
            return bool(_named_role(column)) or values <= self._count(item) or item == self.roles.get("id")
        return item == self.roles.get("id") and before < after == rows and values <= 4 * rows / before

    def _roles_of(self, column: Profile, taken: Collection[str]) -> list[str]:
        """An id with other truths under each value names other items."""
        item = self.crossed[0]
        if item and "truth" in self.roles and self._count(item, self.roles["truth"]) > self._count(item):
            return ["test_set"]
        named = _named_role(column)
        system = "prompt" if "model" in taken or (named == "prompt" and "prompt" not in taken) else "model"
        likely = {"repeat": ["repeat"], "": [system, "repeat", "test_set"]}.get(named, [system])
        return [role for role in likely if role not in taken] or ["test_set"]


def divisions_of(table: Table, roles: Mapping[str, str], results: Sequence[str], settings: InputOptions) -> Divisions:
    flagged = (*settings.slices, *settings.text, *settings.score, settings.test_set, settings.per)
    used = {*roles.values(), *results, *(column_named(table, name) for name in flagged if name)}
    return Divisions(table, roles, profiles_of(table, [name for name in table.frame if name not in used]))


def check_divisions(table: Table, plan: ColumnPlan, settings: InputOptions) -> Iterator[Note]:
    """Rows of several systems must not be added up in silence, nor those of training and of testing."""
    found = divisions_of(table, plan.roles, [*plan.answers, *plan.measure_columns], settings)
    for each in found.dividers:
        if any(map(_TRAINING.match, each.labels)) and any(map(_TESTING.match, each.labels)):
            yield Note("read.training_rows", {"column": each.name}, warning=True, caveat="caveat.training_rows")
    if {"model", "prompt"} <= plan.roles.keys() or len(plan.answers) > 1:
        return
    for each in (each for each in found.dividers if _names_systems(each) or "id" not in plan.roles):
        if not found.is_even(each) or found.ids_come_again:  # such ids are refused later, with their places
            continue
        comes_again = each in found.crossed[1]
        if found.repeats_the_truths(each) or (comes_again and _names_systems(each)):
            as_slices = Proposal({"slice": (each.name,)}, (Phrase("proposal.slices", column=each.name),))
            raise table.doubt("columns.same_items", *found.proposals()[:2], as_slices, column=each.name)
        if comes_again or _names_systems(each):
            flag = f"--{'prompt' if 'model' in plan.roles else 'model'} {quoted(each.name)}"
            yield Note("read.may_be_systems", {"column": each.name, "flag": flag}, warning=True)


def without_item_prompts(table: Table, columns: ColumnPlan, named: str) -> tuple[Table, ColumnPlan]:
    """In many logs 'prompt' holds each item's input, which shows in its values not coming again."""
    roles = dict(columns.roles)
    for role in ("prompt", "wording"):
        if role not in roles or role in table.roles or (role == "prompt" and named):
            continue
        if _is_item_text(table, columns, role):
            table = table.noted(Note("read.prompt_is_text", {"column": roles.pop(role)}))
        elif role == "prompt":
            _refuse_sentences(table, columns)
    return table, replace(columns, roles=roles)


def _is_item_text(table: Table, columns: ColumnPlan, role: str) -> bool:
    sizes = pd.Series(combined(table, columns, ("model", role, "repeat"))).value_counts()
    come_once = len(table.frame) > 1 and bool((sizes == 1).mean() > 0.5)
    if role == "wording" or "id" not in columns.roles:
        return come_once
    # Where ids come again, the prompts tell their rows apart, unless each id has one of its own.
    ids, prompts = (np.count_nonzero(np.bincount(codes(table.frame[columns.roles[each]]))) for each in ("id", role))
    if not come_once and ids != prompts:
        return False
    if not pd.Index(combined(table, columns, ("model", "id", "repeat"))).has_duplicates:
        return come_once
    return bool(ids > 2 and ids == prompts == len(np.unique(combined(table, columns, ("id", role)))))


def _refuse_sentences(table: Table, columns: ColumnPlan) -> None:
    """A question that is asked several times comes again as a prompt does. Only shared items tell the two apart."""
    name = columns.roles["prompt"]
    texts = categories(table.frame[name])
    sentences = sum(len(text.split()) >= _SENTENCE_WORDS or text.strip().endswith("?") for text in texts)
    outnumber_their_items = "id" not in columns.roles and len(texts) ** 2 > 2 * len(table.frame)
    may_be_questions = len(texts) > 1 and (sentences > len(texts) / 2 or outnumber_their_items)
    if may_be_questions and not _share_their_items(table, columns):
        raise table.doubt("columns.prompt_or_text", without_role(name, "prompt"), as_role(name, "prompt"), column=name)


def _share_their_items(table: Table, columns: ColumnPlan) -> bool:
    """Whether the prompts have ids in common, or else the same mix of truths in the same order."""
    roles = [role for role in ("prompt", "id", "truth") if role in columns.roles]
    rows = pd.DataFrame({role: table.frame[columns.roles[role]].array for role in roles})
    if "id" in rows:  # ids that count the answers to each question are few beside the questions
        can_tell = rows["id"].nunique() >= rows["prompt"].nunique()
    else:
        can_tell = "truth" in rows and rows["truth"].nunique() > 1
    return bool(can_tell) and answer_the_same_items(rows, rows["prompt"])
