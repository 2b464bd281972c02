"""A row is a sentence, whose truth and answer are sets of spans. A span is right if all of it is."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from reportgen.analyze.kind import ItemTable, Kind, Mistakes, Rows, Subjects
from reportgen.analyze.system_rows import SystemRows
from reportgen.errors import clip
from reportgen.kinds.multilabel.label_sets import without_made_up_names
from reportgen.kinds.spans.spans import SPAN_MISTAKES, TextSpan, mismatches, spans_named
from reportgen.language.messages import Phrase
from reportgen.model.answer import NoBetter, Objection
from reportgen.model.categorical import Array
from reportgen.model.findings import Example, Step
from reportgen.model.metrics import Metric
from reportgen.model.ranking import Standing
from reportgen.model.runs import SENTENCE_TEXT, TEXT, Run
from reportgen.model.score import Score
from reportgen.model.spelling import label_key
from reportgen.model.values import Label
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.classes import counts_by_class, several_classes_each
from reportgen.stats.metrics import F1, MACRO_F1, PRECISION, RECALL
from reportgen.stats.sums import Statistics, Sums

_WORDS_AROUND, _CHARACTERS_AROUND, _NO_SPAN = 5, 30, "–"
_STEPS = {
    "missed_span": "step.missed_span",
    "invented": "step.invented",
    "boundary": "step.boundary",
    "wrong_type": "step.wrong_type",
}
MistakeCounts = dict[str, int]


class Spans(Kind):
    """The classes of a score are the spans' types."""

    pages = "reportgen.kinds.spans.pages:SpanPages"
    usual_metric = F1
    rates = (RECALL,)
    watched = (RECALL, PRECISION)
    shown_before = (RECALL, PRECISION)
    alike = ("truth", "answer")

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        super().__init__(run, settings)
        named = [spans_named(name) for name in run.classes]
        spelling = {label_key(span.type): span.type for spans in reversed(named) for span in spans}
        # The run's sets of spans, by their numbers. The last is that of an unanswered sentence, which has none.
        self._sets = [[span._replace(type=spelling[label_key(span.type)]) for span in each] for each in (*named, [])]
        self._sizes, self._by_token = np.array([len(each) for each in self._sets]), run.scoring.unit == "word"
        self._mismatches = cache(lambda truth, answer: mismatches(self._sets[truth], self._sets[answer]))
        self.classes = tuple(spelling[key] for key in sorted(spelling))

        numbers: dict[TextSpan, int] = {}
        columns = [numbers.setdefault(span, len(numbers)) for spans in self._sets for span in spans]
        starts, of_span = np.append(0, self._sizes.cumsum()), [self.classes.index(span.type) for span in numbers]
        self._members = csr_array((np.ones(len(columns)), columns, starts), (len(self._sets), len(numbers)))
        shape = len(numbers), len(self.classes)
        self._types = csr_array((np.ones(len(numbers)), of_span, range(len(numbers) + 1)), shape)
        if not settings.item_text:
            true_types = {span.type for number in np.unique(run.rows["truth"]) for span in self._sets[number]}
            self.classes = without_made_up_names(self.classes, (each in true_types for each in self.classes))

    def statistics(self, rows: Rows) -> Statistics:
        answer = rows["answer"].to_numpy()
        real, given = self._members[rows["truth"].to_numpy()], self._members[answer]
        found = several_classes_each(
            self.classes, *(each @ self._types for each in (real, given, real.multiply(given)))
        )
        return replace(found, hold_several=True).including(unanswered=answer == len(self.run.classes))

    def metrics(self, rows: Rows) -> list[Metric]:
        return [PRECISION, RECALL, F1, MACRO_F1]

    def counts(self, sums: Sums) -> Score:
        score = counts_by_class(sums)
        real, predicted, right = (int(each.sum()) for each in sums.class_totals)
        return replace(score, values={**score.values, "tp": right, "fp": predicted - right, "fn": real - right})

    def in_denominator(self, rate: Metric, rows: Rows) -> Array:
        return np.asarray(self._sizes[rows["truth"].to_numpy()] > 0)

    def objection(self, score: Score) -> Objection | None:
        has_spans = score.count("fp") or score.count("fn")
        return NoBetter("silence", F1, 0, 0) if has_spans and not score.count("tp") else None

    def mistakes_in(self, rows: Rows) -> Array:
        return np.asarray(self._each_mistake(rows).sum(axis=1))

    def mistakes(self, rows: Rows) -> Mistakes:
        real, given = (self._sizes[rows[side].to_numpy()] for side in ("truth", "answer"))
        counts = zip(SPAN_MISTAKES, self._each_mistake(rows).T, strict=True)
        return {name: (found, given if name == "invented" else real) for name, found in counts}

    def describe(self, own: SystemRows) -> ItemTable:
        rows = own.rows
        texts = rows[SENTENCE_TEXT] if SENTENCE_TEXT in rows else [""] * len(rows)
        due, given = (
            [self._in_words(self._sets[number], text) for number, text in zip(rows[side], texts, strict=True)]
            for side in ("truth", "answer")
        )
        kinds = [" ".join(np.array(SPAN_MISTAKES)[counts > 0]) for counts in self._each_mistake(rows)]
        listed = {"due": due, "given": given, "kinds": kinds}
        if own.system.recorded:  # it has no text, and so would spell the truth otherwise
            del listed["due"]
        return ItemTable(due, given, listed)

    def narrowed(self, example: Example, row: pd.Series, mistake: str) -> Example:
        every = self._mismatches(int(row["truth"]), int(row["answer"]))
        found, text = next((each for each in every if each.kind == mistake), None), row.get(SENTENCE_TEXT, "")
        if found is None:
            return example
        true, given = (self._in_words([span] if span else [], text) for span in (found.truth, found.answer))
        example = replace(example, truth=true or "–", answer=given or "–", texts={})
        return self._in_context(example, found.truth or found.answer, text) if text else example

    def steps(self, score: Score, rows: Rows) -> Iterator[Step]:
        counts, types = self._totals(rows), score.classes
        commonest = max(counts, key=counts.__getitem__)
        yield Step(Phrase(_STEPS[commonest], n=counts[commonest]), counts[commonest])
        if sum(each.real > 0 for each in types) > 1:
            # The type that has the most spans to gain by doing as well as the whole. The largest type may be the best.
            number = max(range(len(types)), key=lambda at: (score.of(RECALL) or 0) * types[at].real - types[at].right)
            missed = types[number].real - types[number].right
            yield Step(Phrase("step.weakest_type", label=Label(number), n=missed, real=types[number].real), missed)

    def findings(self, subjects: Subjects) -> dict[Standing, MistakeCounts]:
        return {standing: self._totals(rows) for standing, rows in subjects.ranked.items()}

    def _totals(self, rows: Rows) -> MistakeCounts:
        return dict(zip(SPAN_MISTAKES, self._each_mistake(rows).sum(axis=0).tolist(), strict=True))

    def _each_mistake(self, rows: Rows) -> Array:
        """For each row, its number of each kind of mistake."""
        side = len(self._sets)
        keys = rows["truth"].to_numpy(np.int64) * side + rows["answer"].to_numpy()
        pairs, of_row = np.unique(keys, return_inverse=True)
        found = (Counter(each.kind for each in self._mismatches(*divmod(pair, side))) for pair in pairs.tolist())
        return np.array([[each[kind] for kind in SPAN_MISTAKES] for each in found], int).reshape(-1, 4)[of_row]

    def _in_words(self, spans: list[TextSpan], text: str) -> str:
        """As in "New Port (place)". Without the text, a span goes by its offsets."""

        def words(span: TextSpan) -> str:
            own = " ".join(text.split()[span.start : span.end]) if self._by_token else text[span.start : span.end]
            return clip(own, 50) or f"{span.start}–{span.end}"

        return "; ".join(f"{words(span)} ({span.type})" for span in spans) or _NO_SPAN

    def _in_context(self, example: Example, span: TextSpan | None, text: str) -> Example:
        """The example with the span in brackets, among the words around it."""
        assert span
        units, joiner, room = (
            (text.split(), " ", _WORDS_AROUND) if self._by_token else (list(text), "", _CHARACTERS_AROUND)
        )
        start, end = max(0, span.start - room), span.end + room
        meant = clip(joiner.join(units[span.start : span.end]), 60)
        around = joiner.join([*units[start : span.start], f"[{meant}]", *units[span.end : end]])
        shown = "… " * (start > 0) + clip(around, 200) + " …" * (end < len(units))
        return replace(example, texts={SENTENCE_TEXT.removeprefix(TEXT): shown}, word=meant)
