"""Reads mkdocs.yml and the site's own pages."""
