"""Remembers Material's translations, whose whole table it would build twenty times for each page."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, DictLoader, Environment
from mkdocs.config.defaults import MkDocsConfig

_PARTIAL = "partials/language.html"
_REPLACEMENT = "{% set t = rebasely_translator(config.theme.language) %}"


def remember_translations(env: Environment, config: MkDocsConfig) -> None:
    """Leaves any partial but Material's own alone, since that may depend on the page."""
    folders = [Path(folder) for folder in config.theme.dirs if Path(folder, _PARTIAL).is_file()]
    if not env.loader or len(folders) != 1 or not folders[0].match("material/templates"):
        return
    original = env.loader.load(env, _PARTIAL)

    @cache
    def translator(language: str) -> Callable[[str], str]:
        module: Any = original.make_module({"config": config})
        return cache(module.t)

    env.globals["rebasely_translator"] = translator
    env.loader = ChoiceLoader([DictLoader({_PARTIAL: _REPLACEMENT}), env.loader])
