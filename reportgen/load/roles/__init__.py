"""What a table's columns are. `readings.py` ranks the ways to read it."""
