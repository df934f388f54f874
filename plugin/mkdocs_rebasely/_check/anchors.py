"""Checks that what a note names in `describes` still leads to its code."""

from collections.abc import Iterator

from .._model.base import Base
from .._model.findings import Finding
from .._model.moves import MAX_NAMED_PLACES
from .._model.truncate import first_few

MAX_NAMED_SOURCES = 3


def missing_symbols(base: Base) -> Iterator[Finding]:
    for note in base.notes:
        for pattern in note.describes:
            # A pattern that matches no file has a finding of its own.
            missing = base.missing_symbols.get(pattern.text)
            if missing and base.files.matching(pattern) and not base.absent.matching(pattern):
                hint = missing.hint("Name the symbol that has its job now, or the whole file.")
                if missing.problem and not missing.known:
                    hint = "Name the whole file, since any change to it counts while no symbol can be read."
                place = base.moves.hint(pattern, note)
                hint = place if base.moves.followed(pattern, note) else f"{hint} {place}".strip()
                yield note.finding("missing-symbol", pattern.line, missing.message, hint)


def moved_code(base: Base) -> Iterator[Finding]:
    for note in base.notes:
        for departure in base.moves.departures.get(note.path, ()):
            sources = first_few(departure.sources, MAX_NAMED_SOURCES)
            message = (
                f"{departure.commit.label} moved code from {sources} to what `{note.id}` does not describe: "
                f"{first_few(departure.targets, MAX_NAMED_PLACES)}"
            )
            fix = ", as `mkdocs-rebasely check --fix` does" if departure.is_certain else ""
            hint = (
                f"Add each file to `describes`{fix}. "
                f'If the note is not about one, exclude it there, like "!{departure.targets[0]}".'
            )
            yield note.finding("moved-code", departure.pattern.line, message, hint)
