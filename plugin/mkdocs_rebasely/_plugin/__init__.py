"""The MkDocs front door."""

from .plugin import RebaselyPlugin

__all__ = ["RebaselyPlugin"]
