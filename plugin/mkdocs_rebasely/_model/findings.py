"""What a check reports, and how serious each rule is unless the user says otherwise."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    IGNORE = "ignore"


RULES: dict[str, Severity] = {
    **dict.fromkeys(
        (
            "unreadable",
            "frontmatter",
            "duplicate-id",
            "missing-note",
            "supersession",
            "unknown-component",
            "component",
            "flow",
            "limit",
            "url-clash",
            "unmatched-pattern",
            "two-owners",
            "binding",
            "undeclared-connection",
            "unused-connection",
        ),
        Severity.ERROR,
    ),
    **dict.fromkeys(
        (
            "stale",
            "missing-title",
            "missing-heading",
            "missing-file",
            "describes",
            "duplicate-number",
            "decision-status",
            "misplaced",
            "reviewed-in-future",
            "rewritten-decision",
        ),
        Severity.WARNING,
    ),
    **dict.fromkeys(
        (
            "history-unavailable",
            "unindexed",
            "orphan",
            "stub",
            "links-to-superseded",
            "undeclared-step",
            "unscanned",
            "unknown-key",
            "shadowed-folder",
        ),
        Severity.INFO,
    ),
}


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    path: str
    """Relative to the root of its base; once checked, to the root of the report."""
    line: int
    subject: str
    """The name that an `ignore` entry can match: a note's id, a component, `api -> blobs`."""
    message: str
    hint: str
    """What to do about it."""
    component: str = ""
    """The component on whose page it belongs, if any."""
    level: Severity | None = None
    """Set where this case is milder than its rule, and by the user's `checks`."""
    base: str = ""
    """The name of its base; the checks fill it in."""

    @property
    def severity(self) -> Severity:
        return self.level or RULES[self.rule]

    def in_base(self, name: str) -> "Finding":
        return replace(self, base=name) if name else self


class UsageError(Exception):
    """Nothing can be checked: an option is wrong, or there is no knowledge base. The text says what to do."""
