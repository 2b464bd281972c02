"""When two spellings are one label."""

import re
import unicodedata

_WHOLE_NUMBER = re.compile(r"(-?(?:0|[1-9]\d*))(?:\.0+|,00?)")
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u2060")
# Full-width letters and digits, as a Korean keyboard can type them. NFKC would also merge phonetic symbols.
NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}


def tidy(text: str) -> str:
    """Composed, and without outer spaces or invisible characters."""
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE).strip()


def plain(text: str) -> str:
    """The label as it is shown: `1.0` is `1`, while `01` stays `01`."""
    text = tidy(text)
    whole = _WHOLE_NUMBER.fullmatch(text)
    return whole[1] if whole else text


def label_key(text: str) -> str:
    """The same for every spelling of one label."""
    return " ".join(plain(text.translate(NARROW)).casefold().split())
