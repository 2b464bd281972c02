"""A file's bytes into tables of text."""
