"""Keeps a sparse checkout from failing for the files that git has, and has not put on the disk."""

from collections.abc import Iterable, Iterator

from .._model.base import Base
from .._model.findings import Finding
from .._model.knowledge import Knowledge
from .._model.resolver import linked_path
from .._model.truncate import first_few, plural

MAX_NAMED_FOLDERS = 3
# The rules that search the whole repository for a settings file, each with a part of that file's name.
_SETTINGS = {"binding": "wrangler", "vanished-service": "compose"}


def notices(knowledge: Knowledge) -> Iterator[Finding]:
    """One notice for each repository that is a sparse checkout."""
    by_top = {base.top: base.absent for base in knowledge.bases if base.absent.repository_paths}
    for absent in by_top.values():
        folders = sorted({path.partition("/")[0] for path in absent.repository_paths})
        message = (
            f"this sparse checkout lacks {plural(len(absent.repository_paths), 'file')}, in "
            f"{first_few(folders, MAX_NAMED_FOLDERS)}, so what depends on them is not checked"
        )
        hint = "For a full check, as in CI, run `git sparse-checkout disable` first."
        yield Finding("sparse-checkout", ".", 1, "checkout", message, hint)


def without_absent_files(findings: Iterable[Finding], base: Base) -> Iterable[Finding]:
    """The findings of a base, less those that a file which is not checked out may account for."""
    if not base.absent.repository_paths:
        return findings
    links = set(_absent_links(base))
    partial = {name for name, component in base.components.items() if base.absent.select(component.owns)}
    names = {path.rpartition("/")[2] for path in base.absent.repository_paths}
    unsure = {rule for rule, part in _SETTINGS.items() if any(part in name for name in names)}

    def is_in_doubt(finding: Finding) -> bool:
        if finding.rule == "unused-connection":
            return "binding" in unsure or not partial.isdisjoint(finding.subject.split(" -> "))
        if finding.rule == "missing-file":
            return (finding.path, finding.subject) in links
        return finding.rule in unsure

    return (finding for finding in findings if not is_in_doubt(finding))


def _absent_links(base: Base) -> Iterator[tuple[str, str]]:
    """Each link to an absent file or folder, as its note's path and its target."""
    for note in base.notes_with_index:
        for link in note.body.links:
            path = linked_path(link, note, base) if link.kind != "wiki" and link.target else ""
            if path and (path in base.absent or base.absent.is_folder(path)):
                yield note.path, link.target
