"""Reads all that the options name."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache as memoize
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from .._model.base import Base, Origin
from .._model.files import is_outside, relative_path
from .._model.findings import Finding, UsageError
from .._model.forbid import forbidden_pairs
from .._model.knowledge import Knowledge
from .._model.moves import Moves
from .._model.notes import Note, Notebook
from .._model.options import BaseOptions, Options
from .._model.resolver import FileTarget
from .._model.scope import Scope
from .._repo.cache import BuildCache
from .._repo.git import repository_top
from .._repo.origin import read_origin
from .._repo.repository import Repository
from .._repo.text import is_editor_litter
from .._repo.tree import WorkTree
from .changes import read_changes, read_page_changes
from .code import read_code
from .formats import FORMATS, locate_bases, read_base
from .formats.rebasely.unlisted import unlisted_folders
from .formats.status.supersession import supersede_across
from .history import explain_unlisted, read_history
from .history.log import cached_log
from .history.moves import read_moves, unchanged_notes
from .history.services import vanished_services
from .linked.described_symbols import in_doubt_without_symbols, missing_symbols
from .linked.excerpts import read_excerpts
from .linked.files import line_counts, refused_images
from .privacy.files import quotable_files
from .privacy.notes import private_files
from .references import ReferenceFinder
from .site.checked_pages import CHECKED_PAGES, read_checked_pages
from .site.pages import read_site_pages

_GRANT_ACCESS = "Let this user list and enter the folder, as `chmod +rx` does."


def load(
    options: Options,
    cache: BuildCache | None = None,
    site_pages: Mapping[str, Path] | None = None,
    scope: Scope = Scope.ALL,
) -> Knowledge:
    """Reads the bases, and the site's own pages by their paths in `docs_dir`. Raises `UsageError`."""
    cache = cache or BuildCache()
    try:
        located = locate_bases(options)
    except PermissionError as error:
        raise UsageError(f"{error.filename} is unreadable: {error.strerror}. {_GRANT_ACCESS}") from error
    # Bases in one repository share its listing and its origin.
    repository_at, origin_at = memoize(Repository), memoize(read_origin)

    def origin_of(tree: WorkTree) -> Origin:
        return origin_at(tree.git, tree.repository.nested)

    trees = [WorkTree(base.root or options.folder, repository_at) for base in located]
    # Reports on several bases need one root that all of them can be named from.
    root = trees[0].root if located and not located[0].name else options.root or options.folder
    with ThreadPoolExecutor(1) as pool:
        # Git lists commits and edits while files are parsed. If it fails, `read_history` meets that again.
        for tree in {
            candidate.top: candidate for candidate in trees if candidate.git and Scope.NOTES in scope
        }.values():
            pool.submit(cached_log, tree, cache)
            pool.submit(getattr, tree.repository, "touched")
        read = [
            _read_with_code(*pair, root, options, cache, scope) for pair in zip(trees, located, strict=True)
        ]
    bases = tuple(
        _complete(replace(base, origin=origin_of(tree)), tree, given, options, cache, scope)
        for base, tree, given in zip(supersede_across(read), trees, located, strict=True)
    )
    tree_of = dict(zip(bases, trees, strict=True))
    private = frozenset(private_files(tree_of))
    pages = read_site_pages(site_pages or {}, bases, root, cache, options.hidden, has_private=bool(private))
    findings = (*unlisted_folders(bases, options.folder, root), *_git_notices(trees, bases))
    excerpts = read_excerpts(tree_of, pages, cache, options.hidden) if Scope.NOTES in scope else {}
    knowledge = Knowledge(root, bases, pages, findings, excerpts, private)
    if Scope.NOTES not in scope or not (options.also_check or any(page.describes_code for page in pages)):
        return knowledge
    tree = WorkTree(options.folder, repository_at)
    # From the same root as the notes, they are named alike in every report.
    tree = WorkTree(root, repository_at) if tree.top == (repository_top(root) or root) else tree
    return replace(knowledge, checked=_checked_pages(knowledge, tree, origin_of(tree), options, cache, scope))


def _checked_pages(
    knowledge: Knowledge, tree: WorkTree, origin: Origin, options: Options, cache: BuildCache, scope: Scope
) -> Base:
    base = Base(
        "", CHECKED_PAGES, tree.root, tree.files, relative_path(tree.root, knowledge.root), origin=origin
    )
    base = replace(base, absent=tree.repository.absent.seen_from(tree.files.prefix))
    describing = [page.file for page in knowledge.site_pages if page.describes_code]
    notes = {FileTarget(home, note.path, is_folder=False).file for note, home in knowledge.base_of.items()}
    base = read_checked_pages(tree, base, describing, notes | knowledge.private_files, options, cache)
    base = replace(base, missing_symbols=missing_symbols(tree, base, cache))
    moves = read_moves(tree, base, cache, of_code=True, uncommitted=options.uncommitted)
    base = _with_history(replace(base, moves=moves), tree, options, cache, scope)
    if options.compare_to and Scope.CHANGES in scope:
        base = replace(base, changes=read_page_changes(tree, base, notes, options.compare_to))
    return base


def _git_notices(trees: Sequence[WorkTree], bases: Sequence[Base]) -> Iterator[Finding]:
    """One for each repository that git could not list, unless a base's history says so already."""
    told = {base.top for base in bases if any(map(_is_notice, base.history.findings))}
    for repository in dict.fromkeys(tree.repository for tree in trees):
        if repository.failure and repository.top not in told:
            yield Finding("history-unavailable", ".", 1, "history", *explain_unlisted(repository.failure))


