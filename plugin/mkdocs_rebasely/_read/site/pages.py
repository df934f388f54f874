"""Finds our links and embeds on the site's ordinary pages, before the site's own Markdown renders them."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.files import relative_path
from ..._model.format import Syntax
from ..._model.notes import SitePage
from ..._model.options import HiddenPages
from ..._repo.cache import BuildCache
from ..._repo.problems import Problems, UnreadableError
from ..._repo.text import decode
from ..markdown.frontmatter import find_header, parse_document
from .note_folders import NoteFolders

# The content of a tab is indented like that of an admonition, and is no more code than that is.
_TAB = re.compile(r'^([ \t]*)===[!+]* +"', re.MULTILINE)
_DESCRIBES = re.compile(r"""(?:^|[{,][ \t]*)["']?describes["']?[ \t]*:""", re.IGNORECASE | re.MULTILINE)
# A note may link to any page, but most pages need no parsing for that.
_MAY_HOLD_OUR_LINKS = re.compile(r"""\[\[|["'(]embed["')]|\.\./[^\s)]*(?:\.ya?ml|(?<!\.md)#)""")


def read_site_pages(
    files: Mapping[str, Path],
    bases: Sequence[Base],
    root: Path,
    cache: BuildCache,
    hidden: HiddenPages | None,
    *,
    has_private: bool,
) -> tuple[SitePage, ...]:
    """Reads the site's own pages, which `files` has by their paths within `docs_dir`.

    With `has_private`, an ordinary link may lead to a private note, so every page is parsed.
    """
    pages, folders = [], NoteFolders(bases)
    for uri, file in files.items():
        if folders.holds(file, docs_dir=file.parents[uri.count("/")]):
            continue
        try:
            text, path = decode(file.read_bytes()), relative_path(file, root)
            leaves_docs_dir = "../" * (uri.count("/") + 1) in text
            is_wanted = leaves_docs_dir or _MAY_HOLD_OUR_LINKS.search(text) or says_what_it_describes(text)
            text = text if has_private or is_wanted else ""
            page = cache.get(("site page", uri, path, text), partial(parse_site_page, text, uri, path, file))
        except (OSError, UnreadableError):
            continue  # The page is MkDocs' to complain about.
        pages.append(replace(page, is_private=True) if hidden and hidden.hides_file(file) else page)
    return tuple(pages)


def says_what_it_describes(text: str) -> bool:
    """Whether a page's frontmatter has `describes`. It need not be valid."""
    return bool((header := find_header(text)) and _DESCRIBES.search(header.yaml))


def with_tabs_as_admonitions(text: str) -> str:
    return _TAB.sub(_as_admonition, text)


def _as_admonition(tab: re.Match[str]) -> str:
    """The start of an admonition that is just as long, so that the links on its line keep their columns."""
    return f"{tab[1]}!!!t".ljust(len(tab[0]))


def parse_site_page(text: str, uri: str, path: str, file: Path) -> SitePage:
    document = parse_document(
        with_tabs_as_admonitions(text), Problems(path, uri), syntax=Syntax(is_site_page=True)
    )
    title = document.fields.text("title") if document.fields else ""
    heading = document.body.title.text if document.body.title else ""
    return SitePage(
        uri, path, title or heading or uri, document.body, file, describes_code=says_what_it_describes(text)
    )
