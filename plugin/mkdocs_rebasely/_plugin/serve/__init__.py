"""The plugin's part in `mkdocs serve`."""
