"""A file per kind of result. Each returns the parts that `parts.py` describes."""
