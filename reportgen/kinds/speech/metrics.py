"""Transcripts against what was said. A row is an utterance with its edits."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from reportgen.analyze.kind import ItemTable, Kind, Mistakes, Rows, Subjects
from reportgen.analyze.system_rows import SystemRows, has_text
from reportgen.language.messages import Phrase
from reportgen.model.categorical import Array, codes
from reportgen.model.findings import NoWork, Pattern, Step
from reportgen.model.item_list import BEFORE_HEARD, BETWEEN_WORDS
from reportgen.model.metrics import UNBOUNDED, Metric
from reportgen.model.ranking import Standing
from reportgen.model.runs import EDITS, Run
from reportgen.model.score import Score
from reportgen.model.scoring import Scoring
from reportgen.options.settings import AnalysisOptions
from reportgen.stats.sums import Statistics, Sums

_LOOP_WORDS = 8

WER = Metric(
    "wer",
    lambda sums: sums.ratio(sums.mistakes, sums.length),
    always_bounded=True,
    lower_is_better=True,
    range=UNBOUNDED,
    display="fine_percent",
    evidence="slices.evidence_error_rate",
)
CER = replace(WER, name="cer")


def error_rate(scoring: Scoring) -> Metric:
    return CER if scoring.unit == "char" else WER


class Transcripts(Kind):
    pages = "reportgen.kinds.speech.pages:TranscriptPages"
    truth_column = "said"
    compares_items = True

    def __init__(self, run: Run, settings: AnalysisOptions) -> None:
        super().__init__(run, settings)
        self.usual_metric = error_rate(run.scoring)
        self.rates = (self.usual_metric,)

    def statistics(self, rows: Rows) -> Statistics:
        return Statistics({"mistakes": self.mistakes_in(rows), "length": rows["length"].to_numpy()})

    def metrics(self, rows: Rows) -> list[Metric]:
        return [self.usual_metric]

    def counts(self, sums: Sums) -> Score:
        edits = {name: int(sums.rows[name].sum()) for name in EDITS}
        return Score({**edits, "n": len(sums.rows), "reference_length": int(sums.length[0])}, {}, sums.units.groups)

    def unanswered(self, rows: Rows) -> Rows:
        return rows.assign(substitutions=0, insertions=0, deletions=rows["length"])

    def no_work(self, rows: Rows) -> Mapping[NoWork, Rows]:
        return {"silence": self.unanswered(rows)}

    def mistakes_in(self, rows: Rows) -> Array:
        return np.asarray(rows["substitutions"] + rows["deletions"] + rows["insertions"])

    def mistakes(self, rows: Rows) -> Mistakes:
        return {"wrong": (self.mistakes_in(rows), rows["length"].to_numpy())}

    def describe(self, own: SystemRows) -> ItemTable:
        """In the truth and the answer, the words that differ are in brackets."""
        run, edits = self.run, self.mistakes_in(own.rows).tolist()
        listed = {"edits": list(map(str, edits)), "length": list(map(str, own.rows["length"].tolist()))}
        if run.aligned is None or not has_text(own.system, run):
            return ItemTable([""] * len(edits), [""] * len(edits), listed)
        truths, answers, said, lines = [], [], [], []
        for utterance, count in zip(run.ids[own.rows["item"].to_numpy()], edits, strict=True):
            pairs = [(each.said, each.heard or "") for each in run.aligned(own.system, utterance)]
            truths.append(self._bracketed(pairs))
            answers.append(self._bracketed([pair[::-1] for pair in pairs]))
            said.append(BETWEEN_WORDS.join(word for word, _ in pairs if word))
            words = (word if word == heard else word + BEFORE_HEARD + heard for word, heard in pairs if word or heard)
            lines.append(BETWEEN_WORDS.join(words) if count else "")
        return ItemTable(truths, answers, listed | {"said": said, "line": lines})

    def _bracketed(self, pairs: Iterable[tuple[str, str]]) -> str:
        joiner = "" if self.run.scoring.unit == "char" else " "
        return joiner.join(word if word == other else f"[{word}]" for word, other in pairs if word)

    def words(self, own: SystemRows) -> Rows | None:
        if self.run.said_words is None or not has_text(own.system, self.run):
            return None
        words = self.run.said_words(own.system)
        words = words[np.isin(words["item"], own.items)]
        return words.assign(mistakes=(codes(words["word"]) != codes(words["heard"])).astype(int), chances=1)

    def patterns(self, own: SystemRows) -> Iterator[Pattern]:
        """The transcripts that run on to twice the length of what was said."""
        loops = own.rows[(own.rows["insertions"] >= own.rows["length"]) & (own.rows["insertions"] >= _LOOP_WORDS)]
        if loops.empty:
            return
        added = int(loops["insertions"].sum())
        text = Phrase("spots.loops", n=len(loops), mistakes=added)
        step = Step(Phrase("step.loops", loops=len(loops), n=added), added)
        yield Pattern(Phrase("spots.title_loops", n=len(loops)), (text,), step)

    def findings(self, subjects: Subjects) -> dict[Standing, int]:
        """How many of each system's utterances have a mistake."""
        return {each: int(np.count_nonzero(self.mistakes_in(rows))) for each, rows in subjects.ranked.items()}
