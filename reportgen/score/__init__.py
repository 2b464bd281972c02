"""`Answers` in, one `Run` per date out: answers become classes, transcripts become word decisions."""
