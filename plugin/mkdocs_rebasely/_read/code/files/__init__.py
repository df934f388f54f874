"""Paths, settings files and what a file's name says about it. Nothing here depends on a language."""
