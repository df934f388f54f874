"""Tells from a file's name that a change to it can't, or hardly can, outdate a note."""

import posixpath
import re

from .paths import extension

_LOCK_FILE = re.compile(
    r".*[.-]lock(?:\.json|\.ya?ml|b|file)?|go\.(?:work\.)?sum|npm-shrinkwrap\.json|gradle-wrapper\.jar"
)
_STYLES_AND_ASSETS = {
    *("css", "scss", "sass", "less", "styl"),
    *("png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "ico", "woff", "woff2", "ttf", "otf", "mp3", "mp4"),
}


def is_lock_file(path: str) -> bool:
    return bool(_LOCK_FILE.fullmatch(posixpath.basename(path)))


def is_style_or_asset(path: str) -> bool:
    return extension(path) in _STYLES_AND_ASSETS
