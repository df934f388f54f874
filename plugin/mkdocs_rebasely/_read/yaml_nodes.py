"""YAML as nodes that keep their lines, and whose scalars stay the text that was typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from .problems import Problems, UnreadableError, past_limit

MAX_DEPTH = 50
MAX_NODES = 100_000
QUOTE_HINT = 'Put the value in quotes, like "**/*.sql" or "save it, then reply".'

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
_LAYOUT = re.compile(r"^[ \xa0-]*+(?:[\w-]++:[ \xa0]+)?", re.MULTILINE)
_NUMBER_SIGN = re.compile(r"[ \t]+#\d")


@dataclass(slots=True)
class Scalar:
    text: str
    """Empty for YAML's null."""
    line: int
    is_cut: bool = False
    """It is followed by something like `#2`, which YAML takes for a comment."""
    fault: str = ""
    """Why it can't be what its author meant."""


@dataclass(slots=True)
class Items:
    line: int
    items: list["Node"] = field(default_factory=list)


@dataclass(slots=True)
class Table:
    line: int
    values: dict[str, "Node"] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    """The line of each key."""
    strays: list[Scalar] = field(default_factory=list)
    """Text within braces that is no `key: value`: the rest of a value that a comma cut short."""


Node = Scalar | Items | Table


def parse_yaml(text: str, problems: Problems, first_line: int = 1) -> Node:
    """Raises `UnreadableError`. A repeated key goes to `problems`, and its first value stands."""
    # Text copied from a web page is laid out with no-break spaces.
    if "\xa0" in text:
        text = _LAYOUT.sub(lambda layout: layout[0].replace("\xa0", " "), text)
    try:
        return _Composer(text, problems, first_line).document()
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text, first_line) from error
    except yaml.reader.ReaderError as error:
        position = text.find(chr(error.character)) if error.character >= 0 else 0
        message = f"YAML does not allow the character U+{error.character:04X}"
        raise UnreadableError(text.count("\n", 0, position) + first_line, message, "Remove it.") from error
    except ValueError as error:
        raise UnreadableError(first_line, f"this is not valid YAML: {error}", "Check its escapes.") from error


def _explain(error: yaml.MarkedYAMLError, text: str, first_line: int) -> UnreadableError:
    lines = text.split("\n")
    # What is left open is noticed further down, but is mended where it starts.
    is_left_open = re.search("flow|quoted|simple key", error.context or "")
    mark = error.context_mark if is_left_open else error.problem_mark
    index = min(mark.line if mark else 0, len(lines) - 1)
    if "nesting depth" in (error.problem or ""):
        return _too_deep(index + first_line)
    if re.match(r" *\t", lines[index]):
        hint = "Indent with spaces: YAML does not allow tabs there."
    elif lines[index].startswith("```"):
        hint = "Remove the Markdown fence around it."
    elif "\xa0" in lines[index]:
        hint = "The line holds a no-break space. Type an ordinary one in its place."
    elif re.search(r"^(<{7}|={7}|>{7})", text, re.MULTILINE):
        hint = "Resolve the merge conflict."
    else:
        hint = (
            "Check the indentation and brackets, and quote a value that holds any of "
            '* ! ? [ ] { } , : # @, like "src/{a,b}/**".'
        )
    return UnreadableError(index + first_line, f"this is not valid YAML: {error.problem}", hint)


def _too_deep(line: int) -> UnreadableError:
    return past_limit("the YAML's nesting", f"{MAX_DEPTH} levels", "Flatten it.", line)


class _Composer:
    def __init__(self, text: str, problems: Problems, first_line: int) -> None:
        self._text, self._problems, self._first_line = text, problems, first_line
        self._events: Iterator[Any] = yaml.parse(text, Loader=_Loader)
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._count = 0
        self._deepest = 0

    def document(self) -> Node:
        documents = [
            self._node(next(self._events), 1)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        filled = [each for each in documents if not isinstance(each, Scalar) or each.text]
        if len(filled) > 1:
            message = "a second YAML document starts here"
            raise UnreadableError(filled[1].line, message, "Remove the `---` above it.")
        return filled[0] if filled else Scalar("", self._first_line)

    def _node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + self._first_line
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                return Scalar("", line, fault=f"YAML reads `*{event.anchor}` as a reference, not as text")
            node, size, height = self._anchors[event.anchor]
            self._grow(size, depth + height, line)
            return node
        count_before, deepest_before, self._deepest = self._count, self._deepest, 0
        # A long text counts for more, or a few references to it would be a bomb of their own.
        self._grow(1 + len(getattr(event, "value", "")) // 100, depth, line)
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(line, [self._node(each, depth + 1) for each in self._children()])
        else:
            node = self._table(line, depth, is_braced=bool(event.flow_style))
        if event.anchor:
            self._anchors[event.anchor] = (node, self._count - count_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _grow(self, size: int, depth: int, line: int) -> None:
        self._count += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise _too_deep(line)
        if self._count > MAX_NODES:
            hint = "Make it smaller; what an alias repeats counts each time."
            raise past_limit("the YAML's size", f"{MAX_NODES:,} nodes", hint, line)

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _scalar(self, event: Any, line: int) -> Scalar:
        if event.tag and not event.tag.startswith("tag:yaml.org,"):
            return Scalar("", line, fault=f"YAML reads `{event.tag}` as a tag, not as text")
        if event.style:
            return Scalar(event.value, line)
        is_cut = bool(event.value and _NUMBER_SIGN.match(self._text, event.end_mark.index))
        return Scalar("" if event.value in _NULLS else event.value, line, is_cut)

    def _table(self, line: int, depth: int, *, is_braced: bool) -> Table:
        table = Table(line)
        merged: list[Node] = []
        for event in self._children():
            key, value = self._node(event, depth + 1), self._node(following := next(self._events), depth + 1)
            if not isinstance(key, Scalar) or key.fault:
                raise UnreadableError(
                    key.line, "a key must be plain text", QUOTE_HINT, self._problems.shape_rule
                )
            name = getattr(event, "value", key.text)
            has_colon = ":" in self._text[event.end_mark.index : following.start_mark.index]
            if name == "<<":
                merged += value.items if isinstance(value, Items) else [value]
            elif is_braced and not has_colon:
                table.strays.append(Scalar(name, key.line))
            elif name in table.values:
                message = f"`{name}` is given twice, on line {table.lines[name]} and line {key.line}"
                self._problems.add("unreadable", key.line, message, "Merge the two, or rename one.")
            else:
                table.values[name], table.lines[name] = value, key.line
        for source in merged:
            if not isinstance(source, Table):
                raise UnreadableError(source.line, "`<<` must refer to keys and values", "Check the alias.")
            for name in source.values.keys() - table.values.keys():
                table.lines[name] = source.lines[name]
            table.values = source.values | table.values
        return table
