"""From paths to tables, and to the names of their systems."""
