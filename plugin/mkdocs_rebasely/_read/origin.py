"""Asks git where the repository is hosted."""

import re
from urllib.parse import quote, urlsplit

from .._model.base import Origin
from .git import Git

_REMOTE = re.compile(r"^(\S+)\t(.+) \(fetch\)", re.MULTILINE)
# One letter before the colon is a Windows drive.
_SCP_LIKE = re.compile(r"((?:[^/]*@)?[^/:@]{2,}):(?!//|:)(.+)")
_HOST = re.compile(r"[\w.-]+|[0-9a-f:]+")
_SSH_HOSTS = {"ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com"}


def read_origin(git: Git | None) -> Origin:
    if git is None:
        return Origin()
    remotes = dict(_REMOTE.findall(git.answer("remote", "--verbose")))
    remote = "origin" if "origin" in remotes else next(iter(remotes), "")
    return Origin(_web_address(remotes.get(remote, "")), _branch(git, remote))


def _web_address(address: str) -> str:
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
    if not is_web and not re.search("[.:]", host):
        return ""  # An alias in somebody's SSH settings.
    host = f"[{host}]" if ":" in host else _SSH_HOSTS.get(host, host)
    site = f"{parts.scheme}://{host}{f':{port}' if port else ''}" if is_web else f"https://{host}"
    return f"{site}/{quote(path, safe='/%')}"


def _branch(git: Git, remote: str) -> str:
    theirs = f"refs/remotes/{remote or 'origin'}/"
    usual = [start + name for start in (theirs, "refs/heads/") for name in ("main", "master")]
    listing = git.answer("for-each-ref", "--format=%(refname) %(symref)", f"{theirs}HEAD", *usual)
    targets = dict(line.partition(" ")[::2] for line in listing.split("\n"))
    if default := targets.get(f"{theirs}HEAD"):
        return default.removeprefix(theirs)
    if found := next((each for each in usual if each in targets), None):
        return found.rpartition("/")[2]
    return git.answer("symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")
