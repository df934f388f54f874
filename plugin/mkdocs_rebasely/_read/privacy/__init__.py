"""Reads which notes and files their authors keep private."""
