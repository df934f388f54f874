"""The first notes."""

import re
from contextlib import suppress

from pathspec import GitIgnoreSpec

from .._read.problems import UnreadableError
from .._read.text import read_text
from .._read.tree import WorkTree
from .rendering import render

_CODEOWNERS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
_DEFAULT_OWNER = "maintainers"
_DECISION_ID = "0001-keep-knowledge-with-the-code"
_GUIDE_ID = "adding-a-note"


def first_notes(tree: WorkTree, folder: str) -> dict[str, str]:
    """The path and the text of the index, the first decision and a guide, which link to each other."""
    decision = f"{folder}/decisions/{_DECISION_ID}.md"
    owner = _owner(tree, tree.files.from_top(decision))
    templates = {
        f"{folder}/index.md": "index.md",
        decision: "decision.md",
        f"{folder}/guides/{_GUIDE_ID}.md": "guide.md",
    }
    values = {"owner": owner, "decision_id": _DECISION_ID, "guide_id": _GUIDE_ID}
    return {path: render(template, **values) for path, template in templates.items()}


def _owner(tree: WorkTree, path: str) -> str:
    """The owner that CODEOWNERS gives a path: a team rather than a person, and never an email address."""
    files = (each for each in map(tree.files.from_root, _CODEOWNERS) if each in tree.files)
    try:
        lines = read_text(tree, next(files)).splitlines()
    except (StopIteration, UnreadableError):
        return _DEFAULT_OWNER
    for line in reversed(lines):
        pattern, *owners = line.partition("#")[0].split() or [""]
        with suppress(ValueError):
            if GitIgnoreSpec.from_lines([pattern]).match_file(path):
                handles = [each[1:] for each in owners if re.fullmatch(r"@[\w./-]+", each)]
                return max(handles, key=lambda each: "/" in each, default=_DEFAULT_OWNER)
    return _DEFAULT_OWNER
