"""What is new since the last run."""

from collections import Counter

from reportgen.analyze.contest import Contest
from reportgen.analyze.diagnose.account import account
from reportgen.analyze.diagnose.trials import known_systems, trials
from reportgen.model.news import News
from reportgen.model.ranking import Standing


def news(contest: Contest, chosen: Standing | None) -> News | None:
    """None on a first run."""
    settings, timelines = contest.scorer.settings, [each.lineup.timeline for each in contest.sets]
    gone = () if settings.test_set_name else contest.lineup.timeline.gone  # that flag runs one set on purpose
    lasts = [each.last for each in timelines if each.last]
    dates = [each.date for each in (*lasts, *gone)] or [each.date for each in known_systems(contest)]
    if not dates or not (known_systems(contest) or gone or any(each.revision for each in timelines)):
        return None
    since = max(dates)
    of_today = [each for each in contest.sets if each.lineup.timeline.date == contest.lineup.timeline.date]
    added = [each for each in of_today if lasts and not each.lineup.timeline.last]
    kept = [each for each in contest.sets if each not in added]
    # A record that does not say how it was ranked is taken to have been ranked as today's is.
    base_rate = next((each.ranked_by for each in lasts if each.date == since and each.ranked_by), settings).base_rate
    revised: Counter[str] = Counter()
    for revision in filter(None, (each.lineup.timeline.revision for each in of_today)):
        revised.update(revision.counts)
    breaks = [cause for each in timelines for date, cause in each.breaks if date == each.date]
    return News(
        since,
        trials(contest, chosen),
        account(contest, kept, gone, base_rate),
        dict(revised),
        sets_added=tuple(each.scorer.run.test_set_name for each in added),
        sets_gone=tuple(each.test_set_name for each in gone),
        has_another_base_rate=base_rate != settings.base_rate,
        is_apart="" if lasts else next(iter(breaks), "test_set"),
    )
