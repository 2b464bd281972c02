"""Each system as a point, by its recall and its precision."""

from dataclasses import replace

from reportgen.compose.roles import role_of
from reportgen.compose.standings import fits_grid
from reportgen.compose.trials import new_thing, trial_heading
from reportgen.compose.words import Words
from reportgen.language.text import plain_text
from reportgen.model.analysis import Analysis
from reportgen.model.document import Chart, Mark, Scatter
from reportgen.stats.metrics import PRECISION, RECALL

_MOST_NAMED, _NAMED_IN_A_CROWD, _MOST_FAMILIES = 12, 4, 6


def precision_recall_map(words: Words, analysis: Analysis, on_page_one: bool = False) -> Chart | None:
    """Where models share prompts, a model's points are joined and each prompt has a shape."""
    prompts: list[str] = []
    if not on_page_one and fits_grid(analysis, _MOST_FAMILIES, _MOST_FAMILIES):
        prompts = list(dict.fromkeys(words.prompt(each.system) for each in analysis.ranked))[:_MOST_FAMILIES]
    eager, sparing = (
        max(analysis.contenders, key=lambda each: each.score.of(name) or 0) for name in (RECALL, PRECISION)
    )
    named = [analysis.answer.subject, analysis.baseline, eager, sparing]
    trial = analysis.news.trials[0] if on_page_one and analysis.news and analysis.news.trials else None
    tried = [each for each in trial.contrasts if {each.known, each.new} <= {*analysis.contenders}] if trial else []
    if tried:
        named = [analysis.answer.subject, analysis.baseline, *(each.new for each in tried[:_NAMED_IN_A_CROWD])]
    if not on_page_one:
        named += analysis.ranked[: _NAMED_IN_A_CROWD if len(analysis.ranked) > _MOST_NAMED else None]
    families: dict[str, list[Mark]] = {}
    for each in analysis.contenders:
        recall, precision = each.score.of(RECALL), each.score.of(PRECISION)
        prompt = words.prompt(each.system)
        role = role_of(words, analysis, each) if each in (analysis.chosen, analysis.baseline) else ""
        if recall is None or precision is None:
            continue
        if not prompts:
            label = words.short(each) if each in named else ""
            if label and trial and trial.of == "prompt" and any(each is contrast.new for contrast in tried[1:]):
                label = words.model(each.system)  # its arrow says the rest
            is_filled = any(each is contrast.new for contrast in tried) if tried else each.is_worth_a_look
            families[each.system.label] = [Mark(label, recall, precision, filled=is_filled, role=role)]
        elif prompt in prompts:
            mark = Mark(
                words.model(each.system),
                recall,
                precision,
                filled=each.is_worth_a_look,
                shape=prompts.index(prompt),
                role=role,
            )
            families.setdefault(each.system.model, []).append(mark)
    if len(families) < 2:
        return None
    level = (analysis.first.score.share, words.text("ranking.at_random"))
    axes = (words.text("ranking.recall_axis"), words.text("ranking.precision_axis"))
    shapes = tuple(name or words.text("ranking.no_prompt") for name in prompts)
    plot = Scatter(tuple(map(tuple, families.values())), shapes, *axes, level, target_corner(words, analysis))
    title = words.text("ranking.map_one" if eager == sparing else "ranking.map_title", eager=eager, sparing=sparing)
    if plot.corner:
        title = words.text("ranking.map_targets")
    if trial and tried:
        ends = [[families.get(own.system.label) for own in (each.known, each.new)] for each in tried]
        plot = replace(plot, arrows=tuple((start[0], end[0]) for start, end in ends if start and end))
        plot = replace(plot, fills=(words.text("news.other_systems"), new_thing(words, trial)))
        title = plain_text(trial_heading(words, trial))
    return Chart(
        "precision-recall", title, words.text("ranking.map_alt"), plot, (6.8, 2.3 if on_page_one and not tried else 2.7)
    )


def target_corner(words: Words, analysis: Analysis) -> tuple[float, float, str] | None:
    bounds = {each.metric: each.bound for each in analysis.targets}
    if RECALL not in bounds or PRECISION not in bounds:
        return None
    return bounds[RECALL], bounds[PRECISION], words.text("ranking.on_target")
