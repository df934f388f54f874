"""YAML as nodes that keep their source spans, and whose scalars stay the text that was typed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct

from ..._model.span import Span
from ..._repo.problems import Problems, UnreadableError, past_limit

MAX_DEPTH = 50
MAX_NODES = 100_000
QUOTE_HINT = 'Put the value in quotes, like "**/*.sql" or "save it, then reply".'

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
_LAYOUT = re.compile(r"^[ \xa0-]*+(?:[\w-]++:[ \xa0]+)?", re.MULTILINE)
_NUMBER_SIGN = re.compile(r"[ \t]+#\d")


class _Tagged(Struct, kw_only=True):
    tag: str = ""
    """Its tag, if that is one of those that the caller of `parse_yaml` knows."""


class _Node(_Tagged):
    span: Span
    """It takes in quotes, brackets, a tag and an anchor. An alias yields the very node that it names."""

    @property
    def line(self) -> int:
        return self.span.line


class Scalar(_Node):
    text: str = ""
    """Empty for YAML's null."""
    is_cut: bool = False
    """It is followed by something like `#2`, which YAML takes for a comment."""
    fault: str = ""
    """Why it can't be what its author meant."""


class Items(_Node):
    items: list["Node"]


class Table(_Node):
    values: dict[str, "Node"] = {}
    key_spans: dict[str, Span] = {}
    strays: list[Scalar] = []
    """Text within braces that is no `key: value`: the rest of a value that a comma cut short."""


Node = Scalar | Items | Table


def scalars_in(node: Node | None) -> Iterator[Scalar]:
    """The texts at any depth of a list, since YAML reads `[[id]]` as a list within a list."""
    if isinstance(node, Items):
        yield from (scalar for item in node.items for scalar in scalars_in(item))
    elif isinstance(node, Scalar) and node.text:
        yield node


def parse_yaml(text: str, problems: Problems, first_line: int = 1, tags: tuple[str, ...] = ()) -> Node:
    """Parses one document, or raises `UnreadableError`. A repeated key is reported, and the first counts."""
    # Text copied from a web page is laid out with no-break spaces.
    if "\xa0" in text:
        text = _LAYOUT.sub(lambda layout: layout[0].replace("\xa0", " "), text)
    try:
        return _Composer(text, problems, first_line, tags).document()
    except yaml.MarkedYAMLError as error:
        raise explain_yaml_error(error, text, first_line) from error
    except yaml.reader.ReaderError as error:
        position = text.find(chr(error.character)) if error.character >= 0 else 0
        message = f"YAML does not allow the character U+{error.character:04X}"
        raise UnreadableError(text.count("\n", 0, position) + first_line, message, "Remove it.") from error
    except ValueError as error:
        raise UnreadableError(first_line, f"this is not valid YAML: {error}", "Check its escapes.") from error


def explain_yaml_error(error: yaml.MarkedYAMLError, text: str, first_line: int = 1) -> UnreadableError:
    lines = text.split("\n")
    # What is left open is noticed further down, but is mended where it starts.
    is_left_open = re.search("flow|quoted|simple key", error.context or "")
    mark = error.context_mark if is_left_open else error.problem_mark
    index = text.count("\n", 0, mark.index if mark else 0)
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
    """Builds nodes from the parser's events, within the limits on depth and size."""

    def __init__(self, text: str, problems: Problems, first_line: int, tags: tuple[str, ...]) -> None:
        self._text, self._problems, self._first_line, self._tags = text, problems, first_line, tags
        self._events: Iterator[Any] = yaml.parse(text, Loader=_Loader)
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        # YAML also breaks lines at characters such as U+2028, so only its offsets agree with the file.
        self._line_starts = [0, *(newline.end() for newline in re.finditer("\n", text))]
        self._end = 0
        """The offset at which the last node ended."""
        self._count = self._deepest = 0

    def document(self) -> Node:
        documents = [
            self._node(next(self._events), 1)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        filled = [document for document in documents if not isinstance(document, Scalar) or document.text]
        if len(filled) > 1:
            message = "a second YAML document starts here"
            raise UnreadableError(filled[1].line, message, "Remove the `---` above it.")
        return filled[0] if filled else Scalar(self._span(0, 0))

    def _span(self, start: int, end: int) -> Span:
        starts = self._line_starts
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end) - 1
        return Span(
            first + self._first_line, start - starts[first], last + self._first_line, end - starts[last]
        )

    def _node(self, event: Any, depth: int) -> Node:
        start, self._end = event.start_mark.index, event.end_mark.index
        if getattr(event, "style", "") in ("|", ">"):
            self._end = start + len(self._text[start : self._end].rstrip(" \n"))
        span = self._span(start, self._end)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                return Scalar(span, fault=f"YAML reads `*{event.anchor}` as a reference, not as text")
            node, size, height = self._anchors[event.anchor]
            self._grow(size, depth + height, span.line)
            return node
        count_before, deepest_before, self._deepest = self._count, self._deepest, 0
        # A long text counts for more, or a few references to it would be a bomb of their own.
        self._grow(1 + len(getattr(event, "value", "")) // 100, depth, span.line)
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, span)
        else:
            if isinstance(event, yaml.SequenceStartEvent):
                node = Items(span, [self._node(child, depth + 1) for child in self._children()])
            else:
                node = self._table(span, depth, is_braced=bool(event.flow_style))
            node.span = self._span(start, self._end)
        if event.tag in self._tags:
            node.tag = event.tag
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
        # A collection without a closing bracket ends with its last value, above any comments.
        if event.start_mark and event.end_mark and event.end_mark.index > event.start_mark.index:
            self._end = event.end_mark.index

    def _scalar(self, event: Any, span: Span) -> Scalar:
        if event.tag and event.tag not in self._tags and not event.tag.startswith("tag:yaml.org,"):
            return Scalar(span, fault=f"YAML reads `{event.tag}` as a tag, not as text")
        if event.style:
            return Scalar(span, event.value)
        is_cut = bool(event.value and _NUMBER_SIGN.match(self._text, event.end_mark.index))
        return Scalar(span, "" if event.value in _NULLS else event.value, is_cut)

    def _table(self, span: Span, depth: int, *, is_braced: bool) -> Table:
        table = Table(span)
        merged: list[Node] = []
        for event in self._children():
            key = self._node(event, depth + 1)
            value = self._node(following := next(self._events), depth + 1)
            if not isinstance(key, Scalar) or key.fault:
                message = "a key must be plain text"
                raise UnreadableError(key.line, message, QUOTE_HINT, self._problems.shape_rule)
            name = getattr(event, "value", key.text)
            has_colon = ":" in self._text[event.end_mark.index : following.start_mark.index]
            if name == "<<":
                merged += value.items if isinstance(value, Items) else [value]
            elif is_braced and not has_colon:
                table.strays.append(Scalar(key.span, name))
            elif name in table.values:
                message = f"`{name}` is given twice, on line {table.key_spans[name].line} and line {key.line}"
                self._problems.add("unreadable", key.line, message, "Merge the two, or rename one.")
            else:
                table.values[name], table.key_spans[name] = value, key.span
        for source in merged:
            if not isinstance(source, Table):
                raise UnreadableError(source.line, "`<<` must refer to keys and values", "Check the alias.")
            table.values, table.key_spans = source.values | table.values, source.key_spans | table.key_spans
        return table
