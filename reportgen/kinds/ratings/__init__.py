"""Ratings on a scale."""
