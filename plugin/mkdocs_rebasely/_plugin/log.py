"""The plugin's logger, whose warnings MkDocs counts under `--strict`."""

import logging

log = logging.getLogger("mkdocs.plugins.rebasely")
