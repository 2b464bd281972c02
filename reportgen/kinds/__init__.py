"""A folder for each kind of result: how it is judged, what its metrics are, and its pages."""
