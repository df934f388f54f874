"""Finds the docs that a repository already has, for `also_check`."""

from collections import Counter
from collections.abc import Sequence

from .._model.patterns import is_spellable
from .._model.truncate import first_few, plural
from .._model.yaml_text import scalar
from .._read.references.records import is_record
from .._read.site.checked_pages import is_checkable
from .._repo.tree import WorkTree
from .other_folders import OtherFolder

_MAX_NAMED = 8
_FRONT_PAGES = ("README.md", "CONTRIBUTING.md", "AGENTS.md", "CLAUDE.md")


def find_docs(tree: WorkTree, others: Sequence[OtherFolder]) -> dict[str, int]:
    """A pattern for each page at the root and each folder with pages, and how many pages it takes in.

    Folders of notes in other formats are left to their own tools, and submodules to their own repositories.
    """
    patterns: Counter[str] = Counter()
    for path in filter(is_checkable, tree.files.paths):
        first, is_below, _ = path.partition("/")
        is_nested = tree.files.from_top(path).startswith(tree.repository.nested)
        is_note = any(_holds(other, path) for other in others)
        if is_spellable(first) and not (is_nested or is_note or is_record(path)):
            patterns[f"{first}/**" if is_below else path] += 1
    return dict(sorted(patterns.items(), key=lambda item: ("/" in item[0], item[0] != "README.md", item[0])))


def _holds(other: OtherFolder, path: str) -> bool:
    if other.format == "based":
        return path == "base.md" or path.startswith((".wiki/", ".memory/"))
    return path not in _FRONT_PAGES if other.path == "." else path.startswith(f"{other.path}/")


def docs_lines(docs: dict[str, int]) -> list[str]:
    """The option, as lines of mkdocs.yml."""
    return ["also_check:", *(f"  - {scalar(pattern)}" for pattern in docs)] if docs else []


def docs_remark(docs: dict[str, int]) -> str:
    def name(pattern: str) -> str:
        return f"{docs[pattern]:,} in {pattern.removesuffix('**')}" if "/" in pattern else pattern

    found = first_few(list(docs), _MAX_NAMED, name)
    return f"Found {plural(sum(docs.values()), 'page')} of docs, for `also_check`: {found}."
