"""Whether the new thing helped."""

from reportgen.compose.moves import from_to, main_moves, which_way
from reportgen.compose.topics import Topic, note
from reportgen.compose.words import Words, cell, number
from reportgen.language.text import Text, as_text
from reportgen.model.document import Block, Figure, Figures, Table
from reportgen.model.metrics import Metric
from reportgen.model.news import Contrast, Trial
from reportgen.model.ranking import Standing

_MOST_ROWS, _MOST_METRICS = 6, 4
_COLUMNS = {"prompt": ("news.column_model", "news.column_prompt"), "model": ("news.column_prompt", "news.column_model")}
_ON_ALL = {"prompt": "news.on_all_models", "model": "news.with_all_prompts"}


def new_thing(words: Words, trial: Trial) -> str:
    """Such as "the new prompt “coach”"."""
    system = trial.contrasts[0].new.system
    if trial.of == "prompt" and words.prompt(system):
        return words.text("news.prompt", prompt=words.prompt(system))
    if trial.of == "model":
        return words.text("news.model", model=words.model(system))
    return words.text("news.system", system=system)


def rewording(words: Words, standing: Standing) -> str:
    return words.text("news.reworded", prompt=words.prompt(standing.system) or words.model(standing.system))


def trial_heading(words: Words, trial: Trial) -> Text:
    """It speaks of all the pairs only where they agree, on the loss as on the gain."""
    thing, count = new_thing(words, trial), len(trial.contrasts)
    clearest = next((each for each in trial.contrasts if main_moves(each.moves)), None)
    if clearest is None:
        return words.say("news.no_change", thing=thing)
    moves = main_moves(clearest.moves)
    outcomes = [{(move.metric, move.outcome) for move in each.moves} for each in trial.contrasts]
    if any({(move.metric, "better"), (move.metric, "worse")} <= set().union(*outcomes) for move in clearest.moves):
        return words.say("news.mixed", thing=thing)
    common = [move for move in moves if all((move.metric, move.outcome) in own for own in outcomes)]
    if count > 1 and {each.outcome for each in common} == {each.outcome for each in moves}:
        return words.say(_ON_ALL[trial.of], n=count, thing=thing, ways=which_way(words, common))
    return words.say("news.against", rival=clearest.known, thing=thing, ways=which_way(words, moves))


def trial_topic(words: Words, trial: Trial) -> Topic:
    first, *others = trial.contrasts
    return Topic(trial_heading(words, trial), _table(words, trial) if others else (_figures(words, first),))


def _figures(words: Words, contrast: Contrast) -> Figures:
    """Each metric before and after; or, with a single metric, each system."""
    names, figures = [words.short(each) for each in (contrast.known, contrast.new)], []
    for move in (*contrast.moves[1:_MOST_METRICS], contrast.moves[0]):
        then, now = words.figures([move.then, move.now], move.metric)
        sureness, title = words.say("news.not_luck" if move.is_real else "news.may_be_luck"), words.column(move.metric)
        bars = [_meter(move.metric, move.then, "muted"), _meter(move.metric, move.now, "caught")]
        if len(contrast.moves) == 1:
            sides = Figure(as_text(names[0]), then, bar=bars[0]), Figure(as_text(names[1]), now, bar=bars[1])
            return Figures(sides, words.say("news.gap", metric=title, sureness=sureness))
        figures.append(Figure(as_text(title), now, sureness, before=f"{then} →", bar=bars[1]))
    return Figures(tuple(figures), words.say("figure.change", second=names[0], first=names[1]))


def _meter(metric: Metric, value: float | None, tone: str) -> tuple[float, str] | None:
    return (min(100, 100 * (value or 0)), tone) if metric.is_percent else None


def _table(words: Words, trial: Trial) -> tuple[Block, ...]:
    shown = trial.contrasts[:_MOST_ROWS]
    ranked_by, *others = (move.metric for move in shown[0].moves[:_MOST_METRICS])
    kept, changed = (words.model, words.prompt) if trial.of == "prompt" else (words.prompt, words.model)
    rows = []
    for each in shown:
        figures = {move.metric: number(from_to(words, move), strong=move.is_real) for move in each.moves}
        change = " → ".join(changed(own.system) or "–" for own in (each.known, each.new))
        rows.append(
            (
                cell(kept(each.new.system)),
                cell(change),
                *(figures.get(metric, number("–")) for metric in (*others, ranked_by)),
            )
        )
    header = words.header(*_COLUMNS[trial.of], *others, ranked_by, texts=2)
    has_bold = any(move.is_real for each in shown for move in each.moves)
    capped = words.say("talk.capped", n=len(shown), total=len(trial.contrasts)) if trial.contrasts != shown else ()
    return Table(header, tuple(rows)), *note(words.say("news.bold_is_real" if has_bold else "news.all_luck"), capped)
