"""Recognises the web addresses of the repository's own files."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..._model.base import Origin
from ..._repo.git import Git
from ..._repo.problems import UnreadableError
from ..._repo.text import read_text
from ..._repo.tree import WorkTree

_USUAL_BRANCHES = ("main", "master")
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod")
_DECLARED = re.compile(
    r"""^\W*(?:repository|source(?:[ _-]code)?|module)\b[^/]{1,80}?"""
    r"""(?:://|\s|@)(?P<host>git(?:hub|lab)\.com|codeberg\.org|bitbucket\.org)[/:](?P<name>[\w.-]+/[\w.-]+)""",
    re.IGNORECASE | re.MULTILINE,
)


def own_address(tree: WorkTree, origin: Origin, repo_url: str) -> re.Pattern[str] | None:
    """Matches what stands before the path in the address of a file on the main branch."""
    urls = list(filter(None, (origin.url, repo_url))) or _declared_urls(tree)
    sites = sorted({re.sub(r"^\w+://(?:www\.)?|(?:\.git)?/*$", "", url) for url in urls})
    if not sites:
        return None
    starts = [rf"{re.escape(site)}/(?:-/)?(?:blob|tree|raw|edit|src)(?:/branch)?" for site in sites]
    starts += (
        re.escape(site.replace("github.com/", "raw.githubusercontent.com/", 1))
        for site in sites
        if site.startswith("github.com/")
    )
    branches = "|".join(map(re.escape, _main_branch_names(Git(tree.top), origin.branch)))
    return re.compile(rf"(?i:https?://(?:www\.)?(?:{'|'.join(starts)}))/(?:refs/heads/)?(?:{branches})/")


def _declared_urls(tree: WorkTree) -> Iterator[str]:
    """Where the manifests at the top say that the repository is. A clone of a clone has no web remote."""
    for name in _MANIFESTS:
        with suppress(UnreadableError):
            if declared := _DECLARED.search(read_text(tree, tree.files.from_root(name))):
                yield f"{declared['host']}/{declared['name']}"


def _main_branch_names(git: Git, default: str) -> list[str]:
    """The names by which an address may mean the main branch.

    A forge redirects a branch's former name to the new one, unless another branch has that name.
    """
    listing = git.answer("for-each-ref", "--format=%(refname:lstrip=3)", "refs/remotes").split("\n")
    return [*filter(None, ("HEAD", default)), *(name for name in _USUAL_BRANCHES if name not in listing)]
