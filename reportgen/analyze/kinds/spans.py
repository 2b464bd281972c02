"""Spans. A row is a sentence, whose truth and answer are sets of spans. A span is right if all of it is."""

from collections import Counter
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from reportgen.analyze.kinds.classes import CELL, classes_kind, formula_of_class, sizes_of
from reportgen.analyze.kinds.multilabel import label_statistics, micro_f1
from reportgen.analyze.kinds.parts import Blanks, Counting, DoingNoWork, Formula, Items, Kind, Rows, Subjects
from reportgen.analyze.stats.class_metrics import class_scores, macro_formulas
from reportgen.analyze.stats.sums import Statistics, Sums
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import clip
from reportgen.model.answer import NoBetter
from reportgen.model.categorical import Array
from reportgen.model.findings import Example, MistakeKind, SampleKind
from reportgen.model.kinds.spans import SpanFindings
from reportgen.model.label_sets import without_made_up_names
from reportgen.model.runs import SENTENCE_TEXT, TEXT, Run
from reportgen.model.score import Score
from reportgen.model.spans import SPAN_MISTAKES, Mismatch, TextSpan, mismatches, spans_named
from reportgen.model.spelling import label_key
from reportgen.model.steps import AboutMistakes, CommonestSpanMistake, WeakestType
from reportgen.options.settings import AnalysisOptions

_WORDS_AROUND, _CHARACTERS_AROUND, _NO_SPAN = 5, 30, "–"


def spans_kind(run: Run, settings: AnalysisOptions) -> Kind:
    sets = _Sets(run)
    if not settings.item_text:
        true_types = {span.type for number in np.unique(run.rows["truth"]) for span in sets.spans[number]}
        sets.types = without_made_up_names(sets.types, (each in true_types for each in sets.types))

    formulas: dict[str, Formula] = {
        "precision": lambda sums: sums.ratio(sums.caught, sums.flagged),
        "recall": lambda sums: sums.ratio(sums.caught, sums.real),
        "f1": micro_f1,
        "macro_f1": macro_formulas()["macro_f1"],
    }
    counting = Counting(
        tally=partial(Sums.of, statistics=sets.statistics, alike=CELL),
        formulas=lambda rows: formulas,
        counts=partial(_counts, sets),
        usual_metric="f1",
        rates={"recall": lambda rows: sets.sizes[rows["truth"].to_numpy()] > 0},
        shown_before=("precision", "recall"),
        watched=("recall", "precision"),
        of_class=partial(formula_of_class, sets.types),
    )
    items = Items(
        mistakes_in=lambda rows: sets.mistakes(rows).sum(axis=1),
        mistakes=sets.by_kind,
        truths=lambda own, rows: {"truth": sets.listed(rows, "truth")},
        answers=lambda own, items: pd.Series(sets.listed(own.rows, "answer"), own.items).reindex(items, fill_value=""),
        listed=sets.for_the_list,
        described=sets.described,
        can_doubt_truth=False,
    )
    return Kind(
        run,
        sets.types,
        counting,
        Blanks(classes_kind(run, settings).blanks.unanswered),
        DoingNoWork(objection=lambda score: NoBetter("silence", "f1", 0, 0) if score.values["f1"] == 0 else None),
        items,
        partial(_findings, sets),
    )


def _counts(sets: "_Sets", sums: Sums) -> Score:
    real, predicted, right = (int(each.sum()) for each in sums.class_totals)
    outcomes = {"tp": right, "fp": predicted - right, "fn": real - right}
    return Score(sizes_of(sums) | outcomes, {}, sums.units.groups, classes=class_scores(sets.types, sums))


