"""The two systems that every page is about, set against each other."""

from dataclasses import replace

from reportgen.analyze.decide.baseline import have_same_class_sizes
from reportgen.analyze.decide.ranking import Entry, Ranking, rows_to_compare
from reportgen.analyze.diagnose.samples import sample
from reportgen.analyze.scorer import Scorer
from reportgen.analyze.system_rows import SystemRows, on_same_items, shared_items
from reportgen.model.analysis import Analysis
from reportgen.model.answer import Cheaper, Tie
from reportgen.model.categorical import Array
from reportgen.model.comparison import Move
from reportgen.model.findings import Example, HeadToHead, ItemByItem
from reportgen.model.ranking import Standing

_TO_CHOOSE_FROM = 30


def head_to_head(analysis: Analysis, ranking: Ranking, opponent: SystemRows | None) -> HeadToHead | None:
    """`opponent` is the run against which the examined system failed a gate, or from which it fell."""
    pair = _pair(analysis, ranking, opponent)
    if pair is None:
        return None
    (first, second), scorer = pair, ranking.scorer
    rows, test = rows_to_compare(first, second), ranking.compare(first, second)
    own, other = first.standing.score, second.standing.score
    if test.paired and any(each.count("n") != test.shared for each in (own, other)) and not scorer.run.parts:
        own, other = (scorer.score(each.rows) for each in on_same_items(*rows))
    counts_compare = not scorer.run.parts and (test.paired or have_same_class_sizes(own, other))
    items = _item_by_item(*rows, scorer) if scorer.kind.compares_items else None
    return HeadToHead(
        first.standing, second.standing, own, other, test, counts_compare, items, _moves(analysis, first, second)
    )


def _moves(analysis: Analysis, first: Entry, second: Entry) -> tuple[Move, ...]:
    """What moved, where the answer leaves things as they are and the pair is this run's news."""
    if analysis.failures or (analysis.baseline and analysis.answer.subject is not analysis.baseline):
        return ()
    for change in analysis.trend.moved if analysis.trend else ():
        if (change.system, change.before.system) == (first.standing, second.whole.system):
            return change.moves
    contrasts = analysis.news.contrasts if analysis.news else []
    return next((each.moves for each in contrasts if (each.new, each.known) == (first.standing, second.standing)), ())


def _pair(analysis: Analysis, ranking: Ranking, opponent: SystemRows | None) -> tuple[Entry, Entry] | None:
    """Those of a failed gate, or else the ends of a trade-off, or else the answer's system and its first rival.

    A newcomer that does not replace the system in use comes first, as it is what the run was for.
    """
    answer = analysis.answer
    if opponent:
        failed = ranking.entry_of(analysis.examined)
        ranked = next((each for each in ranking.entries if each.whole is opponent), None)
        return failed, ranked or _earlier_run(failed, opponent, ranking.scorer)
    if isinstance(answer, Tie) and answer.ends:
        return ranking.entry_of(answer.ends.sparing), ranking.entry_of(answer.ends.eager)
    # The baseline is a rival even where it ran too few items to be ranked.
    rivals = [each for each in (analysis.baseline, *analysis.findings.rivals) if each and each is not answer.subject]
    if not rivals:
        return None
    own, rival = ranking.entry_of(answer.subject), ranking.entry_of(rivals[0])
    is_kept_on_merit = own is ranking.baseline and not isinstance(getattr(answer, "ground", None), Cheaper)
    return (rival, own) if is_kept_on_merit and _moves(analysis, rival, own) else (own, rival)


def _earlier_run(beside: Entry, run: SystemRows, scorer: Scorer) -> Entry:
    """An entry for a run that has no place in the ranking."""
    score = scorer.score_system(run)
    standing = Standing(run.system, score, score, rank=0, tied_with_best=False, earlier=True, set_aside=True)
    return replace(beside, standing=standing, whole=run, ranked=run)


def _item_by_item(first: SystemRows, second: SystemRows, scorer: Scorer) -> ItemByItem | None:
    items = shared_items([first, second])
    if not len(items):
        return None
    own, other = first.on(items), second.on(items)
    gain = scorer.kind.mistakes_in(other) - scorer.kind.mistakes_in(own)

    def examples(where: Array) -> tuple[tuple[Example, Example], ...]:
        if scorer.run.parts:  # a mean has no items to show
            return ()
        of_first, of_second = (
            sample("wrong", rows[where], system, scorer, scorer.settings.item_text, _TO_CHOOSE_FROM).examples
            for rows, system in ((own, first), (other, second))
        )
        return tuple(zip(of_first, of_second, strict=True))

    better, worse = gain > 0, gain < 0
    return ItemByItem(int(better.sum()), int((gain == 0).sum()), int(worse.sum()), examples(better), examples(worse))
