"""The exceptions that the native part raises, besides `ValueError`."""


class LimitError(RuntimeError):
    """`timeout` or `memory` stopped a job that has no partial result."""

    __module__ = "sumsmith"


class OptionError(TypeError, ValueError):
    """An option is not known. Python calls that a `TypeError`, and like all bad input it is a `ValueError`."""

    __module__ = "sumsmith"
