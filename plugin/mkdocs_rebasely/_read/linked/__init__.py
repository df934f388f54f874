"""Reads the files and symbols that notes link to, embed or describe."""
