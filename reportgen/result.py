"""What `evaluate` and `build` return."""

from dataclasses import dataclass, replace
from typing import Self

from reportgen.errors import clip
from reportgen.language.messages import Language
from reportgen.model.analysis import Analysis
from reportgen.options.settings import Settings
from reportgen.pipeline import Evaluation


@dataclass(frozen=True, repr=False, kw_only=True)
class Result(Analysis):
    """The analysis, which a notebook shows as its summary."""

    settings: Settings
    language: Language

    @classmethod
    def of(cls, evaluation: Evaluation) -> Self:
        return cls(**vars(evaluation.analysis), settings=evaluation.settings, language=evaluation.language)

    def __repr__(self) -> str:
        recommended = clip(self.chosen.system.label) if self.chosen else "none"
        count = len(self.systems)
        systems = f"{count} system{'' if count == 1 else 's'}"
        return f"<reportgen result: {systems} by {self.metric}; recommended: {recommended}>"

    def _repr_markdown_(self) -> str:
        from reportgen.compose.report import compose
        from reportgen.export.markdown import write_markdown

        return write_markdown(compose(self, replace(self.settings, sections=("summary",), formats=()), self.language))
