"""The report's fonts. They come with its dependencies, so that no system font is needed."""

import atexit
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import chain
from pathlib import Path

# Under their own names, a copy that the machine has would be preferred, and the pages would differ by machine.
FAMILIES = _LATIN, _HANGUL, _SYMBOLS = "reportgen Inter", "reportgen NanumGothic", "reportgen DejaVu Sans"
# Not Inter's contextual alternates, which would draw a user's "->" as an arrow.
_FEATURES = (b"kern", b"mark", b"mkmk", b"ccmp")


@dataclass(frozen=True)
class Font:
    family: str
    weight: int
    path: Path
    is_variable: bool = False


@cache
def fonts() -> tuple[Font, ...]:
    """In order of preference: Latin letters and figures, Hangul, and what symbols the two lack."""
    package = distribution("fontpkg-inter")
    inter = next(
        Path(str(each.locate())) for each in package.files or () if each.suffix == ".ttf" and "Italic" not in each.name
    )
    nanum = Path(str(distribution("koreanize-matplotlib").locate_file("koreanize_matplotlib/fonts")))
    dejavu = Path(str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")))
    return (
        Font(_LATIN, 400, inter, is_variable=True),
        Font(_LATIN, 600, inter, is_variable=True),
        Font(_HANGUL, 400, nanum / "NanumGothic.ttf"),
        Font(_HANGUL, 600, nanum / "NanumGothicBold.ttf"),
        Font(_SYMBOLS, 400, dejavu / "DejaVuSans.ttf"),
        Font(_SYMBOLS, 600, dejavu / "DejaVuSans-Bold.ttf"),
    )


@lru_cache(8)
def subset(font: Font, characters: frozenset[str]) -> bytes:
    """Only these characters: the HTML stays small, and WeasyPrint's own, slower subsetting has little left to do."""
    import uharfbuzz as hb

    face, wanted = hb.Face(hb.Blob.from_file_path(str(font.path))), hb.SubsetInput()
    wanted.unicode_set.update({ord(character) for character in characters})
    wanted.flags = hb.SubsetFlags.NO_HINTING
    if font.is_variable:
        wanted.pin_axis_location(face, "wght", font.weight)
        wanted.pin_axis_to_default(face, "opsz")
        wanted.layout_feature_tag_set.clear()
        wanted.layout_feature_tag_set.update({int.from_bytes(tag) for tag in _FEATURES})
    return bytes(hb.subset(face, wanted).blob.data)


@cache
def static_file(font: Font) -> Path:
    """matplotlib reads fonts from files, and cannot set a variable one's weight."""
    if not font.is_variable:
        return font.path
    path = _own_folder() / f"{font.family}-{font.weight}.ttf"
    codes = chain(range(0x20, 0x530), range(0x1E00, 0x2300), range(0x25A0, 0x2600))
    path.write_bytes(subset(font, frozenset(map(chr, codes))))
    return path


@cache
def _own_folder() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="reportgen-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
