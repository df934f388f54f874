"""Collects what is wrong with one file while it is read."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from .._model.findings import Finding, Severity


class UnreadableError(Exception):
    """Nothing more can be read from the file."""

    def __init__(self, line: int, message: str, hint: str, rule: str = "unreadable") -> None:
        super().__init__(message)
        self.line, self.message, self.hint, self.rule = line, message, hint, rule

    def finding(self, path: str, subject: str, level: Severity | None = None) -> Finding:
        return Finding(self.rule, path, self.line, subject, self.message, self.hint, level=level)


def past_limit(what: str, limit: str, hint: str, line: int = 1) -> UnreadableError:
    return UnreadableError(line, f"{what} is past the limit of {limit}", hint, "limit")


class Problems(Struct):
    """The findings about one file, or about one component of system.yaml."""

    path: str
    subject: str
    findings: list[Finding] = []
    """Where they go. Several files may share a list."""
    component: str = ""
    shape_rule: str = "unreadable"
    """The rule that reports valid YAML of the wrong shape."""
    has_findings: bool = False
    has_errors: bool = False

    def add(self, rule: str, line: int, message: str, hint: str, level: Severity | None = None) -> None:
        finding = Finding(rule, self.path, line, self.subject, message, hint, self.component, level)
        self.findings.append(finding)
        self.has_findings = True
        self.has_errors |= finding.severity is Severity.ERROR

    def add_error(self, error: UnreadableError) -> None:
        self.add(error.rule, error.line, error.message, error.hint)

    @contextmanager
    def catching(self) -> Iterator["Problems"]:
        """An `UnreadableError` ends the block and becomes a finding."""
        try:
            yield self
        except UnreadableError as error:
            self.add_error(error)
