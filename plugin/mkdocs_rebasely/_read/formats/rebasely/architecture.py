"""Reads the architecture folder: system.yaml and the views."""

import posixpath
from collections.abc import Iterator

from ...._model.architecture import KINDS, Architecture, Component, Connection, View
from ...._model.findings import Finding
from ...._model.suggestions import Vocabulary
from ...._repo.problems import Problems, UnreadableError, past_limit
from ...._repo.text import YAML_SUFFIXES, files_ending, read_text
from ...._repo.tree import Tree
from ...yaml.fields import Fields
from ...yaml.nodes import Scalar, Table, parse_yaml
from .flows import MAX_FLOWS, read_flow

MAX_COMPONENTS = 2000


def read_architecture(tree: Tree, folder: str) -> Architecture:
    findings: list[Finding] = []
    found = _find_files(tree, folder, findings)
    path = found[""].get("system", f"{folder}/system.yaml")
    components = _read_system(tree, path, findings) if found[""] else {}
    views = tuple(_read_view(tree, Problems(file, name, findings)) for name, file in found["views"].items())
    flow_files = [Problems(file, name, findings) for name, file in found["flows"].items()]
    if len(flow_files) > MAX_FLOWS:
        message = f"the number of flows, {len(flow_files)}, is past the limit of {MAX_FLOWS}"
        flow_files[MAX_FLOWS].add("limit", 1, message, "Merge or remove some flows.")
    flows = tuple(read_flow(tree, flow_file) for flow_file in flow_files[:MAX_FLOWS])
    return Architecture(path, components or {}, views, flows, tuple(findings), is_damaged=components is None)


def _find_files(tree: Tree, folder: str, findings: list[Finding]) -> dict[str, dict[str, str]]:
    """The paths of the YAML files, by subfolder and then by name. Any other YAML file is reported."""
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
    """The components by name, or None if the file can't be read."""
    with Problems(path, "system", findings).catching() as problems:
        system = Fields(parse_yaml(read_text(tree, path), problems), problems, "system.yaml", ["components"])
        if "components" not in system.values and problems.has_findings:
            hint = "List the components under `components:`."
            raise UnreadableError(1, "there is no `components` key", hint)
        node = system.values.get("components", Table(system.span))
        entries = Fields(node, problems, "`components`")
        if len(entries.values) > MAX_COMPONENTS:
            what = f"the number of components, {len(entries.values):,},"
            raise past_limit(what, f"{MAX_COMPONENTS:,}", "Split the system into several bases.", node.line)
        return {name: _read_component(entries, name) for name in entries.values}
    return None


def _read_component(entries: Fields, name: str) -> Component:
    system, line = entries.problems, entries.line_of(name)
    keys = ("kind", "description", "binding", "owns", "talks_to")
    with Problems(system.path, name, system.findings, name, "component").catching() as problems:
        fields = Fields(entries.values[name], problems, f"the component `{name}`", keys)
        if not name.strip():
            problems.add("component", line, "a component has an empty name", "Give it a name.")
        return Component(
            name=name,
            path=system.path,
            line=line,
            kind=_kind(fields, line),
            description=fields.text("description"),
            binding=fields.text("binding"),
            binding_line=fields.line_of("binding"),
            owns=fields.patterns("owns"),
            talks_to=tuple(
                {
                    (connection.target, connection.via): connection for connection in _connections(fields)
                }.values()
            ),
            # What a repeated key of the file held is lost, and it may have been in any component.
            is_damaged=system.has_errors or problems.has_errors,
        )
    return Component(name, system.path, line, is_damaged=True)


def _kind(fields: Fields, line: int) -> str:
    typed, problems = fields.text("kind"), fields.problems
    if typed.lower() in KINDS:
        return typed.lower()
    choices = f"The kinds are {', '.join(KINDS)}."
    if typed:
        hint = Vocabulary(KINDS).hint(typed, choices)
        fields.report("component", "kind", f"`{typed}` is not a kind of component", hint)
    elif "kind" not in fields.misread:
        problems.add("component", line, f"the component `{problems.subject}` has no `kind`", choices)
    return typed


def _connections(component: Fields) -> Iterator[Connection]:
    problems = component.problems
    for node in component.items("talks_to"):
        if isinstance(node, Scalar) and node.text:
            yield Connection(problems.subject, node.text.strip(), "", node.line)
            continue
        with problems.catching():
            fields = Fields(node, problems, "a `talks_to` entry", ("to", "via"))
            if target := fields.text("to"):
                yield Connection(problems.subject, target, fields.text("via"), fields.line_of("to"))
            elif not fields.misread:
                hint = "Write it as `- { to: <component>, via: <how> }`."
                problems.add("component", node.line, "a `talks_to` entry has no `to`", hint)


def _read_view(tree: Tree, problems: Problems) -> View:
    with problems.catching():
        node = parse_yaml(read_text(tree, problems.path), problems)
        fields = Fields(node, problems, "a view", ("description", "components"))
        if "components" not in fields.values:
            problems.add("unreadable", 1, "the view has no `components`", "Add `components: [a, b]`.")
        components = {scalar.text: scalar.line for scalar in fields.texts("components")}
        return View(problems.subject, problems.path, fields.text("description"), components)
    return View(problems.subject, problems.path, "", {})
