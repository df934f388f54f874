"""The MkDocs plugin, which is the only part of the package that imports MkDocs."""

from .plugin import RebaselyPlugin

__all__ = ["RebaselyPlugin"]
