"""What makes a crowded map readable: boxes for folders, and leaving out the imports that others imply."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from .mermaid import Edge, Node

MAX_UNCROWDED = 12
"""The most components that a map shows plainly."""


def folder_groups(nodes: Sequence[Node]) -> dict[str, list[Node]]:
    """The folders that hold the code of several components, each with those. No component is in two."""
    folders = {node: folder for node in nodes if (folder := _folder(node))}
    return {
        posixpath.commonpath([folders[node] for node in group]) + "/": group
        for group in _groups(folders, depth=1)
        if len(group) < len(nodes)
    }


def _folder(node: Node) -> str:
    """The folder that most of a component's patterns lead into. In a tie, the first one decides."""
    patterns = node.component.owns if node.component else ()
    folders = [posixpath.dirname(pattern.prefix) for pattern in patterns if not pattern.is_exclusion]
    counts = Counter(folder.partition("/")[0] for folder in folders)
    return max(folders, key=lambda folder: counts[folder.partition("/")[0]], default="")


def _groups(folders: Mapping[Node, str], depth: int) -> list[list[Node]]:
    """The components whose folders start with the same names. A group that is too large is split further."""
    by_start = defaultdict(list)
    for node, folder in folders.items():
        if len(names := folder.split("/")) >= depth:
            by_start[tuple(names[:depth])].append(node)
    groups = []
    for members in by_start.values():
        inner = []
        if len(members) > MAX_UNCROWDED or len(members) == len(folders):
            inner = _groups({node: folders[node] for node in members}, depth + 1)
        placed = {node for group in inner for node in group}
        groups += [*inner, [node for node in members if node not in placed]]
    return [group for group in groups if len(group) > 1]


def implied_imports(edges: Iterable[Edge]) -> set[Edge]:
    """The imports whose ends a longer chain of imports joins. All can be left out at once."""
    imports = [edge for edge in edges if edge.is_import]
    by_any = _reachable(imports)
    # An import of types alone loads no code, so it can't stand for one that does.
    by_code = _reachable([edge for edge in imports if not edge.is_type_import])

    def is_implied(edge: Edge) -> bool:
        source, target = edge.source.id, edge.target.id
        reachable = by_any if edge.is_type_import else by_code
        # Only a chain that leaves the cycles of both ends counts, or two imports could imply each other.
        return source not in by_any[target] and any(
            target in reachable[middle]
            and source not in reachable[middle]
            and middle not in reachable[target]
            for middle in reachable[source]
        )

    return set(filter(is_implied, imports))


def _reachable(edges: Sequence[Edge]) -> dict[str, set[str]]:
    """For the id of each end of an edge, those that it leads to, and itself."""
    reachable = {node.id: {node.id} for edge in edges for node in (edge.source, edge.target)}
    for edge in edges:
        reachable[edge.source.id].add(edge.target.id)
    for middle, onward in reachable.items():
        for reached in reachable.values():
            if middle in reached:
                reached |= onward
    return reachable
