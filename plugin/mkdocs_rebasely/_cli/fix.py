"""`check --fix`, which mends what needs no judgement, and `--diff`, which only shows that."""

import difflib

from msgspec.structs import replace

from .._edit.fix.map import fix_map
from .._edit.fix.notes import fix_notes
from .._edit.plan import EditPlan
from .._model.files import relative_path
from .._model.knowledge import Knowledge
from .._model.scope import Scope
from .._repo.text import decode
from .._write.report import printable
from .editing import editing
from .output import echo
from .settings import Settings


def run_fix(settings: Settings, scope: Scope, *, is_preview: bool, is_text: bool) -> None:
    """Says what it does on standard error, unless the output is a text report."""
    needed = scope & Scope.NOTES | Scope.DIFFS
    # An edit that is committed together with a change to the code would clear that change as well.
    settings = replace(settings, options=replace(settings.options, uncommitted=True))
    if is_preview:
        knowledge, plan = settings.load(needed), EditPlan()
        _plan_fixes(plan, settings, knowledge, scope)
        for path, content in plan.written.items():
            _print_diff(relative_path(path, knowledge.root), plan.before[path], content)
    else:
        with editing(settings, needed, "check", "--fix") as (knowledge, plan):
            _plan_fixes(plan, settings, knowledge, scope)
    done = [] if is_preview else [f"Fixed {sentence}" for sentence in plan.done]
    closing = [] if plan.written else ["There is nothing that --fix can mend."]
    for line in [*done, *plan.left, *closing]:
        echo(printable(line), err=is_preview or not is_text)


def _plan_fixes(plan: EditPlan, settings: Settings, knowledge: Knowledge, scope: Scope) -> None:
    findings = settings.project.check(knowledge, scope & Scope.NOTES)
    for base in knowledge.with_checked:
        fix_notes(plan, knowledge, base, findings)
        if Scope.MAP in scope and base.components:
            fix_map(plan, base, knowledge.root, settings.options, settings.project.cache)


def _print_diff(path: str, old: bytes, new: bytes) -> None:
    before, after = (decode(content).removesuffix("\n").split("\n") for content in (old, new))
    for line in difflib.unified_diff(before, after, f"a/{path}", f"b/{path}", lineterm=""):
        echo("\t".join(map(printable, line.split("\t"))))
