"""Tells from a file's name that a change to it can't, or hardly can, outdate a note."""

import posixpath
import re

from .paths import extension

_LOCK_FILE = re.compile(r".*[.-]lock(?:\.json|\.ya?ml|b|file)?|go\.(?:work\.)?sum|npm-shrinkwrap\.json")
_MANIFEST = re.compile(
    r"(?:package|composer|deno)\.json|(?:pyproject|Cargo|libs\.versions)\.toml|go\.mod|requirements.*\.(?:txt|in)"
    r"|pom\.xml|.*\.gradle(?:\.kts)?|.*\.(?:csproj|gemspec)|Directory\..*\.props|Gemfile|Pipfile|mix\.exs|pubspec\.yaml"
    r"|gradle-wrapper\.\w+"
)
_DOCKERFILE = re.compile(r"(?:.*\.)?(?:Docker|Container)file(?:\..*)?", re.IGNORECASE)
_VERSION = re.compile(r"sha256:\w+|\bv?\d+(?:\.\d+)+[\w.+-]*|(?<=[\^~:=\"])\d+\b")
# Elsewhere in a Dockerfile, such a number may be a port or an address.
_LINE_WITH_VERSION = re.compile(r"(?im)^.*(?:\bfrom[ =]|version|==|\w@v?\d).*$")
_STYLES_AND_ASSETS = {
    *("css", "scss", "sass", "less", "styl"),
    *("png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "ico", "woff", "woff2", "ttf", "otf", "mp3", "mp4"),
}


def is_lock_file(path: str) -> bool:
    return bool(_LOCK_FILE.fullmatch(posixpath.basename(path)))


def is_manifest(path: str) -> bool:
    """Whether a file lists a package's dependencies."""
    return bool(_MANIFEST.fullmatch(posixpath.basename(path)))


def is_style_or_asset(path: str) -> bool:
    return extension(path) in _STYLES_AND_ASSETS


def is_version_bump(path: str, old: str, new: str) -> bool:
    """Whether a manifest or a Dockerfile changed in nothing but its version numbers."""
    name = posixpath.basename(path)
    if _DOCKERFILE.fullmatch(name):
        old, new = (
            _LINE_WITH_VERSION.sub(lambda line: _VERSION.sub("", line[0]), text) for text in (old, new)
        )
        return old == new
    return is_manifest(path) and _VERSION.sub("", old) == _VERSION.sub("", new)
