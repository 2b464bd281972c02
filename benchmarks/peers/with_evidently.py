"""Evidently's classification preset, saved as HTML for each system."""

import sys

import pandas as pd
from evidently import BinaryClassification, DataDefinition, Dataset, Report
from evidently.presets import ClassificationPreset

task = BinaryClassification(target="truth", prediction_labels="prediction", pos_label="error")
for (model, prompt), rows in pd.read_csv(sys.argv[1]).groupby(["model", "prompt"]):
    data = Dataset.from_pandas(rows[["truth", "prediction"]], data_definition=DataDefinition(classification=[task]))
    Report([ClassificationPreset()]).run(data).save_html(f"{model}-{prompt}.html")
