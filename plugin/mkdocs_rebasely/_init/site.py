"""A mkdocs.yml that builds strictly with what the repository already holds."""

import os
import re
from collections.abc import Iterator
from itertools import chain, count, takewhile
from pathlib import Path

from .._model.body import Body
from .._model.format import Syntax
from .._model.nodes import Heading
from .._read.markdown.frontmatter import parse_document
from .._read.privacy.marks import read_privacy
from .._read.site.config import PAGE_SUFFIXES, SiteConfig
from .._repo.problems import Problems, UnreadableError
from .._repo.text import MIB, read_text
from .inventory import RepoInventory
from .rendering import render

_OUR_PLACES = {"kb", "architecture", "workflows", "changes", "schemas", "llms", "llms-full", "rebasely"}
_READMES = ("README.md", "readme.md", "Readme.md")
_OTHER_GENERATORS_FILES = (
    "package.json",
    "conf.py",
    "_config.yml",
    "book.toml",
    "hugo.toml",
    ".vitepress",
)
# MkDocs stops at a link like `https://[your-host]/`.
_BRACKETED_HOST = re.compile(r"\](?:\(|:)[ \t]*<?(?:\w+:)?//[^\s/)\[\]]*[\[\]]")


def docs_obstacle(root: Path) -> str | None:
    """Why docs/ can't be published as it is; empty if there is nothing to publish, and None if it can."""
    docs = root / "docs"
    if docs.is_symlink():
        return "it is a symbolic link"
    if other := next((name for name in _OTHER_GENERATORS_FILES if os.path.lexists(docs / name)), None):
        return f"its {other} suggests that another tool builds it"
    has_pages = False
    for path in _entries(docs):
        shown = path.relative_to(root).as_posix()
        if path.is_symlink():
            return f"{shown} is a symbolic link"
        if path.is_file() and path.suffix in PAGE_SUFFIXES:
            has_pages = True
            if fault := _fault(path):
                return f"{shown} {fault}"
    return None if has_pages else ""


def site_config(repo: RepoInventory, docs_dir: str, site_dir: str, options: list[str]) -> str:
    """The text of a new mkdocs.yml."""
    docs = repo.tree.root / "docs"
    has_docs = docs_dir == "docs" and docs.is_dir()
    return render(
        "mkdocs.yml",
        name=_without_markup(repo.name()),
        description=_without_markup(repo.description() or _readme_opening(repo)),
        docs_dir=docs_dir,
        site_dir=site_dir,
        has_docs=has_docs,
        excluded=_exclusions(docs) if has_docs else [],
        options=options,
    )


def _readme_opening(repo: RepoInventory) -> str:
    """The first paragraph of the README, which most often says what the project is."""
    path = next((name for name in _READMES if name in repo.files), None)
    try:
        text = read_text(repo.tree, path) if path else ""
        body = parse_document(text, Problems("", ""), syntax=Syntax(has_html=True)).body
    except UnreadableError:
        return ""
    if read_privacy(text).privacy in ("private", "unknown"):
        return ""
    # A paragraph below a subheading is about something else, such as how to install it.
    opening = takewhile(lambda block: not isinstance(block, Heading) or block.level == 1, body.blocks)
    words = [part for part in Body(blocks=tuple(opening)).summary if isinstance(part, str)]
    has_wiki_link = any(link.kind == "wiki" for link in body.links)
    return "" if has_wiki_link else "".join(words)


def plugin_lines(site: SiteConfig, options: list[str]) -> tuple[str, list[str]]:
    """Where to add the plugin to a mkdocs.yml that lacks it, and the lines to add."""
    plugins = site.values.get("plugins")
    if isinstance(plugins, dict):
        return "under `plugins:`", ["  rebasely:", *(f"    {line}" for line in options)]
    entry = plugin_entry(options)
    if plugins is not None:
        return "under `plugins:`", entry
    where = "at the end (`search` is on by default only while there is no `plugins:`)"
    return where, ["plugins:", "  - search", *entry]


def plugin_entry(options: list[str]) -> list[str]:
    return ["  - rebasely:", *(f"      {line}" for line in options)]


def plugin_options(prefix: str) -> list[str]:
    """The lines of options that a new site starts with, in place of the defaults, which are the format's."""
    lines = [
        "stale_on: significant",
        "checks:",
        "  missing-symbol: error",
        "  vanished-name: error",
        "  unmapped-binding: error",
        "  moved-code: warning",
        "  unowned-code: warning",
        "  unmapped-service: warning",
        "  vanished-service: warning",
    ]
    return [f"prefix: {prefix}", *lines] if prefix else lines


def free_folder(root: Path, *names: str) -> str:
    return next(name for name in _numbered(*names) if not os.path.lexists(root / name))


def free_prefix(docs: Path) -> str:
    """A `prefix` that keeps our pages apart from those in docs/; empty if they need none."""
    taken = {path.name.partition(".")[0].casefold() for path in docs.glob("*")}
    return next(name for name in _numbered("handbook") if name not in taken) if taken & _OUR_PLACES else ""


def _numbered(*names: str) -> Iterator[str]:
    return chain(names, (f"{names[-1]}-{number}" for number in count(2)))


def _entries(docs: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(docs):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(folder, name) for name in (*folders, *sorted(files)) if not name.startswith("."))


def _fault(page: Path) -> str:
    """What would stop MkDocs from building a page, if anything."""
    try:
        if page.stat().st_size > 2 * MIB:
            return "is larger than 2 MiB"
        text = page.read_text("utf-8")
    except (OSError, UnicodeDecodeError):
        return "can't be read as UTF-8"
    if "\0" in text:
        return "can't be read as UTF-8"
    return "has a link with brackets in its host" if _BRACKETED_HOST.search(text) else ""


def _without_markup(text: str) -> str:
    """Text that is safe as a site's name or description, which themes put into their pages unescaped."""
    return " ".join(re.sub(r'[<>"]', " ", text).split())


def _exclusions(docs: Path) -> list[str]:
    """A pattern for each private page, and for each README.md beside an index.md, of which MkDocs warns."""
    pages = (path for path in _entries(docs) if path.suffix in PAGE_SUFFIXES and path.is_file())
    paths = [
        page.relative_to(docs).as_posix()
        for page in pages
        if (page.name == "README.md" and page.with_name("index.md").is_file())
        or read_privacy(page.read_text("utf-8-sig")).privacy in ("private", "unknown")
    ]
    return ["/" + re.sub(r"[\[\]*?\\]", r"\\\g<0>", path) for path in paths]
