"""The options, and the file that holds them."""
