"""Records runs in a folder, reads them back, and joins the runs that share a test set."""
