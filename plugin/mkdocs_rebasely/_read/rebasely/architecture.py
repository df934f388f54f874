"""Reads the architecture folder: system.yaml and the views."""

import posixpath
from collections.abc import Iterator

from ..._model.architecture import KINDS, Architecture, Component, Connection, View
from ..._model.findings import Finding
from ..._model.suggestions import Vocabulary
from ..fields import Fields
from ..problems import Problems, UnreadableError, past_limit
from ..text import YAML_SUFFIXES, files_ending, read_text
from ..tree import Tree
from ..yaml_nodes import Node, Scalar, parse_yaml
from .flows import MAX_FLOWS, read_flow

MAX_COMPONENTS = 2000


def read_architecture(tree: Tree, folder: str) -> Architecture:
    findings: list[Finding] = []
    found = _find_files(tree, folder, findings)
    path = found[""].get("system", f"{folder}/system.yaml")
    components = _read_system(tree, path, findings) if found[""] else {}
    views = [_read_view(tree, name, each, findings) for name, each in found["views"].items()]
    flow_files = list(found["flows"].items())
    if len(flow_files) > MAX_FLOWS:
        name, extra = flow_files[MAX_FLOWS]
        message = f"the number of flows, {len(flow_files)}, is past the limit of {MAX_FLOWS}"
        findings.append(Finding("limit", extra, 1, name, message, "Merge or remove some flows."))
    flows = [read_flow(tree, name, each, findings) for name, each in flow_files[:MAX_FLOWS]]
    return Architecture(
        path, components or {}, tuple(views), tuple(flows), tuple(findings), is_damaged=components is None
    )


def _find_files(tree: Tree, folder: str, findings: list[Finding]) -> dict[str, dict[str, str]]:
    """The paths by subfolder and name."""
    found: dict[str, dict[str, str]] = {"": {}, "views": {}, "flows": {}}
    for path in files_ending(tree.files, folder, YAML_SUFFIXES):
        subfolder = posixpath.dirname(path.removeprefix(f"{folder}/")).lower()
        stem = posixpath.splitext(posixpath.basename(path))[0]
        name = stem if subfolder else stem.lower()
        if subfolder not in found or (not subfolder and name != "system"):
            hint = "The map is system.yaml; a view goes right into views/, and a flow into flows/."
            findings.append(Finding("misplaced", path, 1, name, "this file is not read where it is", hint))
        elif name in found[subfolder]:
            message = f"`{name}` is also the name of {found[subfolder][name]}, so this file is not read"
            findings.append(Finding("duplicate-id", path, 1, name, message, "Rename or remove one of them."))
        else:
            found[subfolder][name] = path
    return found


def _read_system(tree: Tree, path: str, findings: list[Finding]) -> dict[str, Component] | None:
    problems = Problems(path, "system")
    try:
        system = Fields(parse_yaml(read_text(tree, path), problems), problems, "system.yaml", ["components"])
        if "components" not in system.values and problems.findings:
            raise UnreadableError(
                1, "there is no `components` key", "List the components under `components:`."
            )
        node = system.values.get("components", Scalar("", 1))
        entries = Fields(node, problems, "`components`")
        if len(entries.values) > MAX_COMPONENTS:
            what = f"the number of components, {len(entries.values):,},"
            raise past_limit(what, f"{MAX_COMPONENTS:,}", "Split the system into several bases.", node.line)
    except UnreadableError as error:
        problems.add_error(error)
        return None
    finally:
        findings += problems.findings
    # What a repeated key held is lost, and it may have been in any component.
    is_damaged = problems.has_errors
    return {
        name: _read_component(entry, Problems(path, name, name), entries.lines[name], is_damaged, findings)
        for name, entry in entries.values.items()
    }


def _read_component(
    node: Node, problems: Problems, line: int, is_damaged: bool, findings: list[Finding]
) -> Component:
    name = problems.subject
    keys = ("kind", "description", "binding", "owns", "talks_to")
    try:
        fields = Fields(node, problems, f"the component `{name}`", keys, "component")
        if not name.strip():
            problems.add("component", line, "a component has an empty name", "Give it a name.")
        kind, description, binding = (
            _kind(fields, problems, line),
            fields.text("description"),
            fields.text("binding"),
        )
        owns = fields.patterns("owns")
        talks_to = {(each.target, each.via): each for each in _connections(fields, problems)}
        return Component(
            name=name,
            path=problems.path,
            line=line,
            kind=kind,
            description=description,
            binding=binding,
            binding_line=fields.line_of("binding"),
            owns=owns,
            talks_to=tuple(talks_to.values()),
            is_damaged=is_damaged or problems.has_errors,
        )
    except UnreadableError as error:
        problems.add_error(error)
        return Component(name, problems.path, line, is_damaged=True)
    finally:
        findings += problems.findings


def _kind(fields: Fields, problems: Problems, line: int) -> str:
    typed = fields.text("kind")
    if typed.lower() in KINDS:
        return typed.lower()
    choices = f"The kinds are {', '.join(KINDS)}."
    if typed:
        hint = Vocabulary(KINDS).hint(typed, choices)
        problems.add("component", fields.line_of("kind"), f"`{typed}` is not a kind of component", hint)
    elif "kind" not in fields.misread:
        problems.add("component", line, f"the component `{problems.subject}` has no `kind`", choices)
    return typed


def _connections(component: Fields, problems: Problems) -> Iterator[Connection]:
    for node in component.items("talks_to"):
        if isinstance(node, Scalar) and node.text:
            yield Connection(problems.subject, node.text.strip(), "", node.line)
            continue
        try:
            fields = Fields(node, problems, "a `talks_to` entry", ("to", "via"), "component")
        except UnreadableError as error:
            problems.add_error(error)
            continue
        if target := fields.text("to"):
            yield Connection(problems.subject, target, fields.text("via"), fields.line_of("to"))
        elif not fields.misread:
            hint = "Write it as `- { to: <component>, via: <how> }`."
            problems.add("component", node.line, "a `talks_to` entry has no `to`", hint)


def _read_view(tree: Tree, name: str, path: str, findings: list[Finding]) -> View:
    problems = Problems(path, name)
    try:
        node = parse_yaml(read_text(tree, path), problems)
        fields = Fields(node, problems, "a view", ("description", "components"))
        if "components" not in fields.values:
            problems.add("unreadable", 1, "the view has no `components`", "Add `components: [a, b]`.")
        components = {each.text: each.line for each in fields.texts("components")}
        return View(name, path, fields.text("description"), components)
    except UnreadableError as error:
        problems.add_error(error)
        return View(name, path, "", {})
    finally:
        findings += problems.findings
