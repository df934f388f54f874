"""Does once, in the process that the tests fork from, what every command and build would do again."""

import gc
import importlib
import pkgutil
from pathlib import Path

import git  # noqa: F401
import material.plugins.search.plugin
from jinja2 import FileSystemLoader
from pygments.lexers import get_lexer_by_name

import mkdocs_rebasely

_MATERIAL = str(Path(material.__file__).with_name("templates"))
_list_templates = FileSystemLoader.list_templates
# MkDocs would list the theme's 14,000 icons in each build, only to pass over them as hidden files.
_MATERIAL_FILES = [each for each in FileSystemLoader(_MATERIAL).list_templates() if not each.startswith(".")]


def _templates_but_icons(loader):
    if _MATERIAL not in loader.searchpath:
        return _list_templates(loader)
    others = FileSystemLoader([folder for folder in loader.searchpath if folder != _MATERIAL])
    return sorted({*_list_templates(others), *_MATERIAL_FILES})


FileSystemLoader.list_templates = _templates_but_icons
for package in ("_cli", "_plugin"):
    for module in pkgutil.iter_modules([str(Path(mkdocs_rebasely.__file__).with_name(package))]):
        importlib.import_module(f"mkdocs_rebasely.{package}.{module.name}")
for language in ("js", "json", "python", "sh", "sql", "ts", "yaml"):
    get_lexer_by_name(language)
# Garbage collection in a fork would otherwise write to all of this memory, and so make the system copy it.
gc.freeze()
