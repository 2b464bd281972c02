"""What to do next, each with its evidence in counts."""

from typing import Any

from reportgen.compose.kinds.base import KindPages
from reportgen.compose.slices import gap_evidence
from reportgen.compose.topics import note
from reportgen.errors import clip
from reportgen.language.numbers import significant
from reportgen.model.document import Block, Bullets, Text
from reportgen.model.findings import Step


def steps(pages: KindPages) -> tuple[Block, ...]:
    """The list, and whose counts it gives."""
    pages = pages.in_detail
    words, analysis = pages.words, pages.analysis
    # More data for one set would not settle the mean.
    found = [step for step in analysis.findings.steps if not (pages.set_name and step.kind == "more_data")]
    if not found:
        return ()
    named = len(analysis.ranked) > 1 and any(step.kind not in ("doubtful", "more_data") for step in found)
    whose = words.say("step.whose", system=words.name(analysis.examined)) if named else ()
    if pages.set_name:
        whose = words.say("step.whose_set", system=words.name(analysis.examined), set=pages.set_name)
    return Bullets(tuple(_step(pages, step) for step in found), numbered=True), *note(whose)


def _step(pages: KindPages, step: Step) -> Text:
    words, analysis = pages.words, pages.analysis
    found, score = analysis.findings.gathering, analysis.systems[analysis.examined].score
    values: dict[str, Any] = {"n": step.size, "fp": score.count("fp")}
    key: str = step.kind
    match step.kind:
        case "gap" if found.gap:
            name, gap = found.gap
            values |= {
                "slice": words.slice(name),
                "value": words.slice_value(gap.value),
                "evidence": gap_evidence(words, gap),
            }
        case "failed_sentences" if found.failed_sentences:
            values["sentences"] = found.failed_sentences.size
        case "spelling" if found.spelling:
            values |= {"word": clip(found.spelling.example[0], 24), "heard": clip(found.spelling.example[1], 24)}
        case "loops" if found.loops:
            values["loops"] = found.loops.size
        case "threshold":
            best = next(each.choices[0] for each in analysis.curves if each.system == analysis.examined)
            values |= {"threshold": significant(best.threshold), "metric": words.metric(best.metric)}
            values |= {"then": words.share(best.value, best.metric), "now": words.value(score, best.metric)}
            values |= {"caught": best.counts.tp, "caught_now": score.count("tp")}
        case "confusion":
            confusions = analysis.findings.profiles[analysis.examined].confusions
            truth, answer, _ = next(each for each in confusions if each[1] < len(analysis.classes))
            values |= {"truth": words.label(truth), "answer": words.label(answer), "real": score.classes[truth].real}
        case "attractor":
            attractor = analysis.findings.profiles[analysis.examined].attractor or 0
            values |= {"label": words.label(attractor), "total": score.count("n") - score.right}
        case "left_out" | "added":
            labels = analysis.findings.labels[analysis.examined]
            number = (labels.most_left_out if step.kind == "left_out" else labels.most_added)[0]
            own = score.classes[number]
            values |= {"label": words.label(number), "real": own.real, "predicted": own.predicted}
        case "leaning":
            distances = analysis.findings.distances[analysis.examined]
            key = f"leaning_{distances.leaning}"
            values["against"] = sum(distances.counts) - distances.counts[2] - step.size
        case "word" | "group":
            spots = found.spots[0].words if step.kind == "word" else found.spots[0].groups
            values |= {
                "names": ", ".join(f"“{clip(each.name, 20)}”" for each in spots),
                "count": len(spots),
                "total": found.spots[0].total,
            }
            values["mistakes"] = words.text(f"spots.noun_{found.spots[0].kind}")
        case "examples":
            values["mistakes"] = words.text(f"spots.noun_{found.spots[0].kind}")
        case "more_data":
            return _more_data(pages, step)
    return words.say(f"step.{key}", **values)


def _more_data(pages: KindPages, step: Step) -> Text:
    words, analysis = pages.words, pages.analysis
    first = analysis.systems[0].score
    if analysis.groups > 1:
        key, now, needed = "more_groups", analysis.groups, float(step.size)
    else:
        # The step counts independent units: utterances, whose words come with them, or items with all their repeats.
        key = "more_originals" if analysis.originals else "more_items"
        now = analysis.originals or first.count("n")
        needed = step.size * now / (first.groups or now)
    rival = words.name(analysis.verdict.tied[1])
    return words.say(f"step.{key}", n=int(float(f"{needed:.2g}")), now=now, system=words.name(0), rival=rival)
