"""What `evaluate` and `build` return."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from reportgen import pipeline
from reportgen.arrays import sorted_labels
from reportgen.errors import InputError, clip, listing, refusal, system_faults_explained
from reportgen.language.messages import Language, messages_in
from reportgen.load.table import cell_text
from reportgen.model.analysis import Analysis
from reportgen.model.document import Document
from reportgen.model.runs import matching
from reportgen.model.spelling import natural_order
from reportgen.options.settings import Settings
from reportgen.options.spelling import as_call, in_pythons_terms
from reportgen.sources import understood

_UNANSWERED = "(unanswered)"


@dataclass(frozen=True, repr=False, kw_only=True)
class Result(Analysis):
    """The analysis, which a notebook shows as page 1."""

    settings: Settings
    language: Language
    labels: Sequence[Any] = ()  # of y_true, as they were given

    @property
    def recommended(self) -> str | None:
        """The system to use, as `model` or `model/prompt`. None where none is recommended."""
        return self.chosen.system.label if self.chosen else None

    def matrix(self, system: str | None = None) -> pd.DataFrame:
        """The confusion matrix of a system, by default the recommended or the first. Rows are the truth."""
        with _refusals_respelled():
            if not (score := self.parts[0].analysis.first.score).cells or not score.classes:
                raise refusal("arrays.no_matrix")
            label = self.leading.system.label if system is None else self._one_named(str(system))
        counts: Counter[tuple[str, str]] = Counter()
        for part in self.parts:
            names = (*part.analysis.classes, _UNANSWERED)
            for score in [each.own_score for each in part.analysis.systems if each.system.label == label][:1]:
                counts.update({(names[truth], names[answer]): count for truth, answer, count in score.cells})
        given = {cell_text(each): each for each in self.labels}
        classes = sorted({name for part in self.parts for name in part.analysis.classes}, key=natural_order)
        if given.keys() == set(classes):
            classes = list(given)
        answers = [*classes, _UNANSWERED] if any(answer == _UNANSWERED for _, answer in counts) else classes
        return pd.DataFrame(
            [[counts[truth, answer] for answer in answers] for truth in classes],
            pd.Index([given.get(name, name) for name in classes], name="truth"),
            pd.Index([given.get(name, name) for name in answers], name="answer"),
        )

    def _one_named(self, name: str) -> str:
        every = [each.system for part in self.parts for each in part.analysis.systems]
        labels = list(dict.fromkeys(each.label for each in matching(every, name, "matrix()")))
        if name not in labels and len(labels) > 1:
            raise refusal("arrays.several_systems", name=name, systems=listing(labels))
        return name if name in labels else labels[0]

    def __repr__(self) -> str:
        recommended = clip(self.chosen.system.label) if self.chosen else "none"
        count = len(self.systems)
        systems = f"{count} system{'' if count == 1 else 's'}"
        return f"<reportgen result: {systems} by {self.metric.name}; recommended: {recommended}>"

    def _repr_html_(self) -> str:
        from reportgen.export.markup import HtmlWriter

        # A team's own templates are of whole pages, whose styles would spread over the notebook.
        return HtmlWriter(self._page_one(), replace(self.settings, templates=None), "web").fragment()

    def _repr_markdown_(self) -> str:
        from reportgen.export.markdown import write_markdown

        return write_markdown(self._page_one())

    def _page_one(self) -> Document:
        from reportgen.compose.report import compose

        return compose(self, replace(self.settings, sections=("summary",), formats=()), self.language)


def result_of(source: Any, arguments: Mapping[str, Any], publishes: bool) -> Result:
    with _refusals_respelled(), system_faults_explained():
        source, options = understood(source, arguments)
        evaluation = pipeline.evaluate(*pipeline.prepare(source, options), call=as_call)
        if publishes:
            pipeline.publish(evaluation, history_was_typed=options.get("history") is not None)
    from_arrays = arguments["y_pred"] is not None or arguments["y_score"] is not None
    analysis = evaluation.analysis
    warnings = tuple(in_pythons_terms(note.phrase, evaluation.language) for note in analysis.notes if note.warning)
    return Result(
        **vars(replace(analysis, warnings=warnings)),
        settings=evaluation.settings,
        language=evaluation.language,
        labels=sorted_labels(source["truth"]) if from_arrays else (),
    )


@contextmanager
def _refusals_respelled() -> Iterator[None]:
    """A refusal names arguments, where the command's names flags."""
    try:
        yield
    except InputError as error:
        if error.phrase:
            error.args = (in_pythons_terms(error.phrase, Language("en", messages_in("refusals-en"))),)
        raise
