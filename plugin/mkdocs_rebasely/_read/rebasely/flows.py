"""Reads a flow, within the format's limits."""

from collections.abc import Iterator

from ..._model.architecture import Flow, Step
from ..._model.findings import Finding
from ..fields import Fields
from ..problems import Problems, UnreadableError, past_limit
from ..text import KIB, read_text
from ..tree import Tree
from ..yaml_nodes import parse_yaml

MAX_FLOWS = 50
MAX_STEPS = 60
MAX_ACTORS = 10
MAX_LABEL = 80
MAX_TITLE = 100


def read_flow(tree: Tree, name: str, path: str, findings: list[Finding]) -> Flow:
    problems = Problems(path, name)
    try:
        node = parse_yaml(read_text(tree, path, 256 * KIB), problems)
        fields = Fields(node, problems, "a flow", ("title", "description", "actors", "steps"))
        title = fields.text("title")
        actors = tuple(dict.fromkeys(each.text for each in fields.texts("actors")))
        if not title and "title" not in fields.misread:
            problems.add("flow", fields.line_of("title"), "the flow has no title", "Add a `title:` line.")
        if not fields.items("steps"):
            hint = "List them under `steps:`, each as `- { from: a, to: b, label: what happens }`."
            problems.add("flow", fields.line_of("steps"), "the flow has no steps", hint)
        _limit(problems, fields.line_of("title"), "the title's length", len(title), MAX_TITLE, "characters")
        _limit(problems, fields.line_of("actors"), "the number of actors", len(actors), MAX_ACTORS, "actors")
        steps = tuple(_steps(fields, problems))
        _limit(problems, fields.line_of("steps"), "the number of steps", len(steps), MAX_STEPS, "steps")
        description = fields.text("description")
        return Flow(name, path, title or name, description, actors, steps, "actors" in fields.misread)
    except UnreadableError as error:
        problems.add_error(error)
        return Flow(name, path, name)
    finally:
        findings += problems.findings


def _steps(flow: Fields, problems: Problems) -> Iterator[Step]:
    for number, node in enumerate(flow.items("steps"), 1):
        try:
            fields = Fields(node, problems, f"step {number}", ("from", "to", "label"), "flow")
        except UnreadableError as error:
            problems.add_error(error)
            continue
        values = {key: fields.text(key) for key in ("from", "to", "label")}
        for key, value in values.items():
            if not value and key not in fields.misread:
                hint = "Write it as `- { from: a, to: b, label: what happens }`."
                problems.add("flow", node.line, f"step {number} has no `{key}`", hint)
        step = Step(values["from"], values["to"], values["label"], node.line)
        if step.source and step.source == step.target:
            message = f"step {number} goes from `{step.source}` to itself"
            problems.add("flow", node.line, message, "A step goes between two different participants.")
        what = f"the length of step {number}'s label"
        _limit(problems, fields.line_of("label"), what, len(step.label), MAX_LABEL, "characters")
        if step.source and step.target:
            yield step


def _limit(problems: Problems, line: int, what: str, count: int, most: int, unit: str) -> None:
    if count > most:
        hint = "Shorten it; the description can say more." if unit == "characters" else "Split the flow."
        problems.add_error(past_limit(f"{what}, {count},", f"{most} {unit}", hint, line))
