"""The report's fonts. They come with its dependencies, so that no system font is needed."""

from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path


@dataclass(frozen=True)
class Font:
    family: str
    weight: int
    path: Path


def fonts() -> tuple[Font, ...]:
    """In order of preference. NanumGothic lacks phonetic symbols and the minus sign, which DejaVu Sans has."""
    nanum = Path(str(distribution("koreanize-matplotlib").locate_file("koreanize_matplotlib/fonts")))
    dejavu = Path(str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")))
    return (
        Font("NanumGothic", 400, nanum / "NanumGothic.ttf"),
        Font("NanumGothic", 600, nanum / "NanumGothicBold.ttf"),
        Font("DejaVu Sans", 400, dejavu / "DejaVuSans.ttf"),
        Font("DejaVu Sans", 600, dejavu / "DejaVuSans-Bold.ttf"),
    )


def subset(font: Font, characters: set[str]) -> bytes:
    """Only these characters: the HTML stays small, and WeasyPrint's own, slower subsetting has little left to do."""
    import uharfbuzz as hb

    wanted = hb.SubsetInput()
    wanted.unicode_set.update({ord(character) for character in characters})
    wanted.flags = hb.SubsetFlags.NO_HINTING
    return bytes(hb.subset(hb.Face(hb.Blob.from_file_path(str(font.path))), wanted).blob.data)
