"""Items with one class each: a class that is looked for, or classes of equal standing."""
