"""A `Document` or an `Analysis` in, file contents out. Exporters only place what they are given."""
