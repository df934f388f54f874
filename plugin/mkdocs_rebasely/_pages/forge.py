"""Addresses of files and commits on the forge: the site that hosts the repository."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from msgspec import Struct
from msgspec.structs import replace

from .._model.base import Base, Origin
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
    source: str = ""
    """What shows a file as text where the forge would render it, and so show no lines."""


# Notes give lines in GitHub's own form, which is passed on as written.
_GITHUB = _Layout(
    "/blob/{branch}/{path}",
    "/tree/{branch}/{path}",
    "/edit/{branch}/{path}",
    compare="/compare/{old}...{new}",
    line="",
    lines="",
    source="?plain=1",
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
        source="?plain=1",
    ),
    r"[^/]*(codeberg|forgejo|gitea)": _Layout(
        "/src/branch/{branch}/{path}",
        edit="/_edit/{branch}/{path}",
        compare="/compare/{old}...{new}",
        lines="#L{first}-L{last}",
        source="?display=source",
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
    r".+/_git/": _Layout(
        "?path=/{path}&version=GB{branch}", line=_AZURE_LINES, lines=_AZURE_LINES, source="&_a=contents"
    ),
    r"[^/]+/~": _Layout("/tree/{branch}/item/{path}", source="?view-source"),
}
# Bitbucket Server is cloned from other addresses than it is browsed at.
_BITBUCKET_SERVER = re.compile(
    r"(.+//(?![^/]*gitlab).+(?=/scm/)|.+//[^/]*bitbucket(?!\.org/)[^/]*)(?:/scm)?/(~?)([^/]+)/([^/]+)"
)

_RENDERED = re.compile(
    r"\.(?:md|mdx|markdown|mdown|mkdn?|rst|adoc|asciidoc|org|textile|rdoc|pod|creole|(?:media)?wiki|csv|tsv"
    r"|ipynb|svg)$",
    re.IGNORECASE,
)
# A repository's address, and what follows it in that of a file or a folder: a branch, and then a path.
_PAGE_WITHIN = re.compile(
    r"(.+?)/-/(?:tree|blob)/(.+)"
    r"|(\w+://(?![^/]*(?:gitlab|azure))[^/]+/[^/]+/[^/]+)/(?:tree|blob|src(?:/branch)?)/(.+)"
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
        if page := _PAGE_WITHIN.fullmatch(address):
            address = page[1] or page[3]
            branch = branch or _branch_before_path(unquote(page[2] or page[4]), base)
        if clone := _BITBUCKET_SERVER.fullmatch(address):
            site, is_personal, owner, name = clone.groups()
            owner = f"users/{owner}" if is_personal else f"projects/{owner.upper()}"
            address = f"{site}/{owner}/repos/{name}"
        address = re.sub(r"(/repos/[^/]+)/browse(?:/.*)?$", r"\1", address)
        site = address.partition("//")[2]
        layout = next((layout for start, layout in _LAYOUTS.items() if re.match(start, site)), _GITHUB)
        is_web = parts.scheme in ("http", "https")
        return cls(base, address if is_web else "", branch or base.origin.branch or "main", layout)

    def file(self, path: str, fragment: str = "") -> str:
        """The page of a file or folder. A fragment such as `L10-L20` takes the forge's own form."""
        forge, is_folder = self, self.base.files.is_folder(path)
        path, origin = self.base.files.from_top(path), self.base.origin
        while folder := _submodule_of(path, origin):
            path, origin = path[len(folder) :] or ".", origin.submodules[folder]
            forge = self._at_commit(origin)
        layout = forge.layout
        address = forge._address((is_folder and layout.folder) or layout.file, path)
        lines = line_range(fragment)
        if address and lines and _RENDERED.search(path):
            address += layout.source
        if address and lines and layout.line:
            first, last = lines
            form = layout.line if first == last else layout.lines
            return address + form.format(first=first, last=last, after=last + 1)
        return f"{address}#{quote(fragment)}" if address and fragment else address

    def edit(self, path: str) -> str:
        path = self.base.files.from_top(path)
        return "" if _submodule_of(path, self.base.origin) else self._address(self.layout.edit, path)

    def commit(self, sha: str) -> str:
        return self.url and self.url + self.layout.commit.format(sha=sha)

    def compare(self, old: str, new: str) -> str:
        form = self.layout.compare
        return self.url + form.format(old=old, new=new) if self.url and form and old else ""

    def _at_commit(self, submodule: Origin) -> "Forge":
        forge = Forge.of(replace(self.base, origin=submodule))
        file = forge.layout.file.replace("/src/branch/", "/src/commit/").replace("=GB", "=GC")
        return replace(forge, layout=forge.layout._replace(file=file))

    def _address(self, form: str, path: str) -> str:
        """The page of a path from the top of the repository."""
        rest = form.format(branch=quote(self.branch), path="" if path == "." else quote(path))
        return self.url + rest.removesuffix("/item/").removesuffix("/") if self.url and form else ""


def _submodule_of(path: str, origin: Origin) -> str:
    return next((folder for folder in origin.submodules if f"{path}/".startswith(folder)), "")


def _branch_before_path(rest: str, base: Base) -> str:
    """A branch may hold a slash, so it ends where a path of the repository starts."""
    names, files = rest.partition("/item/")[0].split("/"), base.files.seen_from("")
    for count in range(1, len(names)):
        if files.is_folder(path := "/".join(names[count:])) or path in files:
            return "/".join(names[:count])
    return rest if rest == base.origin.branch else names[0]
