"""The slides and their notes."""
