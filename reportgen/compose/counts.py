"""How two systems differ, in counts: "198 fewer false alarms, for 14 more missed errors"."""

from reportgen.compose.kind_pages import KindPages
from reportgen.language.text import Text
from reportgen.model.score import Score


def harms_added(pages: KindPages, own: Score, other: Score) -> dict[str, int]:
    """By how much each count that differs is higher in `own`. A gain, which is negative, comes first."""
    if own.on_test and not own.counts:  # weights leave no counts that would give the figures
        return {}
    theirs = pages.harms(other)
    added = {name: count - theirs[name] for name, count in pages.harms(own).items() if count != theirs[name]}
    return dict(sorted(added.items(), key=lambda each: each[1] > 0))


def in_counts(pages: KindPages, own: Score, other: Score, rival: str = "", loss_first: bool = False) -> Text:
    """A clause that names the `rival` if one is given. It is empty where no count differs."""
    words, added = pages.words, harms_added(pages, own, other)
    parts = [
        words.say(f"harm.{name}", n=abs(count), way=words.say("harm.more" if count > 0 else "harm.fewer"))
        for name, count in (reversed(added.items()) if loss_first else added.items())
    ]
    if not parts:
        return ()
    first = words.say("harm.than", count=parts[0], rival=rival) if rival else parts[0]
    if len(parts) == 1:
        clause = words.say("harm.one", first=first)
    else:
        is_a_trade = min(added.values()) < 0 < max(added.values())
        clause = words.say("harm.trade" if is_a_trade else "harm.both", first=first, second=parts[1])
    return in_real_use(pages, own, clause)


def in_real_use(pages: KindPages, score: Score, clause: Text) -> Text:
    """The clause with the number of items that its counts are of, where those are not the test's."""
    return pages.words.say("harm.per", clause=clause, n=score.expected_counts.n) if score.on_test else clause
