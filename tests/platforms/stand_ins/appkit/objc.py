"""A stand-in for PyObjC."""

from builtins import super  # noqa: F401, UP029


def python_method(method):
    return method
