"""The outline of a workflow. It holds no commands, variables or secrets."""

from msgspec import Struct

from .findings import Finding


class Job(Struct, frozen=True):
    id: str
    name: str
    needs: tuple[str, ...]


class Workflow(Struct, frozen=True):
    path: str
    name: str
    triggers: tuple[str, ...] = ()
    jobs: tuple[Job, ...] = ()
    findings: tuple[Finding, ...] = ()
