"""Pieces of Markdown that GitHub and Python-Markdown read alike, and in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import quote

BREAK = "<!-- -->"
"""Keeps two lists or two quotes apart."""
_ENTITY = r"&(?=#?\w+;)"
_SYNTAX = re.compile(rf"[\\`*\[\]{{}}|<~^$]|{_ENTITY}|(?<![^\W_])_|_(?![^\W_])|=(?==)|\+(?=\+)")
_LINE_START = re.compile(r"^(?:[-+#>=:]|([!?/])(?=\1\1)|\\\[|[0-9]+[.)](?!\S))", re.MULTILINE)
_BLANKS = re.compile(r"[ \x00-\x1f\x7f-\x9f\u2028\u2029]+")
_NEEDS_QUOTING = re.compile(r"[^\w/.#:-]", re.ASCII)
# Python-Markdown knows a backslash before these only.
_ESCAPABLE = "\\`*_{}[]>#+-.!)"
_NAMES = {"<": "&lt;", "&": "&amp;"}


@lru_cache(maxsize=1 << 16)
def escape(text: str) -> str:
    """One line that shows as typed wherever it stands."""
    return guard_lines(escape_inline(text).strip())


@lru_cache(maxsize=1 << 16)
def escape_inline(text: str) -> str:
    """Text that shows as typed within a line."""
    return _SYNTAX.sub(lambda match: _literal(match[0]), _BLANKS.sub(" ", text))


def guard_lines(markdown: str) -> str:
    """Keeps the lines of a paragraph from starting another kind of block."""
    return _LINE_START.sub(_guarded, markdown)


def _guarded(match: re.Match[str]) -> str:
    # To some hosts, `\[` opens a formula.
    return "&#91;" if match[0] == "\\[" else match[0][:-1] + _literal(match[0][-1])


def _literal(character: str) -> str:
    return f"\\{character}" if character in _ESCAPABLE else _NAMES.get(character, f"&#{ord(character)};")


def code(text: str) -> str:
    text = _BLANKS.sub(" ", text).strip()
    # Hosts disagree about these between backticks.
    if "`" in text or "|" in text or text.startswith(("#!", ":::")) or text.endswith("\\"):
        return f"<code>{escape_inline(text)}</code>"
    return f"`{text}`" if text else ""


def link(label: str, href: str, tooltip: str = "") -> str:
    """A link around a label that is Markdown already, or just the label if there is no address."""
    return f"[{label}]{destination(href, tooltip)}" if href else label


def destination(href: str, tooltip: str = "") -> str:
    if _NEEDS_QUOTING.search(href):
        href = re.sub(_ENTITY, "&amp;", quote(href, "/:%#?=&@+,;!"))
    if not tooltip:
        return f"({href})"
    title = re.sub(r"[^\w ,.:-]", lambda match: f"&#{ord(match[0])};", _BLANKS.sub(" ", tooltip))
    return f'({href} "{title}")'


def heading(level: int, markdown: str) -> str:
    closing = "&#35;" if markdown.endswith("#") else ""
    text = markdown.removesuffix("\\#" if markdown == "\\#" else "#") + closing
    return f"{'#' * level} {text}".rstrip()


def fence(language: str, content: str) -> str:
    marks = "`" * (max(map(len, re.findall("``+", content)), default=2) + 1)
    name = language if re.fullmatch(r"\w[\w#.+-]*", language, re.ASCII) else ""
    lines = content.removesuffix("\n")
    return f"{marks}{name}\n{lines}\n{marks}"


def blocks(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def section(title: str, *parts: str, level: int = 2) -> str:
    """A heading above its parts, or nothing if they are empty."""
    return blocks(heading(level, title), *parts) if any(parts) else ""


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def quotation(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], rules: Sequence[str] = ()) -> str:
    lines = (columns, rules or ["---"] * len(columns), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def encoded(text: str) -> bytes:
    """The text as UTF-8. An escape in mkdocs.yml can make half a surrogate pair, which becomes `?`."""
    return text.encode(errors="replace")
