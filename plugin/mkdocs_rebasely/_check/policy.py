"""Applies the user's `checks` and `ignore` to findings."""

from collections.abc import Iterable
from dataclasses import replace

from .._model.findings import Finding, Severity
from .._model.knowledge import Knowledge
from .._model.options import Exemption, Options

_ERRORS_IN_ANY_FORMAT = ("unreadable", "limit", "url-clash")
_ONLY_IN_REBASELY = ("describes", "misplaced")
_LEVELS = {
    # Its `sources` are citations, not a promise to follow the code.
    "mage": {"stale": Severity.INFO},
    # Records are found in the log, and seldom link to each other.
    "adr": {"orphan": Severity.IGNORE},
    # The file's name serves as the title.
    "notes": {"missing-title": Severity.INFO},
}


def apply_policy(findings: Iterable[Finding], knowledge: Knowledge, options: Options) -> tuple[Finding, ...]:
    bases = {base.name: base for base in knowledge.bases}
    kept: dict[Finding, None] = {}
    for finding in findings:
        base = bases.get(finding.base)
        format_ = base.format if base else "rebasely"
        # Not even `checks` brings these in: it may be meant for another base of the site.
        if format_ != "rebasely" and finding.rule in _ONLY_IN_REBASELY:
            continue
        level = options.checks.get(finding.rule, _default_level(finding, format_))
        finding = replace(
            finding, level=level, path=base.reported_path(finding.path) if base else finding.path
        )
        if level is not Severity.IGNORE and not any(_fits(each, finding) for each in options.ignore):
            kept[finding] = None
    order = list(Severity)
    return tuple(sorted(kept, key=lambda each: (order.index(each.severity), each.path, each.line, each.rule)))


def _default_level(finding: Finding, format_: str) -> Severity:
    if format_ == "rebasely" or finding.rule in _ERRORS_IN_ANY_FORMAT:
        return finding.severity
    if level := _LEVELS.get(format_, {}).get(finding.rule):
        return level
    return Severity.WARNING if finding.severity is Severity.ERROR else finding.severity


def _fits(exemption: Exemption, finding: Finding) -> bool:
    return (
        exemption.rule in ("", finding.rule)
        and exemption.subject in ("", finding.subject)
        and (exemption.path is None or exemption.path.matches(finding.path) != exemption.path.is_exclusion)
    )
