"""Points a link at another path or name, and leaves its label, fragment and title as they are."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote, unquote

from .._model.body import Body
from .._model.nodes import NOWHERE, Link
from .._model.references import DeadReference
from .._model.span import Span
from .source_file import Edit, SourceFile

_PATH = r"(?:<(?P<angled>[^>#?\n]*)|(?P<bare>(?:\\.|\([^()\s]*\)|[^\s()#?])+))"
_DESTINATION, _DEFINITION = re.compile(rf"\][(:][\s>]*{_PATH}"), re.compile(rf"\]:\s*{_PATH}")
_ATTRIBUTE = re.compile(r"""[^>]*?\s(?:href|src)\s*=\s*["']?(?P<path>[^"'>#?]+)""", re.IGNORECASE)
_WIKI_TARGET = re.compile(r"\[\[\s*(?P<name>[^#|\]]+?)\s*(?:#|\\?\||\]\])")
_FRAGMENT = re.compile(r"""[^#\s)>"']*#([^\s)>"']*)""")
_NEEDS_ENCODING = re.compile(r"[\s()<>#?%&:|\\\x00-\x1f]")


def retarget(file: SourceFile, link: Link, path: str) -> Iterator[Edit]:
    """The edit of a link that has its own destination."""
    if link.is_transclusion:
        yield from rename_wiki_link(file, link, _dotted_like(link.target, path))
    elif found := _own_destination(file, link):
        yield _edit(found, link.span if link.is_html else link.destination_span, link.target, path)


def retarget_all(file: SourceFile, body: Body, paths: Mapping[Link, str]) -> Iterator[tuple[Link, Edit]]:
    """The edits of some links and, for those such as `[label][name]`, of their definitions."""
    by_reference = {}
    for link, path in paths.items():
        if edit := next(retarget(file, link, path), None):
            yield link, edit
        else:
            by_reference[link.target, unquote(link.fragment)] = link
    for span in body.hidden:
        if found := _DEFINITION.search(file.at(span)):
            target = unquote(re.sub(r"\\(\W)", r"\1", found["angled"] or found["bare"] or ""))
            # Other definitions may name the same file, for a symbol that went elsewhere.
            fragment = _FRAGMENT.match(found.string, found.end())
            if user := by_reference.get((target, unquote(fragment[1]) if fragment else "")):
                yield user, _edit(found, span, target, paths[user])


def _edit(old: re.Match[str], within: Span, target: str, path: str) -> Edit:
    written = encoded(_dotted_like(target, path)) + ("/" if target.endswith("/") else "")
    return _span_of(old, within), _in_style_of(old, written)


def _dotted_like(old: str, path: str) -> str:
    return f"./{path}" if old.startswith("./") and not path.startswith(("./", "../")) else path


def follow(reference: DeadReference) -> Edit:
    """The edit that leads a link or a path to where its file has gone."""
    return reference.span, encoded(reference.replacement) if reference.is_link else reference.replacement


def encoded(path: str) -> str:
    return _NEEDS_ENCODING.sub(lambda found: quote(found[0], safe=""), path)


def rename_wiki_link(file: SourceFile, link: Link, name: str) -> Iterator[Edit]:
    if found := _WIKI_TARGET.search(file.at(link.span)):
        yield _span_of(found, link.span), name


def has_own_destination(file: SourceFile, link: Link) -> bool:
    """Whether the path stands in the link itself, and not in a definition."""
    return bool(_own_destination(file, link))


def _own_destination(file: SourceFile, link: Link) -> re.Match[str] | None:
    span, pattern = (link.span, _ATTRIBUTE) if link.is_html else (link.destination_span, _DESTINATION)
    return pattern.match(file.at(span)) if span != NOWHERE else None


def _in_style_of(old: re.Match[str], path: str) -> str:
    """Angle brackets let a path keep its spaces and parentheses. An attribute can't hold a quote."""
    if old.lastgroup == "angled" and "%20" not in old["angled"]:
        return re.sub("%2[089]", lambda found: unquote(found[0]), path)
    return path.replace("'", "%27") if old.lastgroup == "path" else path


def _span_of(found: re.Match[str], within: Span) -> Span:
    start, end = found.span(found.lastgroup or 0)
    before = found.string[:start]
    line = within.line + before.count("\n")
    column = len(before.rpartition("\n")[2]) + (within.column if line == within.line else 0)
    return Span(line, column, line, column + end - start)
