"""From a table and its roles to rows of answers."""
