"""Jinja templates and stylesheets. They hold no sentences and no arithmetic."""
