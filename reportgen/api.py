"""The Python interface. The stages are imported on use, so that `import reportgen` and `--help` stay quick."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from reportgen.errors import system_faults_explained

if TYPE_CHECKING:
    from reportgen.result import Result


def evaluate(source: Any = None, /, **options: Any) -> Result:
    """Analyse a path, several paths or a DataFrame. Options are named as the flags are. Writes nothing."""
    from reportgen import pipeline
    from reportgen.result import Result

    with system_faults_explained():
        return Result.of(pipeline.evaluate(*pipeline.prepare(source, options)))


def build(source: Any = None, /, **options: Any) -> Result:
    """Like `evaluate`, and write the report. A failed gate is listed in the result's `failed_gates`."""
    from reportgen import pipeline
    from reportgen.result import Result

    with system_faults_explained():
        evaluation = pipeline.evaluate(*pipeline.prepare(source, options))
        pipeline.publish(evaluation)
    return Result.of(evaluation)
