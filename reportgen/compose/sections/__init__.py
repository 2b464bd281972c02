"""A file per section of the report. None asks which kind of result it has."""
