"""Estimates, intervals and tests. Nothing here knows of systems or of kinds of result."""
