"""Warnings that point at the user's own line."""

import inspect
import warnings


def warn(message: str) -> None:
    """Give a warning that points at the user's own line, however deep in the package it arises."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("c45teach."):
        frame = frame.f_back
        level += 1
    warnings.warn(message, stacklevel=level)
