"""Writes pages, notes and findings as HTML, Markdown, text and JSON. Nothing here knows MkDocs, or prints."""
