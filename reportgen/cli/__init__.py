"""The command line."""

from reportgen.cli.process import main, run

__all__ = ["main", "run"]
