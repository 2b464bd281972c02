"""Other tools' logs into tables."""
