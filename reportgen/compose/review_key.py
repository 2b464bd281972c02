"""What the columns of review.xlsx mean."""

from reportgen.compose.kind_pages import KindPages
from reportgen.compose.words import cell
from reportgen.model.document import Table

_MEANINGS = {
    "id": "review.id",
    "test_set": "review.test_set",
    "sentence": "review.sentence",
    "word": "review.word",
    "said": "review.said",
    "truth": "review.truth",
    "corrected_truth": "review.corrected_truth",
    "link": "review.link",
    "doubtful": "review.doubtful",
    "systems_wrong": "review.systems_wrong",
    "against": "review.against",
    "change": "review.change",
    "false_alarm": "review.false_alarm",
    "missed": "review.missed",
    "wrong": "review.wrong",
    "far": "review.far",
}
_OF_RATES = {
    "heard_instead": "review.heard_instead",
    "…_chances": "review.chances",
    "…_rate": "review.rate",
    "…_rate_low": "review.rate_low",
    "…": "review.system",
}


def review_key(pages: KindPages) -> Table:
    """A name that starts with "…" stands for every column that ends as it does."""
    words, meanings = pages.words, {**_MEANINGS, **pages.mistake_meanings, **_OF_RATES}
    rows = tuple((cell(name), cell(words.text(key))) for name, key in meanings.items())
    return Table(words.header("review.column", "review.meaning", texts=2), rows)
