"""Addresses of files and commits on the forge: the site that hosts the repository."""

import re
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from msgspec import Struct

from .._model.base import Base
from .._model.nodes import line_range


class _Layout(NamedTuple):
    """What one kind of forge adds to a repository's address to reach each of its pages."""

    file: str
    folder: str = ""
    """Empty where it is that of a file."""
    edit: str = ""
    """Empty where there is no editor to link to."""
    commit: str = "/commit/{sha}"
    compare: str = ""
    """Empty where there is no page for the diff between two commits."""
    line: str = "#L{first}"
    lines: str = "#L{first}-{last}"


# Notes give lines in GitHub's own form, which is passed on as written.
_GITHUB = _Layout(
    "/blob/{branch}/{path}",
    "/tree/{branch}/{path}",
    "/edit/{branch}/{path}",
    compare="/compare/{old}...{new}",
    line="",
    lines="",
)
_AZURE_LINES = "&line={first}&lineEnd={after}&lineStartColumn=1&lineEndColumn=1"
# The first pattern that a repository's address, less its scheme, starts with decides.
_LAYOUTS = {
    r"[^/]*gitlab": _Layout(
        "/-/blob/{branch}/{path}",
        "/-/tree/{branch}/{path}",
        "/-/edit/{branch}/{path}",
        "/-/commit/{sha}",
        "/-/compare/{old}...{new}",
    ),
    r"[^/]*(codeberg|forgejo|gitea)": _Layout(
        "/src/branch/{branch}/{path}",
        edit="/_edit/{branch}/{path}",
        compare="/compare/{old}...{new}",
        lines="#L{first}-L{last}",
    ),
    r"(www\.)?bitbucket\.org/": _Layout(
        "/src/{branch}/{path}",
        edit="/src/{branch}/{path}?mode=edit",
        commit="/commits/{sha}",
        compare="/branches/compare/{new}%0D{old}",
        line="#lines-{first}",
        lines="#lines-{first}:{last}",
    ),
    # Bitbucket Server, Azure DevOps and sourcehut are known by their paths, on any host.
    r".+/(projects|users)/[^/]+/repos/[^/]+$": _Layout(
        "/browse/{path}?at={branch}", commit="/commits/{sha}", line="#{first}", lines="#{first}-{last}"
    ),
    r".+/_git/": _Layout("?path=/{path}&version=GB{branch}", line=_AZURE_LINES, lines=_AZURE_LINES),
    r"[^/]+/~": _Layout("/tree/{branch}/item/{path}"),
}
# Bitbucket Server is cloned from other addresses than it is browsed at.
_BITBUCKET_SERVER = re.compile(
    r"(.+//(?![^/]*gitlab).+(?=/scm/)|.+//[^/]*bitbucket(?!\.org/)[^/]*)(?:/scm)?/(~?)([^/]+)/([^/]+)"
)


class Forge(Struct, frozen=True):
    """Where a base's repository is hosted. Each method gives an empty address where that is not known."""

    base: Base
    url: str
    branch: str
    layout: _Layout

    @classmethod
    def of(cls, base: Base, url: str = "", branch: str = "") -> "Forge":
        """The forge that the site's own settings name, or else the one that git knows."""
        parts = urlsplit(url or base.origin.url)
        host = parts.netloc.rpartition("@")[2]
        address = f"{parts.scheme}://{host}{parts.path.rstrip('/').removesuffix('.git')}"
        if clone := _BITBUCKET_SERVER.fullmatch(address):
            site, is_personal, owner, name = clone.groups()
            owner = f"users/{owner}" if is_personal else f"projects/{owner.upper()}"
            address = f"{site}/{owner}/repos/{name}"
        address = re.sub(r"(/repos/[^/]+)/browse$", r"\1", address)
        site = address.partition("//")[2]
        layout = next((layout for start, layout in _LAYOUTS.items() if re.match(start, site)), _GITHUB)
        is_web = parts.scheme in ("http", "https")
        return cls(base, address if is_web else "", branch or base.origin.branch or "main", layout)

    def file(self, path: str, fragment: str = "") -> str:
        """The page of a file or folder. A fragment such as `L10-L20` takes the forge's own form."""
        layout = self.layout
        address = self._address((self.base.files.is_folder(path) and layout.folder) or layout.file, path)
        if address and layout.line and (lines := line_range(fragment)):
            first, last = lines
            form = layout.line if first == last else layout.lines
            return address + form.format(first=first, last=last, after=last + 1)
        return f"{address}#{quote(fragment)}" if address and fragment else address

    def edit(self, path: str) -> str:
        return self._address(self.layout.edit, path)

    def commit(self, sha: str) -> str:
        return self.url and self.url + self.layout.commit.format(sha=sha)

    def compare(self, old: str, new: str) -> str:
        form = self.layout.compare
        return self.url + form.format(old=old, new=new) if self.url and form and old else ""

    def _address(self, form: str, path: str) -> str:
        path = self.base.files.from_top(path)
        rest = form.format(branch=quote(self.branch), path="" if path == "." else quote(path))
        return self.url + rest.removesuffix("/item/").removesuffix("/") if self.url and form else ""
