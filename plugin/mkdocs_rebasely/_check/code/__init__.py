"""Checks the map against the code."""

from collections.abc import Iterator

from ..._model.base import Base
from ..._model.findings import Finding
from .bindings import check_bindings
from .connections import undeclared_connections, unscanned_code, unused_connections
from .ownership import shared_files, unmatched_patterns


def check_code(base: Base) -> Iterator[Finding]:
    architecture, code = base.architecture, base.code
    if not architecture:
        return
    faults = [*unmatched_patterns(architecture, base.files), *check_bindings(architecture, code)]
    yield from code.findings
    yield from faults
    yield from shared_files(architecture, code)
    yield from undeclared_connections(architecture, code)
    yield from unused_connections(architecture, code, faults)
    yield from unscanned_code(architecture, code)
