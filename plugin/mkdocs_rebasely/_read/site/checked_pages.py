"""Reads the pages that are checked where they lie, as a base that is never published."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.body import Body
from ..._model.files import FileSet, is_outside, relative_path
from ..._model.findings import Finding, Severity
from ..._model.format import FormatRules, Syntax
from ..._model.notes import Note, Notebook
from ..._model.options import Options
from ..._model.patterns import Pattern
from ..._model.resolver import FileTarget
from ..._repo.cache import BuildCache
from ..._repo.problems import Problems, UnreadableError
from ..._repo.text import read_text
from ..._repo.tree import WorkTree
from ..formats.describes import with_describes, with_patterns_from_root
from ..formats.rebasely import FOLDER_NAMES
from ..markdown.frontmatter import find_header, parse_document
from ..privacy.files import is_excluded
from ..privacy.marks import read_privacy
from ..references import ReferenceFinder
from .config import CHECKED_SUFFIXES
from .option_lines import find_option, item_of
from .pages import says_what_it_describes, with_tabs_as_admonitions

_SYNTAX = Syntax(has_html=True, has_admonitions=True)
# The site does not depend on these pages, so by default none of them fails its build.
CHECKED_PAGES = FormatRules(
    "pages",
    max_levels=dict.fromkeys(("unreadable", "limit", "frontmatter"), Severity.WARNING),
    syntax=_SYNTAX,
)


def read_checked_pages(
    tree: WorkTree,
    base: Base,
    describing: Collection[Path],
    notes: Collection[str],
    options: Options,
    cache: BuildCache,
) -> Base:
    """Fills in the base with the pages of `also_check`, and with the site's own that are `describing` code.

    `notes` has the absolute paths of the notes, which are left to their bases.
    """
    named, findings = _named_pages(tree, options)
    own = [path for file in describing if (path := relative_path(file, tree.root)) in tree.files]
    # A symbolic link such as CLAUDE.md is the page that it leads to.
    real = {path: tree.follow(path) for path in (*named, *own)}
    paths = sorted(
        {path for path in real.values() if FileTarget(base, path, is_folder=False).file not in notes}
    )
    finder = ReferenceFinder(tree, base, options.repo_url, cache)
    pages = []
    for path in paths:
        page, found = _read_page(tree, path, finder, cache)
        if page.describes:
            page = with_patterns_from_root(page, tree.files)
            page = replace(page, privacy="private") if is_excluded(tree, path, options.hidden) else page
        pages.append(page)
        findings += found
    referring = {real[path] for path in named}
    base = finder.in_pages(base, [page for page in pages if page.path in referring])
    # Whether a page without `describes` was parsed is chance, so nothing may depend on its text.
    kept = tuple(page if page.describes else replace(page, body=Body()) for page in pages)
    return replace(base, notebook=Notebook(".", None, kept, (), tuple(findings)))


def is_checkable(path: str) -> bool:
    """Whether a file is a page, and is not in a folder with rules of its own."""
    return path.lower().endswith(CHECKED_SUFFIXES) and not any(
        name in FOLDER_NAMES or name == "node_modules" for name in path.split("/")
    )


def _named_pages(tree: WorkTree, options: Options) -> tuple[set[str], list[Finding]]:
    """The pages that `also_check` names, and a finding for each pattern that names none."""
    selected: set[str] = set()
    findings = []
    starts = list(_starts(tree, options.folder))
    for index, pattern in enumerate(options.also_check):
        found = (_pages_matching(pattern, files, tree.files) for files in starts)
        pages = next(filter(None, found), [])
        if pattern.is_exclusion:
            selected.difference_update(pages)
            continue
        selected.update(pages)
        if not (
            pages or any(tree.repository.absent.seen_from(files.prefix).matching(pattern) for files in starts)
        ):
            message = f"`{pattern.text}` in `also_check` matches no Markdown file"
            file, option = find_option(options.folder / options.file_name, "also_check")
            entry = item_of(option, index)
            place = relative_path(file, tree.root), entry.line if entry else 1, pattern.text
            hint = starts[0].unmatched_hint(pattern).replace("the code has", "the pages have")
            findings.append(Finding("unmatched-pattern", *place, message, hint, level=Severity.WARNING))
    return selected, findings


def _starts(tree: WorkTree, site_folder: Path) -> Iterator[FileSet]:
    """The files as seen from the root unless the site lies above it, from mkdocs.yml, and from the top."""
    root: Sequence[Path] = [tree.root] if site_folder.is_relative_to(tree.root) else []
    for folder in dict.fromkeys((*root, site_folder, tree.top)):
        if not is_outside(prefix := relative_path(folder, tree.top)):
            yield tree.files.seen_from(f"{prefix}/".removeprefix("./"))


def _pages_matching(pattern: Pattern, files: FileSet, from_root: FileSet) -> list[str]:
    paths = (files.from_top(path) for path in files.matching(pattern))
    return [from_root.from_root(path) for path in paths if is_checkable(path)]


def _read_page(
    tree: WorkTree, path: str, finder: ReferenceFinder, cache: BuildCache
) -> tuple[Note, Sequence[Finding]]:
    """A page is parsed only if it describes code or may have a dead reference."""
    id_ = tree.files.from_top(path) if is_outside(path) else path
    unparsed = Note(id_, path, "page", id_, Body())
    try:
        text = with_tabs_as_admonitions(read_text(tree, path))
        header = find_header(text)
        if says_what_it_describes(text) or finder.suspects(path, text[(header and header.end) or 0 :]):
            return cache.get((parse_page, id_, path, text), partial(parse_page, text, id_, path))
    except UnreadableError as error:
        return replace(unparsed, is_damaged=True), [error.finding(path, id_)]
    return unparsed, ()


def parse_page(text: str, id_: str, path: str) -> tuple[Note, Sequence[Finding]]:
    """A page with its findings. Raises `UnreadableError`."""
    problems = Problems(path, id_, shape_rule="frontmatter")
    syntax = replace(_SYNTAX, is_mdx=path.lower().endswith(".mdx"))
    document = parse_document(with_tabs_as_admonitions(text), problems, syntax=syntax)
    body, fields = document.body, document.fields
    page = Note(id_, path, "page", body.title.text if body.title else id_, body)
    # The rest of the frontmatter is another tool's, which may be less strict.
    if not says_what_it_describes(text):
        return page, ()
    if fields:
        page = with_describes(page, fields)
        fields.problems = Problems(path, id_)
        owners = tuple(owner.text for owner in fields.texts("owner"))
        page = replace(page, title=fields.text("title") or page.title, owners=owners)
    return replace(
        page, is_damaged=document.is_damaged, privacy=read_privacy(text).privacy
    ), problems.findings
