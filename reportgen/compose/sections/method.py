"""The glossary, the rules that moved the numbers, and what was read."""

from collections.abc import Iterator
from itertools import islice

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.words import cell
from reportgen.errors import clip
from reportgen.model.document import Block, Bullets, Heading, Paragraph, Section, Table, Text, Together
from reportgen.model.metrics import METRICS
from reportgen.version import VERSION

_MOST_FILES, _MOST_NOTES, _MOST_NAMES = 24, 12, 300


def method(pages: KindPages) -> Section:
    words, analysis = pages.words, pages.analysis
    beta = f"{analysis.beta or 1:g}"
    terms = tuple(
        (cell(words.say(f"term.{key}", beta=beta)), cell(words.of_scores(f"meaning.{key}", beta=beta)))
        for key in _terms(pages)
    )
    blocks: list[Block] = [Table((), terms, "terms")]
    names = [
        pair
        for kind in (words.models, words.prompts, words.classes, words.others)
        for pair in kind.values()
        if pair[0] != pair[1]
    ]
    if names:
        rows = tuple((cell(short), cell(clip(whole, 2000))) for short, whole in names[:_MOST_NAMES])
        blocks += [Heading(words.say("method.names")), Table((), rows, "terms")]
    closing: list[Block] = [
        Heading(words.say("method.input")),
        Bullets(tuple(islice((words.note(each) for each in analysis.notes if each.on_pages), _MOST_NOTES))),
    ]
    if analysis.files:
        files = (
            f"{analysis.given_paths.shortened(each.name)} ({each.sha256[:8]})" for each in analysis.files[:_MOST_FILES]
        )
        more = ", …" if len(analysis.files) > _MOST_FILES else ""
        closing.append(Paragraph(words.say("method.files", files=", ".join(files) + more), "note"))
    closing.append(Paragraph(words.say("method.made_by", version=VERSION), "note"))
    # In one piece, so that the last page is never just a few lines.
    blocks += [Heading(words.say("method.rules")), Bullets(tuple(_rules(pages))), Together(tuple(closing))]
    return Section("method", words.text("section.method"), words.say("method.title"), tuple(blocks))


def _terms(pages: KindPages) -> Iterator[str]:
    analysis = pages.analysis
    own = ["truth", "system", *pages.terms()]
    if analysis.curves:
        own += ["threshold", "roc_auc", "average_precision"]
    yield from own
    if analysis.metric not in own and not (analysis.metric.startswith("macro_") and "macro" in own):
        yield analysis.metric
    yield "interval"
    if analysis.pairs or analysis.trend:
        yield from ("tied", "points")
    if analysis.slices:
        yield "slice"


def _rules(pages: KindPages) -> Iterator[Text]:
    words, analysis = pages.words, pages.analysis
    scoring, scores = analysis.scoring, [each.score for each in analysis.systems]
    yield from pages.scoring_rules()
    if scoring.map:
        yield words.say("rule.map", pairs=clip(", ".join(f"{old} → {new}" for old, new in scoring.map.items()), 600))
    if scoring.threshold is not None:
        yield words.of_scores("rule.threshold", threshold=f"{scoring.threshold:g}")
    if any(score.count("unanswered") for score in scores):
        yield words.say("rule.unanswered")
    unit = "utterances" if scores[0].groups else "items"
    if analysis.sets and not analysis.groups:
        unit = "utterances" if analysis.utterances else "items"
    if analysis.originals:
        unit = "repeats"
    if analysis.groups > 1:
        unit = "groups"
    yield words.say(f"rule.intervals_{unit}", column=analysis.group_name, n=scores[0].groups)
    yield from pages.interval_rules()
    if METRICS[analysis.metric].interval == "plain":
        yield words.say("rule.intervals_plain", metric=words.metric())
    if any(score.intervals.get(analysis.metric) is None for score in scores):
        yield words.say("rule.no_interval")
    for paired in sorted({pair.comparison.paired for pair in analysis.pairs}, reverse=True):
        yield words.say("rule.paired" if paired else "rule.unpaired")
    yield words.say("rule.recommendation")
    if any(step.kind == "more_data" for step in analysis.findings.steps):
        yield words.say("rule.more_data")
    if analysis.slices:
        yield words.say("rule.slices")
    if not words.settings.item_text:
        yield words.say("rule.no_text")
