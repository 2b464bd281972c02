"""What moved between two systems, or between two runs of one, in words."""

from collections.abc import Sequence

from reportgen.compose.words import Words
from reportgen.language.text import Text
from reportgen.model.comparison import Move


def main_moves(moves: Sequence[Move]) -> list[Move]:
    """At most two that are beyond chance: a loss and a gain, if there are both. The ranking metric comes last."""
    real = [each for each in (*moves[1:], moves[0]) if each.is_real]
    firsts = [next((each for each in real if each.outcome == way), None) for way in ("worse", "better")]
    return list(dict.fromkeys(filter(None, (*firsts, *real))))[:2]


def both(words: Words, parts: Sequence[str], key: str = "news.and") -> str:
    return words.text(key, first=parts[0], last=parts[1]) if len(parts) > 1 else parts[0]


def which_way(words: Words, moves: Sequence[Move]) -> str:
    """Such as "lower recall and higher precision"."""
    keys = ["news.higher" if (each.now or 0) > (each.then or 0) else "news.lower" for each in moves]
    parts = [words.text(key, metric=each.metric) for key, each in zip(keys, moves, strict=True)]
    return both(words, parts, "news.and_is")


def from_to(words: Words, move: Move) -> str:
    """Only a real change earns more digits."""
    values = [move.then, move.now]
    return " → ".join(
        words.figures(values, move.metric) if move.is_real else (words.figure(each, move.metric) for each in values)
    )


def in_figures(words: Words, moves: Sequence[Move]) -> str:
    """Such as "recall 77% → 26%, precision 30% → 69%"."""
    return ", ".join(f"{words.metric(each.metric)} {from_to(words, each)}" for each in moves)


def how_real(words: Words, moves: Sequence[Move]) -> Text:
    """Empty where nothing moved beyond chance."""
    main = main_moves(moves)
    if not main:
        return ()
    names = both(words, [words.metric(each.metric) for each in main])
    return words.say("news.real", n=len(main), metrics=names, moves=in_figures(words, main))
