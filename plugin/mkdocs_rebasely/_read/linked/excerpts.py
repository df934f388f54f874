"""Reads the code that notes and the site's own pages embed, or link to by a symbol."""

import posixpath
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from ..._model.base import Base
from ..._model.body import Body
from ..._model.excerpts import MAX_EMBEDDED_LINES, Excerpt, Refusal, too_long
from ..._model.findings import Severity
from ..._model.nodes import Link
from ..._model.notes import SitePage
from ..._model.options import HiddenPages
from ..._model.resolver import FileTarget, file_target, site_page_file
from ..._model.symbols import MissingSymbol
from ..._repo.cache import BuildCache
from ..._repo.problems import UnreadableError
from ..._repo.text import read_text
from ..._repo.tree import Tree, WorkTree
from ..code.languages.symbols import has_symbols
from ..privacy.files import why_not_to_embed
from .described_symbols import read_symbols

# The suffixes that highlighters know by another name.
_LANGUAGES = {"cjs": "js", "mjs": "js", "cts": "ts", "mts": "ts", "yml": "yaml", "jsonc": "json", "pyi": "py"}


def read_excerpts(
    trees: Mapping[Base, WorkTree], pages: Sequence[SitePage], cache: BuildCache, hidden: HiddenPages | None
) -> dict[Link, Excerpt | Refusal]:
    excerpts: dict[Link, Excerpt | Refusal] = {}
    for link, target, is_embed in _links_to_read(list(trees), pages):
        if not target or not (is_embed or has_symbols(target.path)):
            continue
        if is_embed and not target.is_folder:
            refusal = why_not_to_embed(trees[target.base], target.path, hidden)
            if refusal:
                excerpts[link] = refusal
                continue
        try:
            excerpts[link] = _excerpt(link, target, trees[target.base], cache, is_embed=is_embed)
        except UnreadableError as error:
            if is_embed:
                message = f"{target.path} can't be embedded: {error.message}"
                excerpts[link] = Refusal(error.rule, message, "Embed a file of text, or link to this one.")
    return excerpts


def _links_to_read(
    bases: Sequence[Base], pages: Sequence[SitePage]
) -> Iterator[tuple[Link, FileTarget | None, bool]]:
    """Each embed and each link to a symbol, with its file and whether it is an embed."""
    for base in bases:
        for note in base.notes_with_index:
            for link in _wanted(note.body):
                yield link, file_target(link, note, base), link in note.body.embeds
    for page in pages:
        for link in _wanted(page.body):
            yield link, site_page_file(link, page, bases), link in page.body.embeds


def _wanted(body: Body) -> Iterator[Link]:
    for link in body.links:
        if link.kind == "link" and (link in body.embeds or (link.fragment and not link.lines)):
            yield link


def _excerpt(
    link: Link, target: FileTarget, tree: Tree, cache: BuildCache, *, is_embed: bool
) -> Excerpt | Refusal:
    """Raises `UnreadableError`."""
    path = target.path
    if target.is_folder:
        raise UnreadableError(1, "it is a folder", "", "missing-file")
    text = read_text(tree, path)
    lines = text.removesuffix("\n").split("\n")
    first, last = link.lines or (1, len(lines))
    ranges: tuple[range, ...] = (range(first, last + 1),)
    if link.fragment and not link.lines:
        found = read_symbols(tree, path, cache)
        if not (ranges := found.of(link.fragment)):
            missing = MissingSymbol(path, link.fragment, tuple(found.ranges or ()), found.problem)
            advice = "Name a function, class, type, constant or key, or give lines such as `#L10-L20`."
            hint = missing.hint(advice if missing.known else "Give lines instead, such as `#L10-L20`.")
            level = Severity.WARNING if is_embed else Severity.INFO
            return Refusal("missing-symbol", missing.message, hint, level)
    elif not 0 < first <= last <= len(lines):
        message = f"`#{link.fragment}` lies past the end of {path}, whose last line is {len(lines)}"
        return Refusal("missing-file", message, "Point the link at where that code is now.")
    if is_embed and (count := sum(map(len, ranges))) > MAX_EMBEDDED_LINES:
        return too_long(link, count, "Embed one symbol, or fewer lines.")
    parts = (textwrap.dedent("\n".join(lines[part.start - 1 : part.stop - 1])) for part in ranges)
    code = "\n\n".join(parts) + "\n" if is_embed else ""
    suffix = posixpath.basename(path).rpartition(".")[2].lower()
    return Excerpt(ranges, code, _LANGUAGES.get(suffix, suffix))
