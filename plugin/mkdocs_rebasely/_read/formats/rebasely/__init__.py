"""The `rebasely` format: a .rebasely folder, each of whose parts may still be in .duragit."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...._model.base import Base
from ...._model.findings import Finding
from ...._model.format import GITHUB, FormatHints, FormatRules
from ...._repo.tree import Tree, is_folder
from ..folder_format import BaseSource, Format, Place
from .architecture import read_architecture
from .notes import read_notebook
from .workflows import read_workflows

FOLDER_NAMES = (".rebasely", ".duragit")
PARTS = ("kb", "architecture", "workflows")


def _find(folders: Sequence[Path]) -> Place | None:
    return next(
        ((folder, ".") for folder in folders if any(is_folder(folder / n) for n in FOLDER_NAMES)), None
    )


def _read(source: BaseSource) -> Base:
    tree = source.tree
    findings: list[Finding] = []
    kb, architecture, workflows = (_find_part(tree, part, findings) for part in PARTS)
    return replace(
        source.base,
        notebook=read_notebook(source, kb) if kb else None,
        architecture=read_architecture(tree, architecture) if architecture else None,
        workflows=read_workflows(tree, workflows) if workflows else (),
        findings=tuple(findings),
    )


def _find_part(tree: Tree, part: str, findings: list[Finding]) -> str | None:
    """The folder of a part. Only one that holds a file counts, since git pushes no empty folder."""
    folders = dict.fromkeys(tree.follow(f"{name}/{part}") for name in FOLDER_NAMES)
    present = [folder for folder in folders if tree.files.is_folder(folder)]
    if len(present) > 1:
        message = f"{present[1]} is not read, because {present[0]} exists"
        hint = f"Move what you still need into {present[0]}, and delete the rest."
        findings.append(Finding("shadowed-folder", present[1], 1, part, message, hint))
    return present[0] if present else None


REBASELY = Format(
    FormatRules(
        "rebasely",
        FormatHints(
            correct_link="Write the note, correct the id, or put the brackets in backticks.",
            add_note="Add .rebasely/kb/index.md, or run `mkdocs-rebasely init`",
        ),
        max_levels={},
        syntax=GITHUB,
        has_exact_links=True,
        has_fixed_layout=True,
        has_status_in_text=False,
    ),
    _find,
    _read,
    sought=".rebasely (or .duragit) folder",
    advice="Run `mkdocs-rebasely init` to start one, or set `root` to the folder that holds it.",
    is_default=True,
    folders=lambda _: [f"{name}/{part}" for name in FOLDER_NAMES for part in PARTS],
)
