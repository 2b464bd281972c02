"""The script that reportgen replaces: each system's matrix and metrics, with no intervals."""

import sys

import pandas as pd
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

path = sys.argv[1]
table = pd.read_json(path, lines=True) if path.endswith(".jsonl") else pd.read_csv(path)
for system, rows in table.groupby(["model", "prompt"]):
    truth, answer = rows["truth"], rows["prediction"]
    if "--booleans" in sys.argv:  # scikit-learn spends most of its time sorting text labels
        truth, answer = truth == "error", answer == "error"
    print(system, confusion_matrix(truth, answer), precision_recall_fscore_support(truth, answer))
