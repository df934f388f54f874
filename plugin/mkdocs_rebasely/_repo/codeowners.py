"""Looks up who owns a file, by the CODEOWNERS rules of GitHub or of GitLab."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from .origin import read_origin
from .problems import UnreadableError
from .text import MIB, read_text
from .tree import WorkTree

# Each forge takes the first of its files that is there.
_GITHUB_FILES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
_GITLAB_FILES = ("CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
_SECTION = re.compile(r"^\^?\[([^\]\n]+)\](?:\[\d*\])?(?!\S)(.*)", re.MULTILINE)
_ENTRY = re.compile(r"((?:\\.|\S)+)(.*)")


def code_owner(tree: WorkTree, path: str) -> str | None:
    """The owner of a path from the root: a team before a person, and a person before an email address.

    It is None if no line matches the path, and empty if the line that counts names nobody.
    """
    host, present = urlsplit(read_origin(tree.git).url).netloc, tree.files.repository_paths
    files = (*_GITLAB_FILES, *_GITHUB_FILES) if "gitlab" in host else (*_GITHUB_FILES, *_GITLAB_FILES)
    try:
        file = next(file for file in files if file in present)
        text = read_text(tree, tree.files.from_root(file), 3 * MIB)
    except (StopIteration, UnreadableError):
        return None
    looks_like_gitlab = file.startswith(".gitlab/") or ".gitlab-ci.yml" in present or _SECTION.search(text)
    is_gitlab = "gitlab" in host or (looks_like_gitlab and "github" not in host + file)
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    matches = list((_gitlab_matches if is_gitlab else _github_matches)(lines, tree.files.from_top(path)))
    words = " ".join(matches).split()
    handles = [word[1:] for word in words if re.fullmatch(r"@[\w./-]+", word)]
    addresses = (word for word in words if re.fullmatch(r"[^@]+@[\w.-]+", word))
    return max(handles, key=lambda handle: "/" in handle, default=next(addresses, "")) if matches else None


def _github_matches(lines: Sequence[str], path: str) -> Iterator[str]:
    """The owners on the last line that matches. Patterns are those of .gitignore, less `!` and `[a-z]`."""
    for line in reversed(lines):
        pattern, owners = _split(line)
        glob = re.sub(r"\\?\[", r"\\[", pattern)
        glob = glob if "/" in glob.removesuffix("/") else f"**/{glob}"
        # A folder takes in all that is below it, except that `docs/*` stops at the files of docs/.
        below = [] if glob.endswith("/*") else [f"{glob.removesuffix('/')}/**"]
        if not pattern.startswith("!") and any(_fits(form, path) for form in (glob, *below)):
            yield owners.partition("#")[0]
            return


def _gitlab_matches(lines: Sequence[str], path: str) -> Iterator[str]:
    """The owners that each section gives, the last first. Only a leading `/` anchors a pattern."""
    section, defaults, excluded = "", "", set()
    owners_by_section = {}
    for line in lines:
        if heading := _SECTION.match(line):
            section, defaults = heading[1].casefold(), heading[2]
            continue
        pattern, owners = _split(line.removeprefix("!"))
        glob = pattern if pattern.startswith("/") else f"**/{pattern}"
        if _fits(f"{glob}**" if glob.endswith("/") else glob, path):
            if line.startswith("!"):
                excluded.add(section)
            owners_by_section[section] = "" if section in excluded else owners if "@" in owners else defaults
    return reversed(owners_by_section.values())


def _split(line: str) -> tuple[str, str]:
    """A line's pattern, in which a backslash may escape a space, and the rest."""
    entry = _ENTRY.match(line)
    return (entry[1], entry[2]) if entry else ("", "")


def _fits(glob: str, path: str) -> bool:
    """Whether a glob matches a whole path, where `**` is any number of folders, or at the end any file."""
    glob = re.sub(r"\\(.)", lambda escape: f"[{escape[1]}]" if escape[1] in "*?[" else escape[1], glob)
    parts, names = re.sub(r"(?<![^/])\*\*$", "**/*", glob.lstrip("/")).split("/"), path.split("/")
    matched = {0}  # How many names the parts so far can account for.
    for part in parts:
        if part == "**" and matched:
            matched = set(range(min(matched), len(names)))
        else:
            matched = {
                count + 1 for count in matched if count < len(names) and fnmatchcase(names[count], part)
            }
    return len(names) in matched
