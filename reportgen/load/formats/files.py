"""One file's bytes into tables, by the reader for its format."""

import gzip
import hashlib
import io
import re
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from charset_normalizer import from_bytes

from reportgen.errors import InputError, Proposal, over_limit, readable, refusal
from reportgen.language.messages import Phrase
from reportgen.load.files.find import JSON_LINES, WORKBOOKS, extension
from reportgen.load.formats import json_records
from reportgen.load.formats.conll import is_conll, read_conll
from reportgen.load.formats.delimited import LARGE_BYTES, read_delimited, sniff
from reportgen.load.formats.flatten import frame_of_records
from reportgen.load.formats.grid import header_index
from reportgen.load.formats.json_text import is_json_lines, json_line_batches, parse_json
from reportgen.load.formats.quick import read_flat_lines
from reportgen.load.formats.typed import read_parquet, read_workbook
from reportgen.load.formats.utterances import read_utterances
from reportgen.load.roles.vocabulary import Vocabulary
from reportgen.load.rows.sentences import by_sentence
from reportgen.load.table import Empty, Table
from reportgen.load.tools import inspect_log, promptfoo, speech
from reportgen.load.tools.recognise import read_tool_document, read_tool_lines
from reportgen.model.notes import Note, SourceFile
from reportgen.options.settings import InputOptions, Limits

# In order of trust: bytes that are valid in an earlier one are hardly ever meant as a later one.
_ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
# Any bytes are valid in cp1252, so it would turn one stray byte in UTF-8 into a file of nonsense.
_OF_JSON = _ENCODINGS[:-1]


def read_file(path: Path, settings: InputOptions, vocabulary: Vocabulary) -> tuple[list[Table], SourceFile]:
    data = _contents(path, settings.limits)
    with ThreadPoolExecutor(1) as beside:
        digest = beside.submit(hashlib.sha256, data)
        tables = _tables(data, path, settings, vocabulary)
        if settings.task == "spans":
            tables = [by_sentence(table, settings, vocabulary) for table in tables]
        return tables, SourceFile(readable(path), digest.result().hexdigest())


def _tables(data: bytes, path: Path, settings: InputOptions, vocabulary: Vocabulary) -> list[Table]:
    name, kind, limits = readable(path), extension(path), settings.limits
    data = _unpacked(data, name, limits)
    if kind in WORKBOOKS:
        sheets = () if path in (settings.truth_file, settings.script_file) else settings.sheet
        return read_workbook(data, name, vocabulary, sheets)
    if kind == ".parquet":
        return [read_parquet(data, name, limits)]
    if kind == ".eval":
        return [inspect_log.read_archive(data, name, limits)]
    if not settings.encoding and not settings.prediction and speech.is_whisper_cpp(data):
        # It can cut a character between two tokens, so the bytes are whole only once they are joined.
        document = parse_json(data.decode("utf-8-sig", "surrogateescape"), name, limits)
        if log := read_tool_document(document, path, settings, vocabulary):
            return [log]
    is_json = kind == ".json" or kind in JSON_LINES
    data, encoding = _as_utf8(data, name, settings.encoding, _OF_JSON if is_json else _ENCODINGS)
    tables = _read_text(data, path, settings, vocabulary)
    if encoding != "utf_8":
        note = Note("read.encoding", {"file": name, "encoding": encoding})
        tables = [replace(table, notes=(note, *table.notes)) for table in tables]
    return tables


