"""Co-occurrence, PPMI and skip-gram vectors."""
