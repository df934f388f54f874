"""Paths, settings files, line diffs and the roles of files: all that needs no knowledge of a language."""
