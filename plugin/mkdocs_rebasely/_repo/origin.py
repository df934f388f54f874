"""Asks git where the repository is hosted."""

import re
from collections.abc import Sequence
from urllib.parse import quote, urlsplit

from .._model.base import Origin
from .git import Git
from .repository import Repository

_REMOTE = re.compile(r"^(\S+)\t(.+) \(fetch\)", re.MULTILINE)
# One letter before the colon is a Windows drive.
_SCP_LIKE = re.compile(r"((?:[^/]*@)?[^/:@]{2,}):(?!//|:)(.+)")
_HOST = re.compile(r"[\w.-]+|[0-9a-f:]+")
# A public forge's other names: ssh.github.com, altssh.bitbucket.org, or an alias such as github.com-work.
_PUBLIC_HOST = re.compile(
    r"(?:.+\.)?(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|git\.sr\.ht"
    r"|dev\.azure\.com|visualstudio\.com)(?:[-_][^.]+)?"
)
# Any other name that only somebody's SSH settings can explain: work, git.example.com-work, github.com.work.
_ALIAS = re.compile(r"[^.:]+|.+\.(?!xn--)[^.]*[-_][^.]*|github\.(?:com\.)?[^.]+")
_BITBUCKET_SERVER_PORT = 7999
_OURS = "refs/heads/"


def read_origin(git: Git | None, nested: Sequence[str] = ()) -> Origin:
    """The web address of the remote, and the branch that links should lead to.

    `nested` has the folders of the repositories within this one.
    """
    if git is None:
        return Origin()
    remote, url = _remote(git)
    return Origin(url, _branch(git, remote), _submodules(git, nested))


def _submodules(git: Git, folders: Sequence[str]) -> dict[str, Origin]:
    origins = {}
    for folder in folders:
        inner = Git(git.top / folder)
        commit = inner.answer("rev-parse", "--verify", "HEAD")
        nested = Repository(inner.top).nested if (inner.top / ".gitmodules").exists() else ()
        origins[folder] = Origin(commit and _remote(inner)[1], commit, _submodules(inner, nested))
    return origins


def _remote(git: Git) -> tuple[str, str]:
    """The name and the web address of the main remote."""
    remotes = dict(_REMOTE.findall(git.answer("remote", "--verbose")))
    remote = "origin" if "origin" in remotes else next(iter(remotes), "")
    return remote, _web_address(remotes.get(remote, ""))


def _web_address(address: str) -> str:
    """The site of a remote, without credentials; nothing where it can't be told."""
    if scp_like := _SCP_LIKE.fullmatch(address):
        address = f"ssh://{scp_like[1]}/{scp_like[2]}"
    try:
        parts = urlsplit(address)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return ""
    is_web = parts.scheme in ("http", "https")
    is_known = is_web or parts.scheme in ("ssh", "git", "git+ssh", "ssh+git")
    path = parts.path.strip("/").removesuffix(".git").rstrip("/")
    # An `@` further on is the end of a password that holds a slash.
    if not (is_known and path and _HOST.fullmatch(host)) or "@" in path + parts.query + parts.fragment:
        return ""
    path = quote(path, safe="/%")
    host = f"[{host}]" if ":" in host else host
    if is_web:
        return f"{parts.scheme}://{host}{f':{port}' if port else ''}/{path}"
    if not (public := _PUBLIC_HOST.fullmatch(host)):
        folder = "scm/" if port == _BITBUCKET_SERVER_PORT else ""
        return "" if _ALIAS.fullmatch(host) else f"https://{host}/{folder}{path}"
    if public[1] in ("dev.azure.com", "visualstudio.com"):
        azure = re.fullmatch(r"v3/([^/]+/[^/]+)/([^/]+)", path)
        return f"https://dev.azure.com/{azure[1]}/_git/{azure[2]}" if azure else ""
    return f"https://{public[1]}/{path}"


def _branch(git: Git, remote: str) -> str:
    """The remote's default branch, or else the likeliest one."""
    theirs = f"refs/remotes/{remote or 'origin'}/"
    listing = git.answer("for-each-ref", "--format=%(refname) %(symref)", theirs, _OURS)
    targets = dict(line.partition(" ")[::2] for line in listing.split("\n"))
    if default := targets.get(f"{theirs}HEAD"):
        return default.removeprefix(theirs)
    usual = (name for start in (theirs, _OURS) for name in ("main", "master") if start + name in targets)
    if found := next(usual, "") or git.answer("symbolic-ref", "--quiet", "HEAD").removeprefix(_OURS):
        return found
    names = {target.removeprefix(theirs).removeprefix(_OURS) for target in targets}
    if len(names) == 1:
        return names.pop()
    return next((name for name in ("trunk", "develop") if name in names), "")
