"""Collects what is wrong with one file while it is read."""

from .._model.findings import Finding, Severity


class UnreadableError(Exception):
    """Nothing more can be read from the file."""

    def __init__(self, line: int, message: str, hint: str, rule: str = "unreadable") -> None:
        super().__init__(line, message, hint, rule)
        self.line, self.message, self.hint, self.rule = line, message, hint, rule

    def __str__(self) -> str:
        return self.message

    def finding(self, path: str, subject: str, level: Severity | None = None) -> Finding:
        return Finding(self.rule, path, self.line, subject, self.message, self.hint, level=level)


def past_limit(what: str, limit: str, hint: str, line: int = 1) -> UnreadableError:
    return UnreadableError(line, f"{what} is past the limit of {limit}", hint, "limit")


class Problems:
    """The findings about one file, or about one component of system.yaml."""

    def __init__(self, path: str, subject: str, component: str = "", shape_rule: str = "unreadable") -> None:
        self.path, self.subject, self.component = path, subject, component
        self.shape_rule = shape_rule
        """The rule that reports valid YAML of the wrong shape."""
        self.findings: list[Finding] = []

    def add(self, rule: str, line: int, message: str, hint: str, level: Severity | None = None) -> None:
        self.findings.append(
            Finding(rule, self.path, line, self.subject, message, hint, self.component, level)
        )

    def add_error(self, error: UnreadableError) -> None:
        self.add(error.rule, error.line, error.message, error.hint)

    @property
    def has_errors(self) -> bool:
        return any(finding.severity is Severity.ERROR for finding in self.findings)
