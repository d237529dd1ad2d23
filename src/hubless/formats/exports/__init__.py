"""Entries in the formats of other tools."""

from hubless.formats.exports.entry import Entry, Use
from hubless.formats.exports.writers import ANALYSER_FILES, write_analyser_settings, write_export

__all__ = ["ANALYSER_FILES", "Entry", "Use", "write_analyser_settings", "write_export"]
