"""Bilingual glossaries and synonym lists from plain text."""

import os
import sys

from platformdirs import user_cache_dir

__version__ = "0.2.0"

# Left alone, numba would keep compiled kernels beside the source, inside site-packages.
os.environ.setdefault("NUMBA_CACHE_DIR", user_cache_dir("hubless"))
if numba := sys.modules.get("numba"):
    numba.config.reload_config()
