"""Analysers and the token store."""
