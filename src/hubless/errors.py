"""The one error that users see without a traceback."""


class InputError(Exception):
    """Bad input or settings. The message is one line: the file, the place, the cause, a remedy."""
