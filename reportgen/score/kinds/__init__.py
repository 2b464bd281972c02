"""A file per task, each of which ends in its `Task`."""
