"""Checks that what a note names in `describes` still leads to its code."""

from collections.abc import Iterator

from .._model.base import Base
from .._model.findings import Finding


def missing_symbols(base: Base) -> Iterator[Finding]:
    for note in base.notes:
        for pattern in note.describes:
            # A pattern that matches no file has a finding of its own.
            if (missing := base.missing_symbols.get(pattern.text)) and base.files.matching(pattern):
                hint = missing.hint("Name the symbol that has its job now, or the whole file.")
                if missing.problem and not missing.known:
                    hint = "Name the whole file, since any change to it counts while no symbol can be read."
                yield note.finding("missing-symbol", pattern.line, missing.message, hint)
