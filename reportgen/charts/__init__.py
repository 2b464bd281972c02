"""A chart block in, SVG or PNG out."""
