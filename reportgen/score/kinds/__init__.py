"""A file per task: answers to outcomes."""
