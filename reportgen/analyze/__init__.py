"""A `Run` in, an `Analysis` out: everything that the report will claim is decided here."""
