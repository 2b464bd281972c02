"""sclite's markup in a reference: `{ um / uh / @ }` for alternatives, and `(uh)` for a word that may be left out."""

import re
from collections.abc import Callable, Iterable

# sclite's own costs, so that the same alternative is chosen. The errors are then counted as for any transcript.
_SUBSTITUTION, _GAP, _OPTIONAL_GAP = 4, 3, 2
_OPTIONAL = re.compile(r"\(\S+\)")
MARKUP = re.compile(r"(?:^|\s)(?:\{|\(\S+\)(?:\s|$))")

# The words lined up so far, last first: what was said, what was heard, and those before them.
Trail = tuple[str, str, "Trail"] | None
# One way to line up the words so far: its cost, and its trail.
Way = tuple[int, Trail]
# A row of the edit-distance table: for each number of heard words used up, the cheapest way.
Row = list[Way]


def settle(said: str, heard: str, key: Callable[[str], object]) -> tuple[str, str]:
    """Both texts in plain words, with the alternatives that fit best. Raises ValueError for an unpaired brace.

    An optional word that only one text has is given to both, so that it counts as right, as with sclite's -D.
    """
    _, trail = _last_row(said, heard.split(), key)[-1]
    pairs = []
    while trail:
        said_word, heard_word, trail = trail
        pairs.append((said_word, heard_word))
    return " ".join(pair[0] for pair in reversed(pairs)), " ".join(pair[1] for pair in reversed(pairs))


def _last_row(said: str, heard: list[str], key: Callable[[str], object]) -> Row:
    """The table's row after the whole reference. Each alternative goes on from the row before its brace."""
    row: Row = [(0, None)]
    for word in heard:
        row.append(_inserted(row[-1], word))
    open_braces: list[tuple[Row, list[Row]]] = []  # the row before each, and the rows after its alternatives
    for token in re.sub(r"([{}])", r" \1 ", said).split():
        if token == "{":
            open_braces.append((row, []))
        elif token == "/" and open_braces:
            before, alternatives = open_braces[-1]
            alternatives.append(row)
            row = before
        elif token == "}":
            if not open_braces:
                raise ValueError("}")
            _, alternatives = open_braces.pop()
            row = [_cheapest(ways) for ways in zip(*alternatives, row, strict=True)]
        elif token != "@":
            row = _next_row(row, token, heard, key)
    if open_braces:
        raise ValueError("{")
    return row


def _cheapest(ways: Iterable[Way]) -> Way:
    return min(ways, key=lambda way: way[0])


def _plain(word: str) -> str:
    return word[1:-1] if _OPTIONAL.fullmatch(word) else word


def _inserted(way: Way, word: str) -> Way:
    """The way with one more heard word, which the reference lacks."""
    cost, trail = way
    if _OPTIONAL.fullmatch(word):
        return cost + _OPTIONAL_GAP, (_plain(word), _plain(word), trail)
    return cost + _GAP, ("", word, trail)


def _next_row(row: Row, token: str, heard: list[str], key: Callable[[str], object]) -> Row:
    """The table's row after one more word of the reference."""
    said = _plain(token)
    gap, stand_in = (_GAP, "") if said == token else (_OPTIONAL_GAP, said)
    deleted = [(cost + gap, (said, stand_in, trail)) for cost, trail in row]
    after: Row = [deleted[0]]
    for (cost, trail), deletion, word in zip(row, deleted[1:], heard, strict=False):
        paired = (cost if key(said) == key(_plain(word)) else cost + _SUBSTITUTION, (said, _plain(word), trail))
        after.append(_cheapest((paired, deletion, _inserted(after[-1], word))))
    return after
