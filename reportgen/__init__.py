"""Evaluation results in, a report that explains itself out. docs/python.md names the public surface."""

from reportgen.api import build, evaluate
from reportgen.errors import InputError
from reportgen.version import VERSION as __version__

__all__ = ["InputError", "__version__", "build", "evaluate"]
