"""The `init` command: writes the planned files, and says what to do next."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from .._edit.plan import Change
from .._init.plan import InitPlan, make_plan
from .._model.truncate import first_few, plural
from .._repo.git import repository_top
from .._repo.tree import WorkTree
from .._write.report import as_text, printable
from .files import write_files, writing
from .output import echo

MAX_NAMED = 8


def run_init(root: Path | None) -> None:
    here = Path.cwd().resolve()
    root = root or repository_top(here) or here
    with writing(root, command="init"):
        plan = make_plan(root)
        changes = [Change(root / path, None, text.encode()) for path, text in plan.files.items()]
        write_files(root, changes, "init")
    for path in plan.files:
        echo(printable(f"Wrote {path if root == here else root / path}"))
    if not plan.files:
        echo("Nothing was written.")
    for finding in plan.findings:
        echo(as_text(finding))
    tree = WorkTree(root)
    for line in (*_remarks(plan, tree), *_next_steps(plan, tree)):
        echo(printable(line))


def _remarks(plan: InitPlan, tree: WorkTree) -> Iterator[str]:
    if system := plan.system:
        components = system.components.values()
        connections = plural(sum(len(component.talks_to) for component in components), "connection")
        yield f"The map has {plural(len(system.components), 'component')} and {connections}."
        alone = [component.name for component in system.unconnected()] if len(components) > 1 else []
        if names := [name for name in alone if name not in system.unread]:
            yield f"The code shows no connection for {first_few(names, MAX_NAMED)}."
        if names := sorted(system.unread):
            yield f"Some code of {first_few(names, MAX_NAMED)} is not read, so add its connections by hand."
    yield from plan.remarks
    if ignored := [path for path in plan.files if path not in tree.files and path.startswith(".")]:
        yield f"Git ignores {ignored[0]}, and what it ignores is not read. Take it out of .gitignore."
    if plan.addition:
        where, lines = plan.addition
        yield from ("", f"Add this to {plan.site_file}, {where}:", "", *lines)


def _next_steps(plan: InitPlan, tree: WorkTree) -> Iterator[str]:
    if not plan.files:
        return
    yield from ("", "Next:")
    if plan.docs:
        when = "Once mkdocs.yml has these lines, run" if plan.addition else "Run"
        yield f"  - {when} `mkdocs-rebasely check` to find the dead links and paths in your docs."
    if plan.system:
        yield "  - Read system.yaml: rename, merge and describe the components as your team knows them."
    if any(path.endswith(".md") for path in plan.files):
        yield "  - Read the first decision, and set `status: accepted` if the team agrees."
    if plan.site_dir and not (tree.git and tree.git.ignores(tree.root / plan.site_dir / "index.html")):
        yield f"  - Add `/{plan.site_dir}/` to .gitignore: `mkdocs build` writes the site there."
    is_at_hand = tree.root == Path.cwd().resolve() and "/" not in plan.site_file
    site_file = shlex.quote(str(tree.root / plan.site_file))
    yield f"  - Preview it with `mkdocs serve --livereload{'' if is_at_hand else f' -f {site_file}'}`."
    yield "  - Commit the new files, and run `mkdocs-rebasely check` in CI."
