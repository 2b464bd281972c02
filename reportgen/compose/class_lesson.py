"""The lesson for classes of equal standing, on their own matrix: a row is recall, and a column precision."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportgen.compose.topics import note
from reportgen.compose.words import Words, cell, number
from reportgen.model.document import (
    Block,
    Cell,
    Heading,
    Paragraph,
    Section,
    Slide,
    Table,
    Text,
    Together,
    as_text,
    spaced,
)
from reportgen.model.findings import ClassProfile
from reportgen.model.score import ClassScore, Score

_MOST_WHOLE, _NAMED = 4, 3


@dataclass(frozen=True)
class ClassLesson:
    words: Words

    @property
    def score(self) -> Score:
        return self.words.analysis.systems[self.words.analysis.featured].score

    @property
    def profile(self) -> ClassProfile:
        return self.words.analysis.findings.profiles[self.words.analysis.featured]

    @property
    def own(self) -> ClassScore:
        return self.score.classes[self.profile.example]

    def say(self, key: str) -> Text:
        words, own = self.words, self.own
        shares = {name: words.share(getattr(own, name), name) for name in ("precision", "recall", "f1")}
        counts = {
            "right": own.right,
            "real": own.real,
            "predicted": own.predicted,
            "n": self.score.count("n"),
            "all_right": self.score.right,
        }
        overall = {name: words.value(self.score, name) for name in ("accuracy", "macro_f1")}
        system, label = words.name(words.analysis.featured), words.label(self.profile.example)
        return words.say(key, system=system, label=label, **shares, **counts, **overall)

    def matrix(self, highlighted: str = "") -> Table:
        """The example's row for recall, or its column for precision. Of many classes, most are added together."""
        words, count, example = self.words, len(self.score.classes), self.profile.example
        named = list(range(count))
        if count > _MOST_WHOLE:
            confused = (
                each for found in self.profile.confusions if example in found[:2] for each in found[:2] if each < count
            )
            named = list(dict.fromkeys((example, *confused, *self.profile.most_mistaken_first)))[:_NAMED]
        sums = Counter[tuple[int, int]]()
        for truth, answer, size in self.score.cells:
            sums[truth if truth in named else -1, answer if answer in (*named, count) else -1] += size
        rows = named if len(named) == count else [*named, -1]
        columns = [*rows, count] if self.score.count("unanswered") else rows

        def name(number: int) -> Cell:
            return cell(words.text("lesson.other_classes") if number < 0 else words.label(number))

        def box(truth: int, answer: int) -> Cell:
            tone = "right" if truth == answer else "confused"
            if highlighted:
                tone = "caught" if truth == answer else {"recall": "missed", "precision": "false_alarm"}[highlighted]
            in_line = {"": True, "recall": truth == example, "precision": answer == example}[highlighted]
            is_dim = not in_line or truth == answer == -1 or not (highlighted or sums[truth, answer])
            return number(f"{sums[truth, answer]:,}", tone="dim" if is_dim else tone)

        body = tuple((name(truth), *(box(truth, answer) for answer in columns)) for truth in rows)
        return Table((cell(words.say("matrix.axes")), *map(name, columns)), body, "grid")

    def _merged(self) -> tuple[Block, ...]:
        return note(self.words.say("lesson.merged") if len(self.score.classes) > _MOST_WHOLE else ())

    def formula(self, metric: str) -> Text:
        own = self.own
        whole = own.real if metric == "recall" else own.predicted
        return as_text(f"{own.right:,} ÷ {whole:,} = {self.words.share(getattr(own, metric), metric)}")

    def page(self, closing: Sequence[Text]) -> Section:
        words, blocks = self.words, list[Block]()
        blocks += [
            Paragraph(spaced(words.say("reading.ground_truth"), self.say("lesson.matrix"))),
            self.matrix(),
            *self._merged(),
            Paragraph(self.say("lesson.accuracy")),
        ]
        for metric in ("recall", "precision"):
            worked = (
                self.matrix(metric),
                Paragraph(self.formula(metric), "formula"),
                Paragraph(self.say(f"lesson.{metric}")),
            )
            blocks.append(Together((Heading(self.say(f"lesson.{metric}_title")), *worked)))
        blocks += [Heading(words.say("reading.f1_title")), Paragraph(self.say("lesson.f1")), *map(Paragraph, closing)]
        return Section("reading", words.text("section.reading"), words.say("lesson.title"), tuple(blocks))

    def slides(self) -> Iterator[Slide]:
        kicker = self.words.text("section.reading")
        notes = (self.say("lesson.matrix"), self.say("lesson.accuracy"))
        yield Slide(kicker, self.say("talk.class_matrix"), ((self.matrix(), *self._merged()),), notes, essential=True)
        for metric in ("recall", "precision"):
            blocks = (self.matrix(metric), Paragraph(self.formula(metric), "formula"))
            yield Slide(kicker, self.say(f"talk.class_{metric}"), (blocks,), (self.say(f"lesson.{metric}"),))
