"""Scans the scripts of .vue, .svelte and .astro files."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ..language import Import, Scan, Use
from .scanner import scan_script

_FRONTMATTER = re.compile(r"\s*---(.*?)(?:^[ \t]*---|\Z)", re.DOTALL | re.MULTILINE)
# Each part may end at the end of the file, so that one left open is passed over only once.
_COMMENT_OR_SCRIPT = re.compile(
    r"""<!--.*?(?:-->|\Z)
      | <script(?=[\s>]) (?P<attributes>(?:"[^"]*+"?|'[^']*+'?|[^>"'])*+)
        (?:(?<=/)>|>(?P<code>.*?)(?:</script|\Z)|\Z)""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?<!\S)(lang|type|src)\s*=\s*["']?([^"'\s]+)""")


def scan_markup(text: str, suffix: str) -> Scan:
    dialect, pieces, linked = "ts", [], []
    position, line = 0, 1
    for attributes, start, end in _scripts(text, suffix):
        # What lies between scripts gives way to its line breaks, so that lines keep their numbers.
        breaks = text.count("\n", position, start)
        pieces += ["\n" * breaks, ";", text[start:end]]
        if "src" in attributes:
            linked.append(Import(attributes["src"], line + breaks, Use.RUNTIME))
        if attributes.get("lang") in ("tsx", "jsx"):
            dialect = "tsx"
        position, line = end, line + text.count("\n", position, end)
    scan = scan_script("".join(pieces), dialect, has_markup=True)
    return replace(scan, imports=(*linked, *scan.imports), exports={"default": 1, **scan.exports})


def _scripts(text: str, suffix: str) -> Iterator[tuple[dict[str, str], int, int]]:
    """The attributes of each script, and where its code starts and ends."""
    frontmatter = _FRONTMATTER.match(text) if suffix == "astro" else None
    if frontmatter:
        yield {}, *frontmatter.span(1)
    for match in _COMMENT_OR_SCRIPT.finditer(text, frontmatter.end() if frontmatter else 0):
        attributes = dict(_ATTRIBUTE.findall(match["attributes"] or ""))
        is_code = attributes.get("type", "module").endswith(("module", "script"))
        if match["attributes"] is not None and is_code:
            yield attributes, *(match.span("code") if match["code"] else (match.end(), match.end()))
