"""Finds the names and paths in a note's backticks that its code once had, and that no code has now."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from ..._model.history import VanishedName
from ..._model.notes import Note
from ..git import Git, GitError
from .log import Touch, Version
from .revisions import Revision, exists
from .staleness import Refiner, Weighed, backticked_words

_MIN_NAME_LENGTH = 3
# Prose may speak of a name long after the code has dropped it.
_NOT_CODE = [f":(exclude,icase)*.{each}" for each in ("md", "markdown", "mdx", "rst", "adoc")]


def vanished_names(
    git: Git, refiner: Refiner, changed: Mapping[Note, Weighed]
) -> dict[Note, list[VanishedName]]:
    """It must never be wrong, so it finds nothing where part of the code can't be searched."""
    suspects = {note: list(_suspects(refiner, note, weighed)) for note, weighed in changed.items()}
    names = {each.name for found in suspects.values() for each in found}
    if not names or refiner.log.submodules:
        return {}
    try:
        present = _in_code(git, names)
    except GitError:
        return {}
    return {
        note: list({e.name: e for e in found if e.name not in present}.values())
        for note, found in suspects.items()
    }


def _suspects(refiner: Refiner, note: Note, weighed: Weighed) -> Iterator[VanishedName]:
    def vanished(name: str, touch: Touch, new_name: str) -> VanishedName:
        line = next(each.span.line for each in note.body.code_spans if _has_word(each.text, name))
        commit, is_inherited = refiner.log.graph.commits[touch.commit], refiner.inherited >> touch.commit & 1
        return VanishedName(name, line, commit, new_name, bool(is_inherited))

    for name in sorted(each for each in backticked_words(note) if len(each) >= _MIN_NAME_LENGTH):
        losing = [
            (revision, w.difference.replaced[name])
            for revision, w in weighed
            if name in w.difference.replaced
        ]
        touches = [touch for revision, _ in losing if (touch := _removal(refiner, revision, name))]
        if touches and len(touches) == len(losing):
            replacements = {each for _, found in losing for each in found} - {""}
            new_name = replacements.pop() if len(replacements) == 1 else ""
            yield vanished(name, max(touches), new_name if new_name.replace("$", "_").isidentifier() else "")
    for text in sorted({each.text for each in note.body.code_spans if "/" in each.text or "." in each.text}):
        for revision in (
            each for each, _ in weighed if exists(each.old) and f"/{each.old.path}".endswith(f"/{text}")
        ):
            if not any(f"/{path}".endswith(f"/{text}") for path in refiner.files.repository_paths):
                moves = (
                    e for e in revision.touches if e.after.path != revision.old.path or not exists(e.after)
                )
                new_path = refiner.files.from_root(revision.new.path) if exists(revision.new) else ""
                yield from (vanished(text, touch, new_path) for touch in islice(moves, 1))


def _removal(refiner: Refiner, revision: Revision, name: str) -> Touch | None:
    """The commit that took the last of a name out of a file, if it is gone from there."""

    def has_name(version: Version) -> bool:
        text = refiner.weigher.text(version)
        return text is None or _has_word(text, name)

    if has_name(revision.new):
        return None
    return next((each for each in reversed(revision.touches) if has_name(each.before[0])), None)


def _has_word(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w$]){re.escape(name)}(?![\w$])", text))


def _in_code(git: Git, names: set[str]) -> set[str]:
    """The names that any file but prose has. They go in on standard input, where none can be an option."""
    search = ("--no-literal-pathspecs", "grep", "--untracked", "-I", "-h", "-F", "-f", "-", "--", *_NOT_CODE)
    lines = git.run(*search, stdin="\n".join(names).encode()).decode(errors="replace")
    return {name for name in names if _has_word(lines, name)}
