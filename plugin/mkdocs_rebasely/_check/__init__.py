"""Checks: small functions from the model to findings."""

from collections.abc import Callable, Iterable, Iterator

from .._model.base import Base
from .._model.findings import Finding
from .._model.knowledge import Knowledge
from .._model.options import Options
from .._model.scope import Scope
from . import architecture, decisions, links, notes
from .code import check_code
from .policy import apply_policy
from .rewrites import rewritten_decisions
from .staleness import check_staleness

_NOTE_CHECKS: tuple[Callable[[Base], Iterable[Finding]], ...] = (
    notes.unique_ids,
    notes.titles,
    notes.placement,
    notes.components,
    notes.described_code,
    notes.review_dates,
    notes.stubs,
    decisions.unique_numbers,
    check_staleness,
)
_RELATION_CHECKS: tuple[Callable[[Base, Knowledge], Iterable[Finding]], ...] = (
    links.targets,
    links.links_to_superseded,
    links.reachability,
    decisions.successors,
    decisions.loops,
)
_MAP_CHECKS = (architecture.connections, architecture.views, architecture.flows)


def run_checks(
    knowledge: Knowledge, options: Options, scope: Scope, more: Iterable[Finding] = ()
) -> tuple[Finding, ...]:
    """The findings within the scope and `more`, at the user's levels and in the order of a report."""
    found = [*knowledge.findings, *more]
    for base in knowledge.bases:
        found += (each.in_base(base.name) for each in _check_base(base, knowledge, scope))
    if Scope.NOTES in scope:
        found += links.site_page_targets(knowledge)
    return apply_policy(found, knowledge, options)


def _check_base(base: Base, knowledge: Knowledge, scope: Scope) -> Iterator[Finding]:
    yield from base.findings
    if Scope.NOTES in scope:
        yield from rewritten_decisions(base, knowledge)
    if base.notebook and Scope.NOTES in scope:
        yield from base.notebook.findings
        for check in _NOTE_CHECKS:
            yield from check(base)
        for relation_check in _RELATION_CHECKS:
            yield from relation_check(base, knowledge)
    if base.architecture and Scope.MAP in scope:
        yield from base.architecture.findings
        for map_check in _MAP_CHECKS:
            yield from map_check(base.architecture)
        yield from check_code(base)
    if Scope.WORKFLOWS in scope:
        for workflow in base.workflows:
            yield from workflow.findings
