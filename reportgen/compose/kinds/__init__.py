"""A file per kind of result: its cards, columns, lesson and matrix."""
