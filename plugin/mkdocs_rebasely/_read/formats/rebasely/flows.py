"""Reads a flow, within the format's limits."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...._model.architecture import Flow, Step
from ...._repo.problems import Problems
from ...._repo.text import KIB, read_text
from ...._repo.tree import Tree
from ...yaml.fields import Fields
from ...yaml.nodes import parse_yaml

MAX_FLOWS = 50
MAX_STEPS = 60
MAX_ACTORS = 10
MAX_LABEL = 80
MAX_TITLE = 100
MAX_FILE_BYTES = 256 * KIB


def read_flow(tree: Tree, problems: Problems) -> Flow:
    name = problems.subject
    with problems.catching():
        node = parse_yaml(read_text(tree, problems.path, MAX_FILE_BYTES), problems)
        fields = Fields(node, problems, "a flow", ("title", "description", "actors", "steps"))
        title = fields.text("title")
        actors = tuple(dict.fromkeys(actor.text for actor in fields.texts("actors")))
        if not title and "title" not in fields.misread:
            fields.report("flow", "title", "the flow has no title", "Add a `title:` line.")
        if not fields.items("steps"):
            hint = "List them under `steps:`, each as `- { from: a, to: b, label: what happens }`."
            fields.report("flow", "steps", "the flow has no steps", hint)
        _limit(fields, "title", "the title's length", len(title), MAX_TITLE, "characters")
        _limit(fields, "actors", "the number of actors", len(actors), MAX_ACTORS, "actors")
        steps = tuple(_steps(fields))
        _limit(fields, "steps", "the number of steps", len(steps), MAX_STEPS, "steps")
        description, is_damaged = fields.text("description"), "actors" in fields.misread
        return Flow(name, problems.path, title or name, description, actors, steps, is_damaged)
    return Flow(name, problems.path, name)


def _steps(flow: Fields) -> Iterator[Step]:
    problems = replace(flow.problems, shape_rule="flow")
    for number, node in enumerate(flow.items("steps"), 1):
        with problems.catching():
            fields = Fields(node, problems, f"step {number}", ("from", "to", "label"))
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
            _limit(fields, "label", what, len(step.label), MAX_LABEL, "characters")
            if step.source and step.target:
                yield step


def _limit(fields: Fields, key: str, what: str, count: int, most: int, unit: str) -> None:
    if count > most:
        hint = "Shorten it; the description can say more." if unit == "characters" else "Split the flow."
        fields.report("limit", key, f"{what}, {count}, is past the limit of {most} {unit}", hint)
