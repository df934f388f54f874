"""Tells whether a manifest or a Dockerfile changed only in its dependencies, or only in their versions."""

import json
import posixpath
import re
import tomllib
from typing import Literal

_DATA = re.compile(r"(?:package|composer|deno)\.json|(?:pyproject|Cargo|libs\.versions)\.toml|Pipfile")
_DEPENDENCY_KEY = re.compile(
    r".*[dD]ependenc(?:ies|y-groups)|require(?:s|-dev)?|overrides|resolutions|catalogs?|imports"
    r"|(?:dev-)?packages|versions?|libraries|packageManager"
)
# For each other kind of file, the lines that name a dependency or its version.
_DEPENDENCY_LINES = {
    r"go\.mod": r"(?!module |replace |.*=>).*",
    r"requirements.*\.(?:txt|in)": r"(?!-[^-]|--(?!hash)).*",
    r"pom\.xml": r"</?dependency>|<(?:groupId|artifactId|scope|[\w.-]*[vV]ersion)>.*",
    r".*\.gradle(?:\.kts)?": r""".*(?:["'][\w.-]+:[a-zA-Z][\w.-]*[:"']|[vV]ersion\b).*""",
    r".*\.csproj|Directory\..*\.props": r"</?Package(?:Reference|Version)\b.*|<\w*Version>.*",
    r"Gemfile|.*\.gemspec": r"gem\b.*|.*\.(?:add_\w*dependency|version)\b.*",
    r"mix\.exs": r"\{:\w+,.*|version:.*",
    r"pubspec\.yaml": r"""\w+: ["']?[\^>].*|version:.*""",
    r"gradle-wrapper\.properties": r"distribution(?:Url|Sha256Sum)=.*",
}
_DOCKERFILE = re.compile(r"(?:.*\.)?(?:Docker|Container)file(?:\..*)?", re.IGNORECASE)
# Elsewhere in a Dockerfile, a number may be a port or an address.
_DOCKER_VERSION_LINE = r"(?i)from .*|.*(?:--from=|version|==|\w@v?\d).*"
# A Dockerfile's `# syntax=` is a directive, and `#!` may start a script within it.
_COMMENT = re.compile(r"<!--.*-->|^[ \t]*#(?!!|\s*\w+\s*=).*", re.MULTILINE)
# The `-alpine` of an image's tag is no part of its version.
_VERSION = re.compile(
    r"sha256:\w+|\bv?\d+(?:\.\d+)+[\w.+]*(?:-(?i:\d|rc|alpha|beta|pre|dev|next|canary|snapshot)[\w.+-]*)?"
    r"|(?<=[\^~:=\"])\d+\b"
)


def dependency_change(path: str, old: str, new: str) -> Literal["versions", "dependencies", ""]:
    """Says whether only the versions of a file's dependencies changed, or only its dependencies.

    It is empty if anything else changed, or if the file is of no such kind or can't be read.
    """
    name = posixpath.basename(path)
    before, after = _split(name, old), _split(name, new)
    if not (before and after and before[0] == after[0]):
        return ""
    if _VERSION.sub("", before[1]) == _VERSION.sub("", after[1]):
        return "versions"
    return "" if _DOCKERFILE.fullmatch(name) else "dependencies"


def _split(name: str, text: str) -> tuple[str, str] | None:
    """All of a file but its dependencies, and those."""
    if _DATA.fullmatch(name):
        found: list[object] = []
        try:
            rest = _without_dependencies((json if name.endswith(".json") else tomllib).loads(text), found)
            return json.dumps(rest, default=str), json.dumps(found, default=str)
        except (ValueError, RecursionError):
            return None
    patterns = (lines for files, lines in _DEPENDENCY_LINES.items() if re.fullmatch(files, name))
    if not (pattern := _DOCKER_VERSION_LINE if _DOCKERFILE.fullmatch(name) else next(patterns, "")):
        return None
    others, dependencies = list[str](), list[str]()
    for line in filter(None, map(str.strip, _COMMENT.sub("", text).split("\n"))):
        is_dependency = re.fullmatch(pattern, line)
        (dependencies if is_dependency else others).append(line)
        # The place of a line matters in a Dockerfile.
        if is_dependency and pattern == _DOCKER_VERSION_LINE:
            others.append("")
    return "\n".join(others), "\n".join(dependencies)


def _without_dependencies(value: object, found: list[object]) -> object:
    if not isinstance(value, dict):
        return value
    rest = {}
    for key, inner in value.items():
        if _DEPENDENCY_KEY.fullmatch(key):
            found.append((key, inner))
        else:
            rest[key] = inner if key in ("scripts", "config") else _without_dependencies(inner, found)
    return rest
