"""Does once, in the process that the tests fork from, what every command and build would do again."""

import gc
import importlib
import pkgutil
from pathlib import Path

import git  # noqa: F401
import material.plugins.search.plugin
from jinja2 import FileSystemLoader
from mkdocs.theme import Theme
from pygments.lexers import get_lexer_by_name

import mkdocs_rebasely
from mkdocs_rebasely._write.html.templates import COMPILED_TEMPLATES

_MATERIAL = str(Path(material.__file__).with_name("templates"))
_list_templates, _get_env = FileSystemLoader.list_templates, Theme.get_env
# MkDocs would list the theme's 14,000 icons in each build, only to pass over them as hidden files.
_MATERIAL_FILES = [each for each in FileSystemLoader(_MATERIAL).list_templates() if not each.startswith(".")]


def _templates_but_icons(loader):
    others = [folder for folder in loader.searchpath if folder != _MATERIAL]
    return sorted(
        {*_list_templates(FileSystemLoader(others)), *_MATERIAL_FILES * (others != loader.searchpath)}
    )


def _env_with_compiled_templates(theme):
    env = _get_env(theme)
    env.bytecode_cache = COMPILED_TEMPLATES
    return env


FileSystemLoader.list_templates, Theme.get_env = _templates_but_icons, _env_with_compiled_templates
for package in ("_cli", "_plugin"):
    for module in pkgutil.iter_modules([str(Path(mkdocs_rebasely.__file__).with_name(package))]):
        importlib.import_module(f"mkdocs_rebasely.{package}.{module.name}")
for language in ("js", "json", "python", "sh", "sql", "ts", "yaml"):
    get_lexer_by_name(language)
# A collection in a fork would otherwise touch, and so copy, all of this.
gc.freeze()
