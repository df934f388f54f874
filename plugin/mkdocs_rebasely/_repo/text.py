"""Finds text files and reads them, however they were saved."""

import json
import re

from .._model.files import FileSet
from .problems import UnreadableError, past_limit
from .tree import Tree

KIB = 1024
MIB = 1024 * KIB
MARKDOWN_SUFFIXES = (".md", ".markdown")
YAML_SUFFIXES = (".yaml", ".yml")

_LITTER = re.compile(r"(?:^|/)(?:[.#]|~\$)")


def read_text(tree: Tree, path: str, limit: int = 2 * MIB, errors: str = "strict") -> str:
    """The decoded text of a file of at most `limit` bytes. Raises `UnreadableError`."""
    try:
        content = tree.read(path, limit + 1)
    except OSError as error:
        hint = "Check that it is a file and that its permissions let you read it."
        raise UnreadableError(1, f"the file can't be opened: {error.strerror}", hint) from error
    if len(content) > limit:
        size = f"{limit // MIB} MiB" if limit >= MIB else f"{limit // KIB} KiB"
        raise past_limit("the file's size", size, "Split it, or move the bulk to another file.")
    return decode(content, errors)


def encoding_of(content: bytes) -> str:
    """The encoding that a byte order mark gives, or else UTF-8."""
    # A name with a byte order is only a guess from NUL bytes, which a binary file has too.
    return name if (name := json.detect_encoding(content)) in ("utf-16", "utf-32") else "utf-8"


def decode(content: bytes, errors: str = "strict") -> str:
    """Text with no byte order mark and `\\n` line ends. With strict `errors`, raises `UnreadableError`."""
    encoding = encoding_of(content)
    try:
        text = content.decode(encoding, errors)
    except UnicodeDecodeError as error:
        message = f"the file is not valid {encoding.upper()} (byte 0x{content[error.start]:02X})"
        hint = "It may be in an older encoding such as Windows-1252. Save it as UTF-8."
        raise UnreadableError(content.count(b"\n", 0, error.start) + 1, message, hint) from error
    if errors == "strict" and "\0" in text:
        message = "the file holds NUL bytes: it is binary, or UTF-16 with no byte order mark"
        raise UnreadableError(text.count("\n", 0, text.index("\0")) + 1, message, "Save it as UTF-8.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def files_ending(files: FileSet, folder: str, suffixes: tuple[str, ...]) -> list[str]:
    """The files below a folder with one of the suffixes in any letter case, except editors' litter."""
    found = (path for path in files.below(folder) if path.lower().endswith(suffixes))
    return [path for path in found if not is_editor_litter(path.removeprefix(f"{folder}/"))]


def is_editor_litter(path: str) -> bool:
    """Whether a path is hidden, or that of an editor's lock or swap file, which may keep the extension."""
    return bool(_LITTER.search(path))
