"""A MkDocs plugin and a command line. There is no Python API: every module below is private."""
