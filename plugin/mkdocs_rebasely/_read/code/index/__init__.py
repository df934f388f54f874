"""Lookups about the source files: who owns each, what it holds, and where its imports lead."""
