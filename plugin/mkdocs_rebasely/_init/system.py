"""Drafts system.yaml."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._model.findings import Finding
from .classes import add_classes
from .connections import connect, not_worth_a_box
from .libraries import add_libraries, remove_empty_libraries
from .resources import add_resources
from .sketch import Part, Sketch
from .survey import Survey
from .workers import add_workers
from .yaml_text import scalar

_ORDER = ("worker", "durable-object", "container", "library", "queue", "d1", "kv", "r2-bucket", "external")
_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    components: int
    connections: int
    unconnected: tuple[str, ...]
    findings: tuple[Finding, ...]
    """The configs that could not be read."""


def draft_system(survey: Survey) -> Draft:
    sketch = Sketch(survey.files)
    workers = add_workers(survey, sketch)
    add_classes(survey, sketch, workers)
    add_resources(survey, sketch, workers)
    add_libraries(survey, sketch, workers)
    sketch.remove(not_worth_a_box(survey, sketch))
    remove_empty_libraries(survey, sketch)
    # Before connecting, as the checks settle a tie between namesakes by their order.
    parts = sorted(sketch.parts.values(), key=lambda part: _ORDER.index(part.kind))
    sketch.parts = {part.name: part for part in parts}
    findings = tuple(dict.fromkeys((*survey.findings, *connect(survey, sketch))))
    owns, places = sketch.patterns(), {part: place for place, part in enumerate(parts)}
    lines = ["components:", *(line for part in parts for line in _entry(part, owns.get(part, []), places))]
    targets = [target for part in parts for target in part.talks_to]
    connected = {*targets, *(part for part in parts if part.talks_to or len(parts) == 1)}
    unconnected = tuple(part.name for part in parts if part not in connected)
    return Draft("\n".join(lines) + "\n", len(parts), len(targets), unconnected, findings)


def _entry(part: Part, patterns: list[str], places: dict[Part, int]) -> Iterator[str]:
    yield f"  {scalar(part.name)}:"
    for key, value in (("kind", part.kind), ("description", part.description), ("binding", part.binding)):
        if value:
            yield f"    {key}: {scalar(value)}"
    owns = [scalar(each) for each in patterns]
    if len(line := f"    owns: [{', '.join(owns)}]") > _WIDTH:
        yield "    owns:"
        yield from (f"      - {each}" for each in owns)
    elif owns:
        yield line
    if part.talks_to:
        yield "    talks_to:"
    for target in sorted(part.talks_to, key=places.__getitem__):
        yield f"      - {{ to: {scalar(target.name)}, via: {part.talks_to[target]} }}"
