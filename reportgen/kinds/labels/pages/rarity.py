"""Why the figures look low or high, and what doing no work would score."""

from dataclasses import dataclass

from reportgen.compose.words import Words
from reportgen.kinds.labels.pages.no_work import no_work_table, no_work_title
from reportgen.language.messages import Phrase
from reportgen.language.numbers import percent, times
from reportgen.language.text import Text, spaced
from reportgen.model.analysis import Analysis
from reportgen.model.counts import Counts
from reportgen.model.document import Block, Chart, Dots, Figure, Figures, Heading, Paragraph, Section
from reportgen.model.ranking import Standing
from reportgen.stats.metrics import PRECISION, RECALL

_DOTS = {
    "caught": "why.dots_caught",
    "missed": "why.dots_missed",
    "false_alarm": "why.dots_false_alarm",
    "unanswered": "why.dots_unanswered",
    "passed": "why.dots_passed",
}


@dataclass(frozen=True)
class Rarity:
    """The explanation for one system, on a test set that has items of both sorts."""

    words: Words
    analysis: Analysis
    system: Standing

    @property
    def counts(self) -> Counts:
        return self.system.score.focus_counts

    @property
    def beats_random(self) -> bool:
        return self.system in self.analysis.findings.of_kind

    @property
    def is_low_because_rare(self) -> bool:
        return self.beats_random and self.counts.looks_low

    def page(self) -> Section:
        words = self.words
        blocks: list[Block] = [Paragraph(self.reading_of_dots())]
        if dots := self.dots():
            blocks.append(dots)
        blocks += [
            Heading(words.say("why.two_ways")),
            self.two_ways(),
            Heading(no_work_title(words, self.analysis)),
            no_work_table(words, self.analysis, ["tp", "fp"], [PRECISION, RECALL]),
            Paragraph(spaced(words.say("why.accuracy"), self.lift())),
        ]
        if len(self.analysis.classes) > 2:
            blocks.append(Paragraph(words.say("why.yes_no"), "note"))
        return Section("why", self.kicker(), words.say(self.title()), tuple(blocks))

    def kicker(self) -> str:
        if self.is_low_because_rare:
            return self.words.text("section.why_low")
        return self.words.text("section.why_high" if self.counts.is_high_because_common else "section.why_context")

    def title(self) -> Phrase:
        counts, scale = self.counts, _scale(self.counts)
        if not scale:
            return Phrase("why.title_exact", real=counts.real, n=counts.n)
        key = "why.title_rare" if counts.is_rare else "why.title"
        return Phrase(key, real=round(scale * counts.share), n=scale)

    def title_of_dots(self) -> Text:
        """How many of the flags among the dots are right."""
        sizes, scale = self._sizes(), _scale(self.counts)
        flagged = sizes["caught"] + sizes["false_alarm"]
        if not flagged:
            return self.words.for_a_slide.say(self.title())
        return self.words.say("talk.dots", n=scale, tp=sizes["caught"], flagged=flagged)

    def _sizes(self) -> dict[str, int]:
        """How many dots each outcome gets."""
        counts, scale = self.counts, _scale(self.counts)
        real = round(scale * counts.share)
        caught = round(real * counts.tp / counts.real)
        alarms = round((scale - real) * counts.fp / counts.others)
        lost = min(scale - real - alarms, round((scale - real) * counts.unanswered_other / counts.others))
        sizes = {"caught": caught, "missed": real - caught, "false_alarm": alarms, "unanswered": lost}
        return sizes | {"passed": scale - sum(sizes.values())}

    def dots(self) -> Chart | None:
        words, scale = self.words, _scale(self.counts)
        if not scale:
            return None
        sizes = self._sizes()
        runs = tuple((tone, n, words.text(_DOTS[tone], n=n)) for tone, n in sizes.items() if n or tone != "unanswered")
        title = words.text("why.dots_title", n=scale, system=self.system)
        return Chart("outcomes", title, f"{title}: {', '.join(run[2] for run in runs)}", Dots(runs), (6.8, 2.0))

    def reading_of_dots(self) -> Text:
        words, counts, scale = self.words, self.counts, _scale(self.counts)
        return spaced(
            words.say("why.typical", n=scale, system=self.system) if scale else (),
            words.say(
                "why.alarm_rate", fp=counts.fp, n_other=counts.others, rate=words.figure(counts.false_alarm_rate)
            ),
            words.say("why.swamped", tp=counts.tp) if counts.is_swamped and self.beats_random else (),
        )

    def two_ways(self) -> Figures:
        """F1 for finding the focus class, beside F1 for confirming the other items."""
        words, counts = self.words, self.counts
        about_others = [words.say("why.easier" if counts.opposite_is_easier else "why.opposite")]
        opposite_f1 = [each.score.focus_counts.mirrored.f1 or 0 for each in self.analysis.contenders]
        low, high = percent(min(opposite_f1), 0), percent(max(opposite_f1), 0)
        if low != high:
            about_others.append(words.say("why.all_score", n=len(self.analysis.contenders), low=low, high=high))

        def card(label: Text, f1: float | None, caption: Text, tone: str) -> Figure:
            return Figure(label, words.figure(f1), caption, bar=(100 * (f1 or 0), tone))

        confirming = card(words.say("why.f1_other"), counts.mirrored.f1, spaced(*about_others), "muted")
        finding = card(words.say("why.f1_target"), counts.f1, words.say("why.matters"), "caught")
        return Figures((finding, confirming))

    def lift(self) -> Text:
        """Its precision against that of flags picked at random."""
        counts = self.counts
        if counts.precision is None or not counts.real or not counts.others:
            return ()
        shares = {"share": self.words.figure(counts.share), "precision": self.words.figure(counts.precision)}
        if self.beats_random:
            return self.words.say("why.lift", times=times(counts.precision / counts.share), **shares)
        return self.words.say("why.no_lift", **shares)


def _scale(counts: Counts) -> int:
    """How many dots it takes for both classes to show; 0 where even a thousand would not do."""
    rarer = min(counts.real, counts.others) / counts.n
    if rarer >= 0.015:
        return 100
    return 1000 if rarer >= 0.001 else 0
