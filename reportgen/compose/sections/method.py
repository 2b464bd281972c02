"""Section 8: the glossary, the rules that moved the numbers, and what was read."""

from collections.abc import Iterator

from reportgen.compose.words import Words, cell
from reportgen.errors import clip
from reportgen.model.analysis import ERROR_RATES
from reportgen.model.document import Block, Bullets, Heading, Paragraph, Section, Table, Text, Together
from reportgen.version import VERSION

_MOST_FILES, _MOST_NOTES, _MOST_NAMES, _SHORT_CLOSING = 60, 30, 300, 10


def method(words: Words) -> Section:
    analysis = words.analysis
    beta = f"{analysis.beta or 1:g}"
    terms = tuple(
        (cell(words.say(f"term.{key}", beta=beta)), cell(words.of_scores(f"meaning.{key}", beta=beta)))
        for key in _terms(words)
    )
    blocks: list[Block] = [Table((), terms, "terms")]
    names = [
        pair for kind in (words.models, words.prompts, words.classes) for pair in kind.values() if pair[0] != pair[1]
    ]
    if names:
        rows = tuple((cell(short), cell(clip(whole, 2000))) for short, whole in names[:_MOST_NAMES])
        blocks += [Heading(words.say("method.names")), Table((), rows, "terms")]
    closing: list[Block] = [
        Heading(words.say("method.rules")),
        Bullets(tuple(_rules(words))),
        Heading(words.say("method.input")),
        Bullets(tuple(map(words.note, analysis.notes[:_MOST_NOTES]))),
    ]
    if analysis.files:
        files = tuple((cell(words.local(each.name)), cell(each.sha256[:16])) for each in analysis.files[:_MOST_FILES])
        closing.append(Table(words.header("file", "hash", texts=2), files))
    closing.append(Paragraph(words.say("method.made_by", version=VERSION), "note"))
    # In one piece where it is short, so that the last page is never just a few lines.
    blocks += [Together(tuple(closing))] if len(analysis.files) + len(analysis.notes) <= _SHORT_CLOSING else closing
    return Section("method", words.text("section.method"), words.say("method.title"), tuple(blocks))


def _terms(words: Words) -> Iterator[str]:
    analysis = words.analysis
    values = analysis.systems[0].score.values
    yield from ("truth", "system")
    if analysis.classes:
        yield "matrix"
        if analysis.focus is not None:
            yield from ("tp", "fn", "fp", "tn")
        kind = "" if analysis.focus is not None else "class_"
        yield from (f"{kind}precision", f"{kind}recall", "f1")
        yield from ["fbeta"] * (analysis.beta is not None)
        yield "accuracy"
        yield "false_alarm_rate" if analysis.focus is not None else "macro"
    yield from (name for name in (*ERROR_RATES, "diagnosed", "model_insertions") if name in values)
    if analysis.scoring.get("detects"):
        yield "field_names"
    if analysis.curves:
        yield from ("threshold", "roc_auc", "average_precision")
    yield "interval"
    if analysis.pairs or analysis.trend:
        yield from ("tied", "points")
    if analysis.slices:
        yield "slice"


def _rules(words: Words) -> Iterator[Text]:
    analysis = words.analysis
    scoring, scores = analysis.scoring, [each.score for each in analysis.systems]
    if scoring["task"] == "transcripts":
        yield words.say(f"rule.normalize_{scoring['normalize']}")
        yield words.say("rule.alignment")
        if scoring["unit"] == "char":
            yield words.say("rule.spaces")
        if scoring["detects"]:
            yield words.say("rule.decisions" if "diagnosed" in scores[0].values else "rule.positions")
    if scoring.get("map"):
        yield words.say("rule.map", pairs=clip(", ".join(f"{old} → {new}" for old, new in scoring["map"].items()), 600))
    if scoring.get("threshold") is not None:
        yield words.of_scores("rule.threshold", threshold=f"{scoring['threshold']:g}")
    if any(score.count("unanswered") for score in scores):
        yield words.say("rule.unanswered")
    if analysis.classes and analysis.focus is None:
        yield words.say("rule.averages")
    unit = "groups" if analysis.groups > 1 else "utterances" if scores[0].groups else "items"
    yield words.say(f"rule.intervals_{unit}", column=analysis.group_name, n=scores[0].groups)
    if analysis.focus is not None:
        yield words.say("rule.intervals_shares")
    if analysis.metric != "f1":
        yield words.say("rule.intervals_plain", metric=words.metric())
    if any(score.intervals[analysis.metric] is None for score in scores):
        yield words.say("rule.no_interval")
    for paired in sorted({pair.comparison.paired for pair in analysis.pairs}, reverse=True):
        yield words.say("rule.paired" if paired else "rule.unpaired")
    if analysis.verdict.more_data:
        yield words.say("rule.more_data")
    if analysis.slices:
        yield words.say("rule.slices")
    if not words.settings.item_text:
        yield words.say("rule.no_text")
