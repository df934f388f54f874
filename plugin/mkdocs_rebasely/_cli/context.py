"""The `context` command, which says what to read before changing a file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from .._model.files import relative_path
from .._model.knowledge import Knowledge
from .._model.scope import Scope
from .._repo.tree import within_roots
from .._write.agents.context import context_record
from .._write.records import Record
from .._write.report import printable
from .output import echo, echo_json
from .settings import Settings


def run_context(settings: Settings, paths: Sequence[str], format_: str) -> None:
    knowledge = settings.project.public(settings.load(Scope.NOTES), keeps_checked=True)
    records = [context_record(knowledge, _from_root(path, knowledge)) for path in paths]
    if format_ == "json":
        echo_json({"context": records})
    else:
        echo("\n\n".join("\n".join(map(printable, _lines(record))) for record in records))


def _from_root(typed: str, knowledge: Knowledge) -> str:
    """The path from the root. It may be typed from the working directory, or already from the root."""
    path = Path(typed).absolute()
    path = within_roots(path, knowledge.roots) or path
    is_within = path.is_relative_to(knowledge.root) or Path(typed).is_absolute()
    if path.exists() or (is_within and not (knowledge.root / typed).exists()):
        return relative_path(path, knowledge.root)
    return typed


def _lines(record: Record) -> Iterator[str]:
    sections = {
        "Component": [
            f"{owner['name']} ({owner['kind']})  {owner['description']}".strip()
            for owner in record["components"]
        ],
        "Notes": [line for note in record["notes"] for line in _note_lines(note)],
        "Decisions in force": [line for note in record["decisions"] for line in _note_lines(note)],
        "Flows": [f"{flow['title']}  {flow['path']}" for flow in record["flows"]],
    }
    yield record["path"]
    for heading, entries in sections.items():
        if entries:
            yield f"  {heading}"
            yield from (f"    {entry}" for entry in entries)
    if not any(sections.values()):
        yield "  No component owns it, and no note describes it."


def _note_lines(record: Record) -> Iterator[str]:
    yield f"{record['title']}{' (stale)' if record['state'] == 'stale' else ''}  {record['path']}"
    yield f"  Why: it {'; it '.join(record['why'])}."
    if record["summary"]:
        yield f"  {record['summary']}"