def _read_text(data: bytes, path: Path, settings: InputOptions, vocabulary: Vocabulary) -> list[Table]:
    name, kind = readable(path), extension(path)
    if not data or data.isspace():
        is_log = kind == ".txt" or re.search(r"(?i)(?<![a-z])(logs?|errors?|stderr)(?![a-z])", path.name)
        empty = Phrase("files.empty", file=name)
        raise Empty(empty) if is_log else InputError(empty)
    if b"\0" in data:
        raise refusal("files.not_text", file=name)
    if kind == ".json" or kind in JSON_LINES or re.match(rb'\s*\[?\s*\{\s*"', data):
        return _read_json(data if b"\n" in data else data.replace(b"\r", b"\n"), path, settings, vocabulary)
    if kind != ".csv" and is_conll(data):
        if settings.task == "spans":
            return [read_conll(data.decode(), name, bool(settings.truth_file), bool(vocabulary.positions))]
        if not vocabulary.positions and re.search(rb"\S[ \t]+\S", data[:1000]):
            as_spans = Proposal({"task": "spans"}, (Phrase("proposal.spans"),))
            raise refusal("spans.conll", file=name).unclear(name, [as_spans])
    if settings.task == "transcripts" and kind != ".csv":
        _, head = sniff(data, vocabulary)
        if kind == ".trn" or not head or vocabulary.recognised(head[header_index(head, vocabulary)]) < 2:
            return [read_utterances(data.decode(), name)]
    table = read_delimited(data, name, vocabulary)
    if not settings.prediction and not settings.correct:
        promptfoo.refuse_csv(table)
    return [table]


def _read_json(data: bytes, path: Path, settings: InputOptions, vocabulary: Vocabulary) -> list[Table]:
    name = readable(path)
    if is_json_lines(data) or (extension(path) in JSON_LINES and not re.match(rb"\s*(\[|\{\s*\n)", data)):
        batches = partial(json_line_batches, data, name, settings.limits)
        log = read_tool_lines((value for _, values in batches() for value in values), path, settings, vocabulary)
        if log:
            return [log]
        frame = read_flat_lines(data, next(batches())[1], vocabulary) if len(data) > LARGE_BYTES else None
        return [Table(name, frame_of_records(batches(), vocabulary) if frame is None else frame, "line")]
    document = parse_json(data.decode(), name, settings.limits)
    log = read_tool_document(document, path, settings, vocabulary)
    return [log] if log else json_records.read_json(document, name, vocabulary, settings.table)


def _contents(path: Path, limits: Limits) -> bytes:
    try:
        size = path.stat().st_size
        if size > limits.file_mb * 1e6:
            raise over_limit(Phrase("limit.file_size", file=path, size=round(size / 1e6)), "file_mb", limits.file_mb)
        return path.read_bytes()
    except OSError as error:
        raise refusal("files.unreadable", path=path, reason=error.strerror) from None


def _unpacked(data: bytes, name: str, limits: Limits) -> bytes:
    most, size = limits.unpacked_mb * 1_000_000, 0
    try:
        if data.startswith(b"PK\x03\x04"):
            size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        elif data.startswith(b"\x1f\x8b"):
            # Measured in pieces first, so that a file past the limit is never held in memory.
            stream = gzip.GzipFile(fileobj=io.BytesIO(data))
            while size <= most and (piece := stream.read(1 << 22)):
                size += len(piece)
            data = gzip.decompress(data) if size <= most else b""
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise refusal("files.damaged", file=name, reason=str(error)) from None
    if size > most:
        excess = Phrase("limit.unpacked_more", file=name, size=limits.unpacked_mb)
        raise over_limit(excess, "unpacked_mb", limits.unpacked_mb)
    return data


def _as_utf8(data: bytes, name: str, encoding: str, usual: list[str]) -> tuple[bytes, str]:
    if not encoding and data.isascii():
        return data, "utf_8"
    if not encoding:
        matches = from_bytes(data, cp_isolation=usual, threshold=10, preemptive_behaviour=False)
        possible = {each for match in matches for each in match.could_be_from_charset}
        encoding = next((each for each in usual if each in possible), "utf_8")
    try:
        # Files that were pasted together have a byte-order mark each.
        return data.decode(encoding).removeprefix("\ufeff").replace("\n\ufeff", "\n").encode(), encoding
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        raise refusal("files.other_encoding", file=name, line=str(line), encoding=encoding) from None
