"""Transcripts against what was said. A row is an utterance with its edits."""

from functools import partial

import numpy as np

from reportgen.analyze.kinds.parts import Blanks, Counting, DoingNoWork, Items, Kind, Rows, Subjects, every_row
from reportgen.analyze.stats.sums import Statistics, Sums
from reportgen.analyze.system_rows import SystemRows, has_text
from reportgen.model.categorical import Array, codes
from reportgen.model.item_list import BEFORE_HEARD, BETWEEN_WORDS
from reportgen.model.kinds.transcripts import TranscriptFindings
from reportgen.model.metrics import EDITS
from reportgen.model.runs import Run
from reportgen.model.score import Score
from reportgen.options.settings import AnalysisOptions


def transcripts_kind(run: Run, settings: AnalysisOptions) -> Kind:
    error_rate = run.scoring.error_rate
    counting = Counting(
        tally=partial(Sums.of, statistics=_statistics),
        formulas=lambda rows: {error_rate: lambda sums: sums.ratio(sums.mistakes, sums.length)},
        counts=_counts,
        usual_metric=error_rate,
        rates={error_rate: every_row},
    )
    items = Items(
        mistakes_in=_edits,
        mistakes=lambda rows: {"wrong": (_edits(rows), rows["length"].to_numpy())},
        truths=lambda own, rows: {"said": _lines(run, "said", own, rows["item"].to_numpy())},
        answers=partial(_lines, run, "heard"),
        listed=partial(_listed, run),
        words=partial(_words, run),
        can_doubt_truth=False,
    )
    no_work = DoingNoWork(lambda rows: {"silence": _unheard(rows)})
    return Kind(run, (), counting, Blanks(_unheard), no_work, items, _findings)


def _edits(rows: Rows) -> Array:
    return np.asarray(rows["substitutions"] + rows["deletions"] + rows["insertions"])


def _statistics(rows: Rows) -> Statistics:
    return Statistics({"mistakes": _edits(rows), "length": rows["length"].to_numpy()})


def _counts(sums: Sums) -> Score:
    edits = {name: int(sums.rows[name].sum()) for name in EDITS}
    return Score({**edits, "n": len(sums.rows), "reference_length": int(sums.length[0])}, {}, sums.units.groups)


def _unheard(rows: Rows) -> Rows:
    """The same utterances with an empty transcript."""
    return rows.assign(substitutions=0, insertions=0, deletions=rows["length"])


def _words(run: Run, own: SystemRows) -> Rows | None:
    if run.said_words is None or not has_text(own.system, run):
        return None
    words = run.said_words(own.system)
    words = words[np.isin(words["item"], own.items)]
    return words.assign(mistakes=(codes(words["word"]) != codes(words["heard"])).astype(int), chances=1)


def _lines(run: Run, side: str, own: SystemRows, items: Array) -> list[str]:
    """What was `said` or `heard` in these utterances, with the words that differ in brackets."""
    if run.aligned is None or not has_text(own.system, run):
        return [""] * len(items)
    joiner = "" if run.scoring.unit == "char" else " "
    has = set(own.items.tolist())
    lines = []
    for item in items:
        aligned = run.aligned(own.system, run.ids[item]) if item in has else ()
        words = [(getattr(word, side), word.outcome == "passed") for word in aligned]
        lines.append(joiner.join(text if is_same else f"[{text}]" for text, is_same in words if text))
    return lines


def _listed(run: Run, own: SystemRows) -> dict[str, list[str]]:
    edits = _edits(own.rows).tolist()
    columns = {"edits": list(map(str, edits)), "length": list(map(str, own.rows["length"].tolist()))}
    if run.aligned is None or not has_text(own.system, run):
        return columns
    said, lines = [], []
    for utterance, count in zip(run.ids[own.items], edits, strict=True):
        aligned = [word for word in run.aligned(own.system, utterance) if word.said or word.heard]
        said.append(BETWEEN_WORDS.join(word.said for word in aligned if word.said))
        words = (each.said if each.said == each.heard else f"{each.said}{BEFORE_HEARD}{each.heard}" for each in aligned)
        lines.append(BETWEEN_WORDS.join(words) if count else "")
    return columns | {"said": said, "line": lines}


def _findings(subjects: Subjects) -> tuple[TranscriptFindings, tuple[()]]:
    totals = {name: sum(each.score.count(name) for each in subjects.ranked) for name in EDITS}
    commonest = [name for name, total in totals.items() if total == max(totals.values())]
    with_a_mistake = {standing: int(np.count_nonzero(_edits(rows))) for standing, rows in subjects.ranked.items()}
    return TranscriptFindings(commonest[0] if len(commonest) == 1 else "", with_a_mistake), ()
