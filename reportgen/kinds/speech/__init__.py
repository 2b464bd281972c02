"""Transcripts, and the speaker's errors that are found from them."""
