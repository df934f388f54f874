"""What a check reports, and how serious each rule is unless the user says otherwise."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from .passages import Rereading


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"
    IGNORE = "ignore"


SEVERITY_NOUNS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
"""What reports and pages call a finding at each level."""

RULES = {
    "unreadable": Severity.ERROR,
    "frontmatter": Severity.ERROR,
    "duplicate-id": Severity.ERROR,
    "missing-note": Severity.ERROR,
    "supersession": Severity.ERROR,
    "unknown-component": Severity.ERROR,
    "component": Severity.ERROR,
    "flow": Severity.ERROR,
    "limit": Severity.ERROR,
    "url-clash": Severity.ERROR,
    "unmatched-pattern": Severity.ERROR,
    "two-owners": Severity.ERROR,
    "binding": Severity.ERROR,
    "undeclared-connection": Severity.ERROR,
    "unused-connection": Severity.ERROR,
    "forbidden-connection": Severity.ERROR,
    "stale": Severity.WARNING,
    "missing-title": Severity.WARNING,
    "missing-heading": Severity.WARNING,
    "missing-file": Severity.WARNING,
    "describes": Severity.WARNING,
    "duplicate-number": Severity.WARNING,
    "decision-status": Severity.WARNING,
    "misplaced": Severity.WARNING,
    "reviewed-in-future": Severity.WARNING,
    "rewritten-decision": Severity.WARNING,
    "missing-symbol": Severity.WARNING,
    "moved-code": Severity.INFO,
    "dead-reference": Severity.INFO,
    "vanished-name": Severity.INFO,
    "unmapped-binding": Severity.INFO,
    "unowned-code": Severity.INFO,
    "unmapped-service": Severity.INFO,
    "vanished-service": Severity.INFO,
    "history-unavailable": Severity.INFO,
    "sparse-checkout": Severity.INFO,
    "unindexed": Severity.INFO,
    "orphan": Severity.INFO,
    "stub": Severity.INFO,
    "links-to-superseded": Severity.INFO,
    "undeclared-step": Severity.INFO,
    "unscanned": Severity.INFO,
    "unknown-key": Severity.INFO,
    "shadowed-folder": Severity.INFO,
    "large-map": Severity.INFO,
    "unknown-status": Severity.INFO,
    "unsupported": Severity.INFO,
    "held-back": Severity.INFO,
}
MAP_GAPS = ("unmapped-binding", "unmapped-service", "unowned-code")
"""The rules that report what the map lacks."""


class Finding(Struct, frozen=True):
    """One thing that is wrong, where it is, and what to do about it."""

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
    is_inherited: bool = False
    """Commits that the branch started from caused it, so it is info whatever the level of its rule."""
    base: str = ""
    """The name of its base; the checks fill it in."""
    rereading: Rereading | None = None
    """Set for a stale note."""

    @property
    def severity(self) -> Severity:
        return self.level or RULES[self.rule]

    def report_order(self) -> tuple[int, str, int, str]:
        return list(Severity).index(self.severity), self.path, self.line, self.rule

    def in_base(self, name: str) -> "Finding":
        return replace(self, base=name) if name else self


class UsageError(Exception):
    """Nothing can be checked: an option is wrong, or there is no knowledge base. The text says what to do."""
