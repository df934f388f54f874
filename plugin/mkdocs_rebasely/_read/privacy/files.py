"""Says which files of the repository may be shown: in an embed, or in a stale note's banner."""

from contextlib import suppress

from ..._model.excerpts import Refusal
from ..._model.findings import Severity
from ..._model.history import History
from ..._model.options import HiddenPages
from ..._repo.problems import UnreadableError
from ..._repo.text import read_text
from ..._repo.tree import WorkTree
from ..site.config import CHECKED_SUFFIXES
from .marks import read_privacy


def why_not_to_embed(tree: WorkTree, path: str, hidden: HiddenPages | None) -> Refusal | None:
    repository, start = tree.repository, f"{path} is not embedded"
    if is_excluded(tree, path, hidden):
        hint = "Link to it instead, or take it out of `exclude_docs` and `draft_docs`."
        return Refusal("held-back", f"{start}: mkdocs.yml keeps it out of the site", hint)
    if not repository.git or repository.failure:
        message = f"{start}: an embed shows only what git tracks, and git can't list this folder"
        return Refusal("held-back", message, "Build from a clone that git can read.", Severity.INFO)
    names = _names(tree, path)
    if not repository.tracked.issuperset(names):
        hint = "If it may be published, add it with `git add`."
        return Refusal("held-back", f"{start}: git neither tracks it nor has staged it", hint)
    if names[-1].lower().endswith(CHECKED_SUFFIXES):
        with suppress(UnreadableError):
            text = read_text(tree, path)
            if "%%" in text or "<!--" in text or read_privacy(text).privacy in ("private", "unknown"):
                message = f"{start}: it is marked as private, or its source would show its comments"
                return Refusal("held-back", message, "Link to it instead.")
    return None


def quotable_files(tree: WorkTree, history: History, hidden: HiddenPages | None) -> frozenset[str]:
    """The changed files of stale notes that an embed could show, under their former names too.

    No page is among them, since what it said before may have been private.
    """
    stale = (freshness for freshness in history.freshness.values() if freshness.state == "stale")
    names = {(file.path, file.former_path) for freshness in stale for file in freshness.files if file.lines}
    refused = {
        path
        for path, former in names
        if any(name.lower().endswith(CHECKED_SUFFIXES) for name in (path, former))
        or why_not_to_embed(tree, path, hidden)
        or is_excluded(tree, former, hidden)
    }
    return frozenset({path for path, _ in names} - refused)


def is_excluded(tree: WorkTree, path: str, hidden: HiddenPages | None) -> bool:
    """Whether mkdocs.yml keeps a file out of the site."""
    return hidden is not None and any(hidden.hides_file(tree.top / name) for name in _names(tree, path))


def _names(tree: WorkTree, path: str) -> tuple[str, str]:
    """A file's path from the top of the repository, and where that leads if it is a symbolic link."""
    name = tree.files.from_top(path)
    return name, tree.repository.links.get(name, name)
