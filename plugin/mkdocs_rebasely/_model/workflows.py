"""The outline of a workflow. It holds no commands, variables or secrets."""

from dataclasses import dataclass

from .findings import Finding


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    name: str
    needs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Workflow:
    path: str
    name: str
    triggers: tuple[str, ...] = ()
    jobs: tuple[Job, ...] = ()
    findings: tuple[Finding, ...] = ()