class _Sets:
    """The run's sets of spans, by their numbers. The last is that of an unanswered sentence, which has none."""

    def __init__(self, run: Run) -> None:
        from scipy.sparse import csr_array

        named = [spans_named(name) for name in run.classes]
        spelling = {label_key(span.type): span.type for spans in reversed(named) for span in spans}
        self.spans = [[span._replace(type=spelling[label_key(span.type)]) for span in each] for each in (*named, [])]
        self.types = tuple(spelling[key] for key in sorted(spelling))
        self.sizes, self.unanswered = np.array([len(each) for each in self.spans]), len(run.classes)
        self._by_token = run.scoring.unit == "word"
        self._mismatches = cache(lambda truth, answer: mismatches(self.spans[truth], self.spans[answer]))

        numbers: dict[TextSpan, int] = {}
        columns = [numbers.setdefault(span, len(numbers)) for spans in self.spans for span in spans]
        starts, of_span = np.append(0, self.sizes.cumsum()), [self.types.index(span.type) for span in numbers]
        self._members = csr_array((np.ones(len(columns)), columns, starts), (len(self.spans), len(numbers)))
        self._types = csr_array(
            (np.ones(len(numbers)), of_span, range(len(numbers) + 1)), (len(numbers), len(self.types))
        )

    def statistics(self, rows: Rows) -> Statistics:
        """The classes are the types."""
        answer = rows["answer"].to_numpy()
        real, predicted = self._members[rows["truth"].to_numpy()], self._members[answer]
        found = label_statistics(real @ self._types, predicted @ self._types, real.multiply(predicted) @ self._types)
        return replace(found, hold_several=True).including(unanswered=answer == self.unanswered)

    def mistakes(self, rows: Rows) -> Array:
        """For each row, its number of each kind of mistake."""
        side = len(self.spans)
        pairs, of_row = np.unique(
            rows["truth"].to_numpy(np.int64) * side + rows["answer"].to_numpy(), return_inverse=True
        )
        found = (Counter(each.kind for each in self._mismatches(*divmod(pair, side))) for pair in pairs.tolist())
        return np.array([[each[kind] for kind in SPAN_MISTAKES] for each in found], int).reshape(-1, 4)[of_row]

    def by_kind(self, rows: Rows) -> dict[MistakeKind, tuple[Array, Array]]:
        real, given = (self.sizes[rows[side].to_numpy()] for side in ("truth", "answer"))
        counts = zip(SPAN_MISTAKES, self.mistakes(rows).T, strict=True)
        return {kind: (found, given if kind == "invented" else real) for kind, found in counts}

    def listed(self, rows: Rows, side: str) -> list[str]:
        """Each row's true or answered spans in words."""
        texts = rows[SENTENCE_TEXT] if SENTENCE_TEXT in rows else [""] * len(rows)
        return [self._in_words(self.spans[number], text) for number, text in zip(rows[side], texts, strict=True)]

    def for_the_list(self, own: SystemRows) -> dict[str, Any]:
        kinds = np.array(SPAN_MISTAKES)
        columns = {"due": self.listed(own.rows, "truth"), "given": self.listed(own.rows, "answer")}
        if own.system.recorded:  # it has no text, and so would spell the truth otherwise
            del columns["due"]
        return columns | {"kinds": [" ".join(kinds[counts > 0]) for counts in self.mistakes(own.rows)]}

    def described(self, example: Example, row: pd.Series, kind: SampleKind) -> Example:
        """An example of one kind of mistake shows just that mistake, in the words around it."""
        text, truth, answer = row.get(SENTENCE_TEXT, ""), int(row["truth"]), int(row["answer"])
        found: Mismatch | None = next((each for each in self._mismatches(truth, answer) if each.kind == kind), None)
        if found is None:
            return replace(
                example, truth=self._in_words(self.spans[truth], text), answer=self._in_words(self.spans[answer], text)
            )
        true, given = (self._in_words([span] if span else [], text) for span in (found.truth, found.answer))
        around = {SENTENCE_TEXT.removeprefix(TEXT): self._around(found.truth or found.answer, text)} if text else {}
        return replace(example, truth=true, answer=given, texts=around)

    def _in_words(self, spans: list[TextSpan], text: str) -> str:
        """As in "New Port (place)". Without the text, a span goes by its offsets."""

        def words(span: TextSpan) -> str:
            own = " ".join(text.split()[span.start : span.end]) if self._by_token else text[span.start : span.end]
            return clip(own, 50) or f"{span.start}–{span.end}"

        return "; ".join(f"{words(span)} ({span.type})" for span in spans) or _NO_SPAN

    def _around(self, span: TextSpan | None, text: str) -> str:
        assert span
        units, joiner, room = (
            (text.split(), " ", _WORDS_AROUND) if self._by_token else (list(text), "", _CHARACTERS_AROUND)
        )
        start, end = max(0, span.start - room), span.end + room
        return "… " * (start > 0) + clip(joiner.join(units[start:end]), 160) + " …" * (end < len(units))


def _findings(sets: _Sets, subjects: Subjects) -> tuple[SpanFindings, list[AboutMistakes]]:
    totals = {
        standing: dict(zip(SPAN_MISTAKES, sets.mistakes(rows).sum(axis=0).tolist(), strict=True))
        for standing, rows in subjects.ranked.items()
    }
    own, types = totals[subjects.examined], subjects.examined.score.classes
    commonest = max(own, key=own.__getitem__)
    steps: list[AboutMistakes] = [CommonestSpanMistake(own[commonest], commonest, sum(own.values()))]
    if sum(each.real > 0 for each in types) > 1:
        # The type that has the most spans to gain by doing as well as the whole. The largest type may be the best.
        recall = subjects.examined.score.values["recall"] or 0
        number = max(range(len(types)), key=lambda at: recall * types[at].real - types[at].right)
        steps.append(WeakestType(types[number].real - types[number].right, number, types[number].real))
    return SpanFindings(totals), steps
