"""What changed since last time."""

from collections.abc import Mapping

from reportgen.analyze.compare import Comparer, corrected, outcome
from reportgen.analyze.contrasts import is_right
from reportgen.analyze.mistakes import sample
from reportgen.analyze.ranking import Ranking
from reportgen.analyze.scores import Entry, shared_items
from reportgen.model.analysis import Change, Mistakes, Point, Trend
from reportgen.model.runs import Run, Timeline


def trend(
    timeline: Timeline, points: Mapping[Entry, Point], ranking: Ranking, comparer: Comparer, item_text: bool
) -> Trend | None:
    now = {i: entry for i, entry in enumerate(ranking.entries) if not ranking.standings[i].earlier}
    past = [entry for entry in points if entry not in now.values()]
    if not past:
        return None
    past.sort(key=lambda entry: (entry.system.date, entry.system.version or len(points)))
    last = {entry.system.name: entry for entry in past}
    comparable = {entry.system.name: entry for entry in past if points[entry].test_set == timeline.current}
    rerun = {i: comparable[entry.system.name] for i, entry in now.items() if entry.system.name in comparable}
    comparisons = corrected([comparer.compare(now[i], before) for i, before in rerun.items()])
    run, direction = timeline.test_sets[timeline.current], comparer.question.direction
    changes = tuple(
        Change(i, points[before], each, outcome(each, direction), _items(now[i], before, run, comparer, item_text))
        for (i, before), each in zip(rerun.items(), comparisons, strict=True)
    )
    wordings = {entry.system.name: entry.system.wording for entry in past if entry.system.wording}
    rewordings = tuple(
        (i, wordings[entry.system.name])
        for i, entry in now.items()
        if entry.system.wording and wordings.get(entry.system.name, entry.system.wording) != entry.system.wording
    )
    return Trend(
        points=tuple(points[entry] for entry in sorted((*past, *now.values()), key=lambda entry: entry.system.date)),
        breaks=timeline.breaks,
        new=tuple(i for i, entry in now.items() if entry.system.name not in last),
        changes=changes,
        rewordings=rewordings,
        remarks={date.isoformat(): text for each in timeline.test_sets for date, text in each.remarks.items() if text},
    )


def _items(after: Entry, before: Entry, run: Run, comparer: Comparer, item_text: bool) -> tuple[Mistakes, ...]:
    if not len(items := shared_items([after, before])):
        return ()
    rows = after.on(items)
    right, was_right = is_right(rows, comparer.question), is_right(before.on(items), comparer.question)
    return (
        sample("fixed", rows[right & ~was_right], after, run, item_text),
        sample("broke", rows[~right & was_right], after, run, item_text),
    )
