"""A corpus's terms: mining, termhood, the catalogue, and what the user has settled."""
