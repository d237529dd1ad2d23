"""The synonym branch: the skip-gram experiments and the synonym lists."""
