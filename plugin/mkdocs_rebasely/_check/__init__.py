"""Checks: small functions from the model to findings."""

from collections.abc import Iterable, Iterator

from .._model.base import Base
from .._model.findings import Finding, Severity
from .._model.knowledge import Knowledge
from .._model.options import Options
from .._model.scope import Scope
from . import anchors, architecture, decisions, forbid, gaps, links, notes, references, sparse, staleness
from .code import check_code
from .policy import apply_policy
from .rewrites import rewritten_decisions


def run_checks(
    knowledge: Knowledge, options: Options, scope: Scope, more: Iterable[Finding] = ()
) -> tuple[Finding, ...]:
    """The findings within the scope and `more`, at the user's levels and in the order of a report."""
    found = [*knowledge.findings, *sparse.notices(knowledge), *more]
    for base in knowledge.bases:
        of_base = sparse.without_absent_files(_check_base(base, knowledge, scope), base)
        found += (finding.in_base(base.name) for finding in of_base)
    if Scope.NOTES in scope:
        found += links.site_page_targets(knowledge)
        found += links.refused_targets(knowledge.site_pages, knowledge)
    if Scope.MAP in scope and options.forbid:
        found += forbid.faulty_rules(knowledge, options.forbid)
        for base in knowledge.bases:
            breaches = forbid.forbidden_connections(base, knowledge, options.forbid)
            found += (finding.in_base(base.name) for finding in breaches)
    return forbid.without_repeats(apply_policy(found, knowledge.bases, options))


def check_pages(knowledge: Knowledge, options: Options, scope: Scope) -> tuple[Finding, ...]:
    """As `run_checks`, for the pages that are checked but not published."""
    if not ((base := knowledge.checked) and base.notebook and Scope.NOTES in scope):
        return ()
    dead = list(references.dead_references(base, Severity.WARNING))
    told = {(finding.path, finding.line, f"`{finding.subject}`") for finding in dead}
    vanished = staleness.vanished_names(base)
    found = [
        *base.findings,
        *base.notebook.findings,
        *base.history.findings,
        *notes.described_code(base),
        *anchors.missing_symbols(base),
        *anchors.moved_code(base),
        *notes.review_dates(base),
        *staleness.stale_notes(base, knowledge),
        *(name for name in vanished if (name.path, name.line, name.message.split()[0]) not in told),
        *dead,
    ]
    return apply_policy(found, [base], options)


def _check_base(base: Base, knowledge: Knowledge, scope: Scope) -> Iterator[Finding]:
    yield from base.findings
    if Scope.CHANGES in scope:
        yield from rewritten_decisions(base, knowledge)
    if base.notebook and Scope.NOTES in scope:
        yield from base.notebook.findings
        yield from notes.unique_ids(base)
        yield from notes.titles(base)
        yield from notes.placement(base)
        yield from notes.components(base)
        yield from notes.described_code(base)
        yield from anchors.missing_symbols(base)
        yield from anchors.moved_code(base)
        yield from notes.review_dates(base)
        yield from notes.doubtful_comments(base)
        yield from notes.stubs(base)
        yield from base.history.findings
        yield from staleness.stale_notes(base, knowledge)
        yield from staleness.vanished_names(base)
        yield from references.dead_references(base)
        yield from links.targets(base, knowledge)
        yield from links.refused_targets(base.notes_with_index, knowledge)
        yield from links.links_to_superseded(base, knowledge)
        yield from links.reachability(base, knowledge)
        yield from decisions.unique_numbers(base)
        yield from decisions.successors(base, knowledge)
        yield from decisions.unread_claims(base, knowledge)
        yield from decisions.loops(base, knowledge)
    if base.architecture and Scope.MAP in scope:
        yield from base.architecture.findings
        yield from architecture.connections(base.architecture)
        yield from architecture.views(base.architecture)
        yield from architecture.sizes(base.architecture)
        yield from architecture.flows(base.architecture)
        yield from check_code(base)
        yield from gaps.unmapped_bindings(base.architecture, base.code)
        yield from gaps.unmapped_services(base.architecture, base.code)
        yield from gaps.vanished_services(base.architecture, base.code)
        yield from gaps.unowned_code(base.architecture, base.code, base.moves)
    if Scope.WORKFLOWS in scope:
        for workflow in base.workflows:
            yield from workflow.findings
