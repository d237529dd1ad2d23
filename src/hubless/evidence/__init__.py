"""One file for each kind of evidence that two terms belong together."""
