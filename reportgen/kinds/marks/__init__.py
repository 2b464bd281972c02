"""Items marked right or wrong."""
