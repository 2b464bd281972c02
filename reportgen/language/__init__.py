"""English and Korean messages, numbers and Korean particles."""
