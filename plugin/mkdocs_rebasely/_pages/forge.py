"""Addresses of files and commits on the site that hosts the repository."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

from .._model.base import Base

# The paths to a file, a folder, the editor and a commit.
_GITHUB = ("blob/{}", "tree/{}", "edit/{}", "commit/{}")
_GITEA = ("src/branch/{}", "src/branch/{}", "_edit/{}", "commit/{}")
_BY_HOST = {
    "gitlab": ("-/blob/{}", "-/tree/{}", "-/edit/{}", "-/commit/{}"),
    "bitbucket": ("src/{}", "src/{}", "src/{}?mode=edit", "commits/{}"),
    "codeberg": _GITEA,
    "forgejo": _GITEA,
    "gitea": _GITEA,
}
_MKDOCS_DEFAULT_EDIT_URIS = ("edit/master/docs/", "src/default/docs/")
_BRANCH_AND_PATH = re.compile(r"(?:^|/)(?:_?edit|blob|tree|src(?:/branch)?)/([^?{]+)")


@dataclass(frozen=True, slots=True)
class Forge:
    """Each method gives an empty address where the forge is not known."""

    base: Base
    url: str = ""
    branch: str = ""

    @classmethod
    def of(cls, base: Base, url: str = "", branch: str = "") -> "Forge":
        """The site's own settings come before what git knows."""
        parts = urlsplit(url or base.origin.url)
        host = parts.netloc.rpartition("@")[2]
        address = f"{parts.scheme}://{host}{parts.path.rstrip('/').removesuffix('.git')}"
        return cls(
            base, address if parts.scheme in ("http", "https") else "", branch or base.origin.branch or "main"
        )

    def file(self, path: str, fragment: str = "") -> str:
        address = self._address(1 if self.base.files.is_folder(path) else 0, self._on_branch(path))
        return f"{address}#{quote(fragment)}" if address and fragment else address

    def edit(self, path: str) -> str:
        return self._address(2, self._on_branch(path))

    def commit(self, sha: str) -> str:
        return self._address(3, sha)

    def _on_branch(self, path: str) -> str:
        return f"{self.branch}/{self.base.files.from_top(path)}".removesuffix("/.")

    def _address(self, purpose: int, rest: str) -> str:
        if not self.url:
            return ""
        host = self.url.split("/")[2]
        paths = next((paths for name, paths in _BY_HOST.items() if name in host), _GITHUB)
        return f"{self.url}/{paths[purpose].format(quote(rest))}"


@dataclass(frozen=True, slots=True)
class Hosting:
    """What mkdocs.yml says about its repository."""

    folder: Path
    docs_dir: Path
    repo_url: str
    edit_uri: str

    def forge(self, base: Base) -> Forge:
        is_in_another_repository = base.origin.url and not self.folder.is_relative_to(base.top)
        return (
            Forge.of(base) if is_in_another_repository else Forge.of(base, self.repo_url, self._branch(base))
        )

    def _branch(self, base: Base) -> str:
        match = _BRANCH_AND_PATH.search(self.edit_uri)
        if not match or (self.edit_uri in _MKDOCS_DEFAULT_EDIT_URIS and base.origin.branch):
            return ""
        # Only by the folder after it can a branch with a slash be told.
        rest = match[1].rstrip("/")
        folder = f"/{self.docs_dir.as_posix().removeprefix(f'{base.top.as_posix()}/')}"
        return rest.removesuffix(folder) if rest.endswith(folder) else rest.split("/")[0]
