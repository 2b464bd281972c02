"""A file per kind of result: its tally, its metrics, and what doing no work scores."""
