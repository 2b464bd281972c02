"""The colours that follow from a team's accent."""

from reportgen.model.document import COLOURS

_LIGHT = 150  # of 255. On anything brighter, text is dark.


def team_colours(accent: str) -> dict[str, str]:
    """The band takes the accent, unless that is our own blue, which stands for what is caught."""
    band = COLOURS["ink"] if accent.lower() == COLOURS["caught"] else accent
    red, green, blue = _channels(band)
    on_band = COLOURS["ink"] if 0.299 * red + 0.587 * green + 0.114 * blue > _LIGHT else "#ffffff"
    return {"accent": accent, "band": band, "on_band": on_band}


def mixed(colour: str, other: str, share: float) -> str:
    """This share of the first colour, and the rest of the other."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(share * one + (1 - share) * two) for one, two in pairs).hex()


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
