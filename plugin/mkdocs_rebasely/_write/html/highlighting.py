"""Highlights code as the site's own pages do."""

import inspect
from collections.abc import Iterator, Mapping
from functools import cache, partial
from typing import Any

from pygments.lexers import get_all_lexers
from pygments.style import Style, StyleMeta
from pymdownx.highlight import Highlight

from ..._model.nodes import CodeBlock


class _Unlisted(StyleMeta):
    def __iter__(cls) -> Iterator[Any]:
        return iter(())


class _ThemeColours(Style, metaclass=_Unlisted):
    """An empty style, since the theme has the colours. For any other, Pygments writes CSS for each block."""


class Highlighter:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        """`settings` are those of the site's `pymdownx.highlight`."""
        parameters = inspect.signature(Highlight).parameters
        # A title would go through the stash of a Python-Markdown that we don't run.
        known = {**settings} | {"stripnl": False, "title_mode": "text", "auto_title_map": None}
        if not known.get("noclasses"):
            known["pygments_style"] = _ThemeColours
        # Which settings there are depends on the version of pymdown-extensions.
        known = {name: value for name, value in (known | {"md": None}).items() if name in parameters}
        self._highlight: Any = Highlight(**known)
        # Pygments would walk its list of lexers for each block. The language is always named, never guessed.
        lexer = cache(partial(self._highlight.get_lexer, ""))
        self._highlight.get_lexer = lambda code, *arguments: lexer(*arguments)
        self._css_class = settings.get("css_class", "highlight")

    def __call__(self, block: CodeBlock, number: int) -> str:
        language = block.language.lower()
        # Pygments searches every installed package for a name that it does not know.
        if language and language not in _languages() and language not in self._highlight.extend_pygments_lang:
            language = "text"
        code = block.code if self._highlight.use_pygments else block.code.removesuffix("\n")
        html = self._highlight.highlight(code, language or "text", self._css_class, code_block_count=number)
        return f"{html}\n"


@cache
def _languages() -> frozenset[str]:
    return frozenset(alias for _, aliases, _, _ in get_all_lexers() for alias in aliases)
