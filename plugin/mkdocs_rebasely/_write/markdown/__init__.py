"""Writes notes and pages as Markdown."""
