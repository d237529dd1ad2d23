"""Entries in the formats of other tools."""

from hubless.formats.exports.entry import Entry, LeftOut, Use
from hubless.formats.exports.writers import ANALYSER_FILES, write_analyser_settings, write_export

__all__ = ["ANALYSER_FILES", "Entry", "LeftOut", "Use", "write_analyser_settings", "write_export"]
