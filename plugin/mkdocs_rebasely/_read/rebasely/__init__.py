"""Reads a .rebasely folder, each of whose parts may still be in .duragit."""

from dataclasses import replace

from ..._model.base import Base
from ..._model.findings import Finding
from ..cache import BuildCache
from ..tree import Tree
from .architecture import read_architecture
from .notes import read_notebook
from .workflows import read_workflows

FOLDER_NAMES = (".rebasely", ".duragit")
PARTS = ("kb", "architecture", "workflows")


def read_rebasely(tree: Tree, base: Base, cache: BuildCache) -> Base:
    """Fills in the base."""
    findings: list[Finding] = []
    kb, architecture, workflows = (_find_part(tree, part, findings) for part in PARTS)
    return replace(
        base,
        notebook=read_notebook(tree, kb, cache) if kb else None,
        architecture=read_architecture(tree, architecture) if architecture else None,
        workflows=read_workflows(tree, workflows) if workflows else (),
        findings=tuple(findings),
    )


def _find_part(tree: Tree, part: str, findings: list[Finding]) -> str | None:
    """A part exists as the host would see it after a push: when it holds a file."""
    folders = dict.fromkeys(tree.follow(f"{name}/{part}") for name in FOLDER_NAMES)
    present = [folder for folder in folders if tree.files.is_folder(folder)]
    if len(present) > 1:
        message = f"{present[1]} is not read, because {present[0]} exists"
        hint = f"Move what you still need into {present[0]}, and delete the rest."
        findings.append(Finding("shadowed-folder", present[1], 1, part, message, hint))
    return present[0] if present else None
