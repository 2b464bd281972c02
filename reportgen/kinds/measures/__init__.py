"""A number per item."""
