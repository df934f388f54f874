"""Addresses of files and commits on the site that hosts the repository."""

from dataclasses import dataclass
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
