"""Joko, Matsuda and Yamaguchi: skip-gram vectors judged on synonyms."""
