"""Writes pages as HTML."""
