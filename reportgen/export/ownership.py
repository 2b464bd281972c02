"""Which files in the output folder reportgen wrote. Only those may be replaced."""

import contextlib
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from reportgen.errors import path_listing, refusal

LEDGER, REVIEW = ".reportgen-written.json", "review.xlsx"
_PATTERNS = (
    "report.pdf",
    "report.html",
    "slides.pdf",
    "slides.pptx",
    "summary.md",
    "items.html",
    "results.json",
    "metrics.csv",
    "metrics.xlsx",
    "review.xlsx",
    "review-[0-9]*.xlsx",
    "charts/*.png",
    "charts/*.svg",
)


@dataclass(frozen=True)
class Folder:
    path: Path
    found: Mapping[str, str]  # the checksum of each file that has one of our names
    written: Mapping[str, bool]  # by the checksum of each file that we wrote, whether it may hold item text

    @classmethod
    def at(cls, path: Path) -> Self:
        files = (each for pattern in _PATTERNS for each in sorted(path.glob(pattern)) if each.is_file())
        found = {each.relative_to(path).as_posix(): _checksum(each.read_bytes()) for each in files}
        written = _json_in(path / LEDGER)
        results = {} if written else _json_in(path / "results.json")
        if (results.get("format"), results.get("format_version")) == ("reportgen-results", 1):
            # Such a report has no ledger. Its workbook for review may have been filled in.
            written = {checksum: True for name, checksum in found.items() if not name.startswith("review")}
        return cls(path, found, written)

    def holds_work_in(self, name: str) -> bool:
        """Whether a file of this name is the user's own, or has been changed since we wrote it."""
        return name in self.found and self.found[name] not in self.written

    def with_ledger(self, files: Mapping[str, bytes], item_text: bool) -> dict[str, bytes]:
        """The files to write, or a refusal. The ledger goes first and lists old and new, in case of a kill."""
        if foreign := [name for name in files if self.holds_work_in(name)]:
            raise refusal("output.not_ours", files=self._paths(foreign))
        staying = {name: checksum for name, checksum in self.found.items() if name not in files}
        telling = [name for name, checksum in staying.items() if self.written.get(checksum, "/" not in name)]
        if telling and not item_text:
            raise refusal("output.earlier_text", files=self._paths(telling))
        ledger = {checksum: self.written[checksum] for checksum in self.found.values() if checksum in self.written}
        ledger |= {_checksum(data): item_text for data in files.values()}
        return {LEDGER: json.dumps(ledger, indent=0, sort_keys=True).encode(), **files}

    def _paths(self, names: list[str]) -> str:
        """Each file once, and the charts as their folder."""
        return path_listing([str(self.path / name) for name in dict.fromkeys(name.partition("/")[0] for name in names)])


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _json_in(path: Path) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, RecursionError):
        if isinstance(document := json.loads(path.read_bytes()), dict):
            return document
    return {}
