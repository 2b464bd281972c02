"""sclite's markup in a reference: `{ um / uh / @ }` for alternatives, and `(uh)` for a word that may be left out."""

import re
from collections.abc import Callable

# sclite's own costs, so that the same alternative is chosen. The errors are then counted as for any transcript.
_SUBSTITUTION, _GAP, _OPTIONAL_GAP = 4, 3, 2
_OPTIONAL = re.compile(r"\(\S+\)")
MARKUP = re.compile(r"(?:^|\s)(?:\{|\(\S+\)(?:\s|$))")

# The words lined up so far, last first: what was said, what was heard, and those before them.
Trail = tuple[str, str, "Trail"] | None
# For each number of heard words used up: the least cost, and how it came about.
Front = list[tuple[int, Trail]]


def settle(said: str, heard: str, key: Callable[[str], object]) -> tuple[str, str]:
    """Both texts in plain words, with the alternatives that fit best. Raises ValueError for an unpaired brace.

    An optional word that only one text has is given to both, so that it counts as right, as with sclite's -D.
    """
    words = heard.split()
    start: Front = [(0, None)]
    for word in words:
        start.append(_inserted(start[-1], word))
    front, open_groups = start, list[tuple[Front, list[Front]]]()
    for token in re.sub(r"([{}])", r" \1 ", said).split():
        if token == "{":
            open_groups.append((front, []))
        elif token in ("/", "}") and open_groups:
            before, ends = open_groups[-1]
            ends.append(front)
            front = before
            if token == "}":
                front = [min(ways, key=lambda way: way[0]) for ways in zip(*open_groups.pop()[1], strict=True)]
        elif token == "}":
            raise ValueError(token)
        elif token != "@":
            front = _advanced(front, token, words, key)
    if open_groups:
        raise ValueError("{")
    pairs, trail = [], front[-1][1]
    while trail:
        pairs.append(trail[:2])
        trail = trail[2]
    return " ".join(pair[0] for pair in reversed(pairs)), " ".join(pair[1] for pair in reversed(pairs))


def _plain(word: str) -> str:
    return word[1:-1] if _OPTIONAL.fullmatch(word) else word


def _inserted(way: tuple[int, Trail], word: str) -> tuple[int, Trail]:
    if _OPTIONAL.fullmatch(word):
        return way[0] + _OPTIONAL_GAP, (_plain(word), _plain(word), way[1])
    return way[0] + _GAP, ("", word, way[1])


def _advanced(front: Front, token: str, heard: list[str], key: Callable[[str], object]) -> Front:
    """After one more word of the reference."""
    said = _plain(token)
    gap, stand_in = (_GAP, "") if said == token else (_OPTIONAL_GAP, said)
    after: Front = [(front[0][0] + gap, (said, stand_in, front[0][1]))]
    for (cost, trail), (cost_here, trail_here), word in zip(front, front[1:], heard, strict=False):
        paired = (cost if key(said) == key(_plain(word)) else cost + _SUBSTITUTION, (said, _plain(word), trail))
        ways = (paired, (cost_here + gap, (said, stand_in, trail_here)), _inserted(after[-1], word))
        after.append(min(ways, key=lambda way: way[0]))
    return after
