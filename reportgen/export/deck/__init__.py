"""slides.pptx: the talk, for people who will edit it."""
