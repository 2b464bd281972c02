"""Files in, `Answers` out: find the files, read each format, name the columns."""
