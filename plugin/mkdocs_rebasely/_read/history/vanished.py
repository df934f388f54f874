"""Finds the names and paths in a note's backticks that its code once had, and that no code has now."""

import re
from collections.abc import Iterator, Mapping

from ..._model.history import VanishedName
from ..._model.notes import Note
from ..._repo.git import Git, GitError
from .log import Touch, Version
from .revisions import Revision, exists
from .staleness import Refiner, Weighed, backticked_words

_MIN_NAME_LENGTH = 3
# Prose may speak of a name long after the code has dropped it.
_NOT_CODE = [f":(exclude,icase)*.{suffix}" for suffix in ("md", "markdown", "mdx", "rst", "adoc")]

_Loss = tuple[str, Touch, str]
"""A name or a path, the change that removed it, and what took its place if that is known."""


def vanished_names(
    git: Git, refiner: Refiner, changed: Mapping[Note, Weighed]
) -> dict[Note, list[VanishedName]]:
    """The vanished names of each note. Empty if some code can't be searched."""
    suspects = {note: list(_suspects(refiner, note, weighed)) for note, weighed in changed.items()}
    names = {suspect.name for note_suspects in suspects.values() for suspect in note_suspects}
    if not names or refiner.log.submodules:
        return {}
    try:
        present = _in_code(git, names)
    except GitError:
        return {}
    vanished = {}
    for note, note_suspects in suspects.items():
        by_name = {suspect.name: suspect for suspect in note_suspects if suspect.name not in present}
        vanished[note] = list(by_name.values())
    return vanished


def _suspects(refiner: Refiner, note: Note, weighed: Weighed) -> Iterator[VanishedName]:
    """The names and paths that the described code has lost. Other code may still have them."""
    for name, touch, new_name in (*_lost_names(refiner, note, weighed), *_lost_paths(refiner, note, weighed)):
        line = next(code.span.line for code in note.body.code_spans if _has_word(code.text, name))
        is_inherited = bool(refiner.inherited >> touch.commit & 1)
        yield VanishedName(name, line, refiner.log.graph.commits[touch.commit], new_name, is_inherited)


def _lost_names(refiner: Refiner, note: Note, weighed: Weighed) -> Iterator[_Loss]:
    for name in sorted(word for word in backticked_words(note) if len(word) >= _MIN_NAME_LENGTH):
        removals = [
            (revision, weight.difference.replaced[name])
            for revision, weight in weighed
            if name in weight.difference.replaced
        ]
        touches = [touch for revision, _ in removals if (touch := _removal(refiner, revision, name))]
        if touches and len(touches) == len(removals):
            replacements = {token for _, tokens in removals for token in tokens} - {""}
            new_name = replacements.pop() if len(replacements) == 1 else ""
            yield name, max(touches), new_name if new_name.replace("$", "_").isidentifier() else ""


def _lost_paths(refiner: Refiner, note: Note, weighed: Weighed) -> Iterator[_Loss]:
    for text in sorted({span.text for span in note.body.code_spans if "/" in span.text or "." in span.text}):
        for revision, _ in weighed:
            old, new = revision.old, revision.new
            if not exists(old) or not f"/{old.path}".endswith(f"/{text}"):
                continue
            if any(f"/{path}".endswith(f"/{text}") for path in refiner.files.repository_paths):
                continue
            for touch in revision.touches:
                if touch.after.path != old.path or not exists(touch.after):
                    yield text, touch, refiner.files.from_root(new.path) if exists(new) else ""
                    break


def _removal(refiner: Refiner, revision: Revision, name: str) -> Touch | None:
    """The commit that took the last of a name out of a file, if it is gone from there."""

    def has_name(version: Version) -> bool:
        text = refiner.weigher.text(version)
        return text is None or _has_word(text, name)

    if has_name(revision.new):
        return None
    return next((touch for touch in reversed(revision.touches) if has_name(touch.before[0])), None)


def _has_word(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w$]){re.escape(name)}(?![\w$])", text))


def _in_code(git: Git, names: set[str]) -> set[str]:
    """Those of the names that occur in any file but prose."""
    search = ("--no-literal-pathspecs", "grep", "--untracked", "-I", "-h", "-F", "-f", "-", "--", *_NOT_CODE)
    # On standard input, no name can be taken for an option.
    lines = git.run(*search, stdin="\n".join(names).encode()).decode(errors="replace")
    return {name for name in names if _has_word(lines, name)}
