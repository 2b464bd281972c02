"""Spans in a sentence."""