def _is_notice(finding: Finding) -> bool:
    return finding.rule == "history-unavailable"


def _read_with_code(
    tree: WorkTree, located: BaseOptions, root: Path, options: Options, cache: BuildCache, scope: Scope
) -> Base:
    base = read_base(tree, located, relative_path(tree.root, root), cache)
    if not (base.architecture and Scope.MAP in scope):
        return base
    wrangler = wrangler_paths(tree, root, options)
    forbidden = frozenset(forbidden_pairs(options.forbid, list(base.components), base.name))
    has_places = Scope.PLACES in scope
    code = read_code(tree, base.architecture, wrangler, cache, has_places=has_places, forbidden=forbidden)
    return replace(base, code=code, architecture=base.architecture.with_technologies(code.technologies))


def _complete(
    base: Base, tree: WorkTree, located: BaseOptions, options: Options, cache: BuildCache, scope: Scope
) -> Base:
    """Adds what history and the linked files say. Raises `UsageError` for a base with nothing in it."""
    findings = list(_unreadable_folders(tree, located))
    base = replace(base, absent=tree.repository.absent.seen_from(tree.files.prefix))
    is_empty = not (base.notebook or base.architecture or base.workflows)
    if is_empty and findings:
        base = replace(base, notebook=Notebook.refused(findings[0]))
    elif is_empty:
        fix = base.format.hints.add_note
        raise UsageError(
            f"The knowledge base in {tree.root} holds nothing to publish. {fix}. Files that git ignores, "
            "and symbolic links that leave the repository, are not read."
        )
    if Scope.NOTES in scope:
        base = replace(base, missing_symbols=missing_symbols(tree, base, cache))
    if scope & (Scope.NOTES | Scope.MAP | Scope.DIFFS):
        # A review records the code on disk as well.
        uncommitted = options.uncommitted or Scope.DIFFS in scope
        moves = read_moves(tree, base, cache, of_code=Scope.NOTES in scope, uncommitted=uncommitted)
        base = replace(base, moves=moves)
    if base.architecture and Scope.MAP in scope:
        vanished = vanished_services(tree, base.architecture, base.code, cache)
        base = replace(base, code=replace(base.code, vanished_services=vanished))
    if base.notebook and Scope.NOTES in scope:
        base = _with_history(base, tree, options, cache, scope)
        base = ReferenceFinder(tree, base, options.repo_url, cache).in_notes(base)
        base = replace(base, line_counts=line_counts(tree, base))
        base = replace(base, quotable_files=quotable_files(tree, base.history, options.hidden))
        findings += refused_images(tree, base, options.hidden)
    base = replace(base, findings=(*base.findings, *findings))
    if options.compare_to and Scope.CHANGES in scope:
        base = replace(base, changes=read_changes(tree, base, located, options.compare_to, cache))
    return base


def _with_history(base: Base, tree: WorkTree, options: Options, cache: BuildCache, scope: Scope) -> Base:
    notes = [note for note in base.notes_with_index if note.describes or base.format is not CHECKED_PAGES]
    if Scope.DIFFS in scope:
        notes = [_following(base.moves, note) for note in notes]
    history = read_history(tree, notes, cache, options, keeps_diffs=Scope.DIFFS in scope)
    if tree.repository.failure and len(options.bases) > 1:
        # `_git_notices` gives one for all the bases.
        history = replace(
            history, findings=tuple(finding for finding in history.findings if not _is_notice(finding))
        )
    base = replace(base, history=in_doubt_without_symbols(history, base, is_followed=Scope.DIFFS in scope))
    if Scope.DIFFS not in scope:
        return base
    unchanged = unchanged_notes(tree, base, cache, uncommitted=options.uncommitted)
    return replace(base, moves=replace(base.moves, unchanged=unchanged))


def _following(moves: Moves, note: Note) -> Note:
    """The note with patterns for where its code has moved too, so that a review sees changes there."""
    patterns = moves.with_new_places(note)
    return note if patterns == note.describes else replace(note, describes=patterns)


def _unreadable_folders(tree: WorkTree, located: BaseOptions) -> Iterator[Finding]:
    """A finding for each outermost one that may hold some of the base's own files."""
    unreadable = set(map(PurePosixPath, tree.repository.unreadable_folders))
    folders = FORMATS[located.format].folders(located)
    own = [PurePosixPath(tree.files.from_top(tree.follow(name))) for name in folders]
    for folder in sorted(candidate for candidate in unreadable if unreadable.isdisjoint(candidate.parents)):
        is_above = any(own_folder.is_relative_to(folder) for own_folder in own)
        within = (folder.relative_to(own_folder) for own_folder in own if folder.is_relative_to(own_folder))
        if is_above or any(not is_editor_litter(str(inner_path)) for inner_path in within):
            path, message = tree.files.from_root(str(folder)), "the folder can't be read: Permission denied"
            yield Finding("unreadable", path, 1, folder.name, message, _GRANT_ACCESS)


def wrangler_paths(tree: WorkTree, root: Path, options: Options) -> list[str]:
    """The wrangler configs that the options name, from the root or else from mkdocs.yml."""
    paths = []
    for typed in options.wrangler:
        choices = [relative_path(start / typed, tree.root) for start in (root, options.folder)]
        paths.append(next((path for path in choices if path in tree.files), choices[0]))
    is_one_of_several = len(options.bases) > 1
    return [path for path in paths if not (is_one_of_several and is_outside(path))]
