"""Looks up who owns a file."""

import re
from contextlib import suppress

from pathspec import GitIgnoreSpec

from .problems import UnreadableError
from .text import read_text
from .tree import WorkTree

_PATHS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")


def code_owner(tree: WorkTree, path: str) -> str:
    """The owner of a path from the root, if it has one: a team before a person, and no email address."""
    files = (each for each in map(tree.files.from_root, _PATHS) if each in tree.files)
    try:
        lines = read_text(tree, next(files)).splitlines()
    except (StopIteration, UnreadableError):
        return ""
    for line in reversed(lines):
        pattern, *owners = line.partition("#")[0].split() or [""]
        with suppress(ValueError):
            if GitIgnoreSpec.from_lines([pattern]).match_file(tree.files.from_top(path)):
                handles = [each[1:] for each in owners if re.fullmatch(r"@[\w./-]+", each)]
                return max(handles, key=lambda each: "/" in each, default="")
    return ""
