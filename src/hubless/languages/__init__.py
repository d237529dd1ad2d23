"""One `Language` for each code. No other package asks which language it has."""

import re
from functools import cache

from hubless.languages.english import English
from hubless.languages.japanese import Japanese
from hubless.languages.language import Language

LANGUAGES = {"en": English, "ja": Japanese}


@cache
def language_for(code: str) -> Language:
    """The language of a code such as `en`, `ja-JP` or `pt_BR`."""
    code = re.split("[-_]", code.lower())[0]
    return LANGUAGES.get(code, Language)(code)
