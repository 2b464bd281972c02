"""The glossary, the rules that moved the numbers, and what was read."""

from collections.abc import Iterator

from reportgen.compose.caveats import are_corrections_new, on_corrections, worded_note
from reportgen.compose.kind_pages import KindPages
from reportgen.compose.words import cell, some_of
from reportgen.errors import clip
from reportgen.language.text import Span, Text, plain_text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.document import Block, Bullets, Cell, Heading, Paragraph, Section, Table
from reportgen.model.metrics import RIGHT_EVERY_REPEAT
from reportgen.model.values import Column
from reportgen.version import VERSION

_MOST_FILES, _MOST_NOTES, _MOST_NAMES = 4, 4, 300
_ON_THE_LESSONS_PAGE = ("term.tp", "term.fn", "term.fp", "term.tn")
_WHERE_LOW_IS_FLAGGED = {"term.threshold": "meaning.threshold_below", "term.roc_auc": "meaning.roc_auc_below"}


def method(pages: KindPages) -> Section:
    words = pages.words
    blocks: list[Block] = [Table((), tuple(_glossary_row(pages, term) for term in _terms(pages)), "terms")]
    blocks += [Heading(words.say("method.rules")), Bullets(tuple(_rules(pages))), _input(pages)]
    if names := list(words.names.shortened())[:_MOST_NAMES]:
        rows = tuple((cell(short), cell(clip(whole, 2000))) for short, whole in names)
        blocks += [Heading(words.say("method.names")), Table((), rows, "terms")]
    return Section("method", words.text("section.method"), words.say("method.title"), tuple(blocks))


def _terms(pages: KindPages) -> list[str]:
    analysis = pages.analysis
    terms = ["term.truth", *pages.method().terms]
    if pages.analysis.focus is not None and "reading" in pages.settings.sections:
        terms = [term for term in terms if term not in _ON_THE_LESSONS_PAGE]
    if analysis.findings.curves:
        terms += ["term.threshold", "term.roc_auc", "term.average_precision"]
    if analysis.findings.calibrations:
        terms += ["term.roc_auc", "term.log_loss"]
    if not (analysis.metric.name.startswith("macro_") and "term.macro" in terms):
        terms.append("term.mean" if analysis.metric.measure else f"term.{analysis.metric.name}")
    if analysis.first.score.has(RIGHT_EVERY_REPEAT):
        terms.append("term.right_every_repeat")
    terms.append("term.interval")
    if analysis.pairs or analysis.trend:
        terms += ["term.tied", "term.points"] if analysis.metric.is_percent else ["term.tied"]
    if analysis.findings.slices:
        terms.append("term.slice")
    return list(dict.fromkeys(terms))


def _glossary_row(pages: KindPages, term: str) -> tuple[Cell, Cell]:
    meaning = term.replace("term.", "meaning.")
    if pages.settings.flag_below:
        meaning = _WHERE_LOW_IS_FLAGGED.get(term, meaning)
    values = {
        "beta": pages.words.beta,
        "ratio": pages.words.miss_cost,
        "measure": Column(pages.analysis.metric.measure),
    }
    return cell(pages.words.say(term, **values)), cell(pages.words.say(meaning, **values))


def _input(pages: KindPages) -> Block:
    """What was read. Only a reader at a screen can have the files, so only report.html names them."""
    words, analysis = pages.words, pages.analysis
    notes = [each for each in analysis.notes if each.on_pages][:_MOST_NOTES]
    told = [worded_note(pages, each) for each in notes if "file" not in each.values]
    of_files = [worded_note(pages, each) for each in notes if "file" in each.values]
    if files := [f"{analysis.given_paths.shortened(each.name)} ({each.sha256[:8]})" for each in analysis.files]:
        of_files.append(words.say("method.files", files=some_of(files, _MOST_FILES)))
    on_screen = (Span(plain_text(spaced(*of_files)), "on_screen"),)
    return Paragraph(spaced(*told, words.say("method.made_by", version=VERSION), on_screen), "note")


def _rules(pages: KindPages) -> Iterator[Text]:
    words, analysis, of_kind = pages.words, pages.analysis, pages.method()
    scoring, scores = analysis.scoring, [each.score for each in analysis.systems]
    yield from of_kind.scoring_rules
    if scoring.map:
        yield words.say("rule.map", pairs=clip(", ".join(f"{old} → {new}" for old, new in scoring.map.items()), 600))
    if not are_corrections_new(analysis):
        yield from on_corrections(pages)
    if scoring.weighted:
        yield words.say("rule.weights")
    if analysis.base_rate:
        yield words.say("rule.base_rate", rate=f"{100 * analysis.base_rate:g}%")
    if analysis.thresholds_are_tuned:
        yield words.say("rule.tuned")
    elif scoring.threshold is not None:
        key = "rule.threshold_below" if pages.settings.flag_below else "rule.threshold"
        yield words.say(key, threshold=f"{scoring.threshold:g}")
    if any(score.count("unanswered") for score in scores):
        yield words.say("rule.unanswered")
    yield words.say(_what_is_left_out(analysis), column=analysis.material.group_name, n=scores[0].groups)
    yield from of_kind.interval_rules
    if analysis.metric.interval == "plain":
        yield words.say("rule.intervals_plain", metric=words.metric())
    if any(score.bounds(analysis.metric) is None for score in scores):
        yield words.say("rule.no_interval")
    if any(pair.comparison.paired for pair in analysis.pairs):
        yield words.say("rule.paired")
    if not all(pair.comparison.paired for pair in analysis.pairs):
        yield words.say("rule.unpaired")
    yield words.say("rule.recommendation")
    if analysis.open_questions:
        yield words.say("rule.more_data")
    if analysis.findings.slices:
        yield words.say("rule.slices")
    if analysis.findings.calibrations:
        yield words.say("rule.sureness")
    if not pages.settings.item_text:
        yield words.say("rule.no_text")


def _what_is_left_out(analysis: Analysis) -> str:
    """The key of the rule that says what the jackknife leaves out in turn."""
    material = analysis.material
    if material.groups > 1:
        return "rule.intervals_groups"
    if material.originals:
        return "rule.intervals_repeats"
    return (
        "rule.intervals_utterances" if material.utterances and analysis.first.score.groups else "rule.intervals_items"
    )
