"""The word error rate by jiwer, with no intervals."""

import csv
import sys
from pathlib import Path

import jiwer

with Path(sys.argv[1]).open(newline="") as file:
    rows = list(csv.DictReader(file))
print(jiwer.process_words([row["truth"] for row in rows], [row["prediction"] for row in rows]).wer)
