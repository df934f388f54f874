"""Reads the names in a workflow, and nothing else of it."""

import posixpath

from ...._model.findings import Severity
from ...._model.workflows import Job, Workflow
from ...._repo.problems import Problems, UnreadableError
from ...._repo.text import YAML_SUFFIXES, files_ending, read_text
from ...._repo.tree import Tree
from ...yaml.nodes import Items, Node, Scalar, Table, parse_yaml


def read_workflows(tree: Tree, folder: str) -> tuple[Workflow, ...]:
    paths = (
        path for path in files_ending(tree.files, folder, YAML_SUFFIXES) if posixpath.dirname(path) == folder
    )
    return tuple(_read_workflow(tree, path) for path in paths)


def _read_workflow(tree: Tree, path: str) -> Workflow:
    file_name = posixpath.basename(path)
    try:
        node = parse_yaml(read_text(tree, path), Problems(path, file_name))
        jobs = _child(node, "jobs")
        if not isinstance(jobs, Table):
            raise UnreadableError(node.line, "the workflow has no `jobs`", "List them by id under `jobs:`.")
    except UnreadableError as error:
        # The host runs workflows, and may accept what we can't draw.
        return Workflow(path, file_name, findings=(error.finding(path, file_name, Severity.INFO),))
    outline = (Job(id_, _name(job) or id_, _names(_child(job, "needs"))) for id_, job in jobs.values.items())
    return Workflow(path, _name(node) or file_name, _names(_child(node, "on")), tuple(outline))


def _child(node: Node, key: str) -> Node | None:
    return node.values.get(key) if isinstance(node, Table) else None


def _name(node: Node) -> str:
    """The `name` of a workflow or job, unless it is computed: that may mention a secret."""
    name = _child(node, "name")
    return name.text.strip() if isinstance(name, Scalar) and "${{" not in name.text else ""


def _names(node: Node | None) -> tuple[str, ...]:
    items = node.items if isinstance(node, Items) else [node]
    names = (
        node.values if isinstance(node, Table) else [item.text for item in items if isinstance(item, Scalar)]
    )
    return tuple("an expression" if "${{" in name else name for name in names if name)
