"""Items with several labels."""
