"""Clients' documents, memories and tagged corpora, as passages of text."""
