"""Findings as text, JSON and GitHub annotations."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import PurePath

from .._model.findings import SEVERITY_NOUNS, Finding, Severity
from .._model.truncate import plural
from .rereading import rereading_lines

_HOUSEKEEPING = ("orphan", "stub", "unindexed")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# CI runners obey `::` at the start of a line, and `##[`, `##vso[` and the like anywhere in it.
_CI_COMMAND = re.compile(r"^\s*:(?=:)|##\w*(?=\[)")


def printable(text: str) -> str:
    """The text as one line that neither a terminal nor a CI runner takes for a command."""
    visible = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
    return _CI_COMMAND.sub(r"\g<0>\\", visible)


def as_text(finding: Finding) -> str:
    first = f"{finding.path}:{finding.line}: {finding.severity}[{finding.rule}]: {finding.message}"
    return "\n    ".join(map(printable, (first, *_rereading_lines(finding), f"hint: {finding.hint}")))


def _rereading_lines(finding: Finding) -> list[str]:
    return list(rereading_lines(finding.rereading)) if finding.rereading else []


def without_housekeeping(findings: Sequence[Finding], named: Collection[str]) -> tuple[list[Finding], str]:
    """Takes out the notices that would bury the rest, unless the user has `named` their rules.

    The text counts them and says how to list them. It is empty if there are none.
    """
    quiet_rules = set(_HOUSEKEEPING).difference(named)
    shown: list[Finding] = []
    counts: Counter[str] = Counter()
    for finding in findings:
        if finding.rule in quiet_rules and finding.severity is Severity.INFO:
            counts[finding.rule] += 1
        else:
            shown.append(finding)
    amounts = ", ".join(f"{count:,} {rule}" for rule, count in sorted(counts.items()))
    flags = " ".join(f"--check {rule}=info" for rule in sorted(counts))
    text = f"Notices not shown: {amounts}. To list them: mkdocs-rebasely check {flags}" if counts else ""
    return shown, text


def as_json(finding: Finding) -> dict[str, str | int]:
    return {
        "rule": finding.rule,
        "severity": finding.severity.value,
        "path": finding.path,
        "line": finding.line,
        "subject": finding.subject,
        "message": finding.message,
        "hint": finding.hint,
    }


def as_annotation(finding: Finding, root: PurePath) -> str:
    """A GitHub workflow command for the finding. `root` is relative to the top of the repository."""
    path, line, lines = finding.path, finding.line, [finding.message, finding.hint]
    if finding.rereading:
        lines = [f"In {finding.path}:", *_rereading_lines(finding), *lines]
        # A pull request shows an annotation only on a file that it changes, which is the code.
        if change := finding.rereading.first_change:
            path, line = change.path, change.line
    path_from_top = posixpath.normpath(f"{root.as_posix()}/{path}")
    command = "notice" if finding.severity is Severity.INFO else finding.severity.value
    file = printable(_encoded(path_from_top, "%\r\n:,"))
    message = "%0A".join(printable(_encoded(text, "%\r\n")) for text in lines)
    return f"::{command} file={file},line={line},title={finding.rule}::{message}"


def _encoded(text: str, special: str) -> str:
    return "".join(f"%{ord(character):02X}" if character in special else character for character in text)


def tally(findings: Sequence[Finding]) -> str:
    """The number of findings at each level, such as "2 errors, 1 warning"."""
    counts = Counter(finding.severity for finding in findings)
    amounts = (plural(counts[level], noun) for level, noun in SEVERITY_NOUNS.items() if counts[level])
    return ", ".join(amounts) or "no findings"
