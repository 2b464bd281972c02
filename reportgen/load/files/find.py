"""From the paths that the user gave to the files to read, and what each path says about its system."""

import glob
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from reportgen.errors import InputError, path_listing, readable, refusal
from reportgen.language.messages import Phrase
from reportgen.load.roles.vocabulary import pattern_regex
from reportgen.load.table import Source
from reportgen.model.spelling import tidy
from reportgen.options.settings import InputOptions

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TEST_SET = "{test_set}"
JSON_LINES = (".jsonl", ".ndjson")
_TEXT = (".csv", ".tsv", ".tab", ".txt", ".trn", ".hyp", ".conll", ".iob", ".bio")
_READABLE = (*_TEXT, ".json", *JSON_LINES, *WORKBOOKS, ".parquet", ".eval")
_NEVER_RESULTS = re.compile(
    r"(readme|licen[cs]e|copying|notice|changelog|requirements|notes?)(\.txt)?|.*-lock\.json", re.I
)
_RERUN = re.compile(r"(?i)(?<![a-z])((?:seed|run|trial|repeat)[-_=]?)\d+")
_AFTER_A_NAME = re.compile(r"[-_][a-zA-Z]+[-_=]?\{repeat\}.*|\.[a-z]+$")
_OUR_MARK = re.compile(rb'\{\s*"format":\s*"reportgen-')


def extension(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def stem_of(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def find_sources(settings: InputOptions) -> tuple[list[Source], list[str]]:
    """The files to read, and those in the folders that are not results."""
    apart = {path.resolve() for path in (*reference_paths(settings), *settings.corrections)}
    sources: dict[Path, Source] = {}
    skipped: list[str] = []
    for path in (each for given in settings.inputs for each in expanded(given)):
        if not path.is_dir():
            names = _layout_names(settings.layout, path.parts[-len(Path(settings.layout).parts) :])
            if names is None:
                raise refusal("files.outside_layout", path=path, layout=settings.layout)
            sources.setdefault(path.resolve(), Source(path, names=names))
            continue
        for file in _files_below(path):
            trail = file.relative_to(path).parts
            names = _layout_names(settings.layout, trail)
            if file.resolve() in apart:
                continue
            is_wanted = settings.layout or _may_be_results(file, bool(settings.truth_file or settings.script_file))
            if names is not None and is_wanted and not (file.suffix == ".json" and _is_ours(file)):
                sources.setdefault(file.resolve(), Source(file, () if settings.layout else trail, names))
            else:
                skipped.append(readable(file))
    if len(sources) > 1:
        sources = {resolved: source for resolved, source in sources.items() if resolved not in apart}
    if not sources:
        raise _nothing_found(settings, skipped)
    return list(sources.values()), skipped


def _nothing_found(settings: InputOptions, skipped: Sequence[str]) -> InputError:
    inputs = path_listing(settings.inputs)
    holds = Phrase("files.holds", files=path_listing(skipped, 5)) if skipped else ""
    if settings.layout:
        return refusal("files.none_in_layout", inputs=inputs, layout=settings.layout, holds=holds)
    return refusal("files.none_found", inputs=inputs, holds=holds)


def distinguishing_names(paths: Sequence[tuple[Path, str]]) -> list[str]:
    """For each (file, sheet), the shortest part of its path that tells it from the others."""
    for keep_extension in (False, True):
        trails = []
        for path, sheet in paths:
            stem = path.name if keep_extension or path.is_dir() else stem_of(path)
            trails.append([*path.absolute().parts[1:-1], stem, *([sheet] if sheet and len(paths) > 1 else [])][::-1])
        depth = max(map(len, trails), default=0)
        for length in range(1, depth + 1):
            for start in range(depth - length + 1):
                names = [tidy(readable("/".join(trail[start : start + length][::-1]))) for trail in trails]
                if len({name.casefold() for name in names}) == len(paths) and all(names):
                    return names
    return [f"{path} {sheet}".rstrip() for path, sheet in paths]


def expanded(path: Path) -> list[Path]:
    # Windows' shells and reportgen.toml leave wildcards to the program.
    matches = (Path(each) for each in sorted(glob.glob(str(path))))  # noqa: PTH207
    found = [path] if path.exists() else [each for each in matches if not each.name.startswith("~$")]
    if not found:
        raise refusal("files.missing", path=path)
    return found


def _files_below(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise refusal("files.folder_unreadable", path=error.filename, reason=error.strerror)

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        files += (Path(parent, name) for name in names if not name.startswith((".", "~$")))  # lock files
    return sorted(files)


def _layout_names(layout: str, parts: Sequence[str]) -> dict[str, str] | None:
    if not layout:
        return {}
    pattern = pattern_regex(tidy(layout).replace("\\", "/").removeprefix("./"), "[^/]")
    found = pattern.fullmatch(tidy(readable("/".join(parts))))
    return found.groupdict() if found else None


def _may_be_results(file: Path, lists_expected: bool) -> bool:
    if _NEVER_RESULTS.fullmatch(file.name) or not file.is_file():
        return False
    if file.suffix in (".txt", ".tsv") and all(file.with_suffix(each).exists() for each in (".json", ".srt")):
        return False  # Whisper writes each recording in five formats, and its JSON is read
    if re.fullmatch(r"metrics\.(csv|xlsx)|review(-\d+)?\.xlsx", file.name) and _is_ours(file.with_name("results.json")):
        return False
    return extension(file) in _READABLE or (lists_expected and not extension(file))


def _is_ours(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as stream:
        return bool(_OUR_MARK.match(stream.read(60)))
    return False


def layout_of_repeats(sources: Sequence[Source], settings: InputOptions) -> str:
    """For files that lie as model/seed13/predictions.csv would. Empty for any others."""
    if settings.layout or len(settings.inputs) != 1 or not all(source.trail for source in sources):
        return ""
    trails = [source.trail for source in sources]
    numbered = [[_RERUN.sub(r"\1{repeat}", part, count=1) for part in trail] for trail in trails]
    if len({len(trail) for trail in trails}) != 1 or len(set(map(tuple, numbered))) == len(trails):
        return ""
    roles, layout = ["{model}", "{prompt}"], []
    for names in zip(*numbered, strict=True):
        endings = {"".join(_AFTER_A_NAME.findall(name)) for name in names}
        if len(set(names)) == 1:
            layout.append(names[0])
        elif roles and len(endings) == 1:
            layout.append(roles.pop(0) + endings.pop())
    return "/".join(layout) if len(layout) == len(trails[0]) and "{repeat}" in "".join(layout) else ""


def reference_paths(settings: InputOptions) -> list[Path]:
    """Every file that --truth-file and --script-file could mean."""
    given = filter(None, (settings.truth_file, settings.script_file))
    patterns = (glob.escape(str(path)).replace(TEST_SET, "*") for path in given)
    return [Path(each) for pattern in patterns for each in glob.glob(pattern)]  # noqa: PTH207
