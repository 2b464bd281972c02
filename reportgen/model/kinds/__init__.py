"""A file per kind of result, with the findings that only that kind has."""
