"""The first notes."""

import re
from contextlib import suppress

from pathspec import GitIgnoreSpec

from .._read.problems import UnreadableError
from .._read.text import read_text
from .._read.tree import WorkTree
from .yaml_text import scalar

_CODEOWNERS = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
_DEFAULT_OWNER = "maintainers"
_DECISION_ID = "0001-keep-knowledge-with-the-code"

_INDEX = f"""\
# Start here

These notes say how the system works and why it is built that way. Each has an owner, and changes in the same
pull request as the code that it is about.

## Decisions

- [[{_DECISION_ID}]]

## Adding a note

| To record | Add |
|---|---|
| How a component works | `concepts/<id>.md` |
| Why it is that way | `decisions/<number>-<id>.md` |
| How to get something done | `guides/<id>.md` |

Start it like this, then link to it from this page as `[[uploads]]`:

```markdown
---
id: uploads
type: concept
owner: <owner>
describes: ["src/uploads/**"]
---
# Uploads
```

`describes` is for concepts: when that code changes and the note does not, the note is marked stale.
A decision has a `status` in its place. `mkdocs-rebasely check` says what is missing.
"""

_DECISION = f"""\
---
id: {_DECISION_ID}
type: decision
owner: <owner>
status: proposed
---
# 0001 Keep our knowledge with the code

## Context

Code shows what a system does, but seldom why. Notes that live elsewhere are not reviewed when the code
changes, and nobody can tell which of them still hold.

## Decision

We keep notes, numbered decisions and a map of the system in this repository, and check them against the code.
An accepted decision is not rewritten: a later one supersedes it.

## Consequences

- A change in behaviour brings its notes along, and reviewers see both.
- A new connection between components fails the check until the map declares it.
- Someone has to reread a note when the code that it describes has changed.
"""


def first_notes(tree: WorkTree, folder: str) -> dict[str, str]:
    """The path and the text of the index and of the first decision."""
    decision = f"{folder}/decisions/{_DECISION_ID}.md"
    owner = scalar(_owner(tree, tree.files.from_top(decision)))
    texts = {f"{folder}/index.md": _INDEX, decision: _DECISION}
    return {path: text.replace("<owner>", owner) for path, text in texts.items()}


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
