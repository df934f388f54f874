"""Edits YAML in place, in the style of what stands around the edit."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from .._model.span import Span
from .._model.yaml_text import scalar
from .._read.markdown.frontmatter import header_of
from .._read.yaml.fields import fold_key
from .._read.yaml.nodes import Items, Node, Scalar, Table, parse_yaml
from .._repo.problems import Problems, UnreadableError
from .source_file import Edit, SourceFile, point

Keys = Sequence[str]
"""The way to a value, as in `("components", "api", "owns")`."""
Renamed = tuple[Keys, str]
Value = str | Sequence["Value"] | Mapping[str, "Value"]

_BRACKETED = re.compile(r"(?:[&!]\S*\s+)*[\[{]")
_OPENING = re.compile(r"((?:[&!]\S*\s+)*)(.?)")


class YamlEditor:
    """Each method makes its edit only if the result then reads as intended, and says whether it did.

    That is not so where an anchor would carry the edit to other places, for one.
    """

    def __init__(self, file: SourceFile, *, is_frontmatter: bool = False) -> None:
        self._is_frontmatter = is_frontmatter
        self.file, self._root = file, self._parse(file)

    def texts(self, keys: Keys) -> list[str]:
        """The texts that `replace` would look at."""
        return [value.text.strip() for value in _scalars(self._root, keys)]

    def replace(self, changes: Iterable[tuple[Keys, Mapping[str, str]]], key: Renamed | None = None) -> bool:
        """At each place, replaces the texts that its mapping names. A place may lie within lists.

        `key` is the way to a key that is renamed in the same edit, and its new name.
        """
        expected, edits = _plain(self._root), []
        for keys, new in changes:
            named = (value for value in _scalars(self._root, keys) if value.text.strip() in new)
            edits += [self._rewritten(value.span, new[value.text.strip()]) for value in named]
            expected = _replaced(expected, keys, new)
        if key and isinstance(table := self._find(key[0][:-1]), Table):
            (*way, old), name = key
            edits.append(self._rewritten(table.key_spans[old], name))
            _update(expected, way, lambda mapping: {name if k == old else k: v for k, v in mapping.items()})
        return bool(edits) and self._apply(edits, expected)

    def add(self, keys: Keys, value: Value) -> bool:
        """Adds a key to a mapping that lacks it."""
        if not isinstance(table := self._find(keys[:-1]), Table):
            return False
        _update(expected := _plain(self._root), keys, lambda _: value)
        if self._is_bracketed(table):
            entries = [(table.key_spans[key], node) for key, node in table.values.items()]
            last = max(entries, key=lambda entry: entry[0], default=None)
            text = [f"{scalar(keys[-1])}: {_inline(value)}"]
            return self._apply(
                self._within_brackets(table, last and (last[0].column, last[1]), text), expected
            )
        indent = " " * max(table.key_spans.values()).column
        lines = "".join(f"\n{indent}{line}" for line in _block(keys[-1], value, self._step()))
        return self._apply([(self.file.end_of_line(table.span.end_line), lines)], expected)

    def extend(self, keys: Keys, items: Sequence[Value]) -> bool:
        """Adds items to a list, which may be absent, empty or a lone value."""
        if not (node := self._find(keys)):
            return self.add(keys, items)
        _update(expected := _plain(self._root), keys, lambda _: [*map(_plain, _items(node)), *items])
        written, inline = self.file.at(node.span), list(map(_inline, items))
        if not isinstance(node, Items):
            listed = ", ".join([written, *inline] if _items(node) else inline)
            return self._apply([(node.span, f"[{listed}]" if written else f" [{listed}]")], expected)
        last = node.items[-1] if node.items else None
        if self._is_bracketed(node) or not last:
            return self._apply(
                self._within_brackets(node, (last.span.column, last) if last else None, inline), expected
            )
        dash = re.match(r"\s*-\s*", self.file.lines[last.line - 1])
        start = dash[0] if dash else f"{' ' * node.span.column}- "
        if isinstance(last, Table) and not self._is_bracketed(last):
            inline = [f"\n{' ' * len(start)}".join(_pairs(item)) for item in items]
        lines = "".join(f"\n{start}{text}" for text in inline)
        return self._apply([(self.file.end_of_line(node.span.end_line), lines)], expected)

    def _within_brackets(self, node: Node, last: tuple[int, Node] | None, texts: list[str]) -> list[Edit]:
        """`last` is the column at which the last entry starts, and its value."""
        if not last:
            return [(point(node.span.end_line, node.span.end_column - 1), ", ".join(texts))]
        column, (_, _, line, end) = last[0], last[1].span
        if line == node.span.end_line:
            return [(point(line, end), "".join(f", {text}" for text in texts))]
        # Each entry has a line of its own, and a comment stays on its line.
        has_comma = self.file.lines[line - 1][end:].lstrip().startswith(",")
        lines = ",".join(f"\n{' ' * column}{text}" for text in texts) + "," * has_comma
        return [(point(line, end), "," * (not has_comma)), (self.file.end_of_line(line), lines)]

    def _find(self, keys: Keys) -> Node | None:
        node: Node | None = self._root
        for key in keys:
            node = node.values.get(_spelling(node.values, key)) if isinstance(node, Table) else None
        return node

    def _step(self) -> str:
        """The file's own unit of indentation."""
        return next((found[0] for line in self.file.lines if (found := re.match(r" +(?=\w)", line))), "  ")

    def _is_bracketed(self, node: Node) -> bool:
        return bool(_BRACKETED.match(self.file.at(node.span)))

    def _rewritten(self, span: Span, text: str) -> Edit:
        """A new text for a scalar, which keeps its anchor, its tag and its kind of quotes."""
        found = _OPENING.match(self.file.at(span))
        kept, quote = found.groups() if found else ("", "")
        if quote == "'":
            return span, kept + "'{}'".format(text.replace("'", "''"))
        return span, kept + (json.dumps(text, ensure_ascii=False) if quote == '"' else scalar(text))

    def _parse(self, file: SourceFile) -> Node:
        text, first_line = header_of(file.text) if self._is_frontmatter else (file.text, 1)
        return parse_yaml(text, Problems("", ""), first_line)

    def _apply(self, edits: list[Edit], expected: Any) -> bool:
        try:
            root = self._parse(file := self.file.edited(edits))
        except UnreadableError:
            return False
        if is_right := bool(_plain(root) == expected):
            self.file, self._root = file, root
        return is_right


def _spelling(given: Iterable[str], key: str) -> str:
    """A key as the file spells it."""
    return key if key in given else next((typed for typed in given if fold_key(typed) == fold_key(key)), key)


def _items(node: Node) -> list[Node]:
    if isinstance(node, Items):
        return node.items
    return [] if isinstance(node, Scalar) and not node.text else [node]


def _plain(node: Node) -> Any:
    if isinstance(node, Table):
        return {key: _plain(value) for key, value in node.values.items()}
    return list(map(_plain, node.items)) if isinstance(node, Items) else node.text.strip()


def _update(data: Any, keys: Keys, change: Callable[..., Any]) -> None:
    for key in keys[:-1]:
        data = data[_spelling(data, key)]
    last = _spelling(data, keys[-1])
    data[last] = change(data.get(last))


def _scalars(node: Node | None, keys: Keys) -> Iterator[Scalar]:
    if isinstance(node, Items):
        yield from (found for item in node.items for found in _scalars(item, keys))
    elif isinstance(node, Table) and keys:
        yield from _scalars(node.values.get(_spelling(node.values, keys[0])), keys[1:])
    elif isinstance(node, Scalar) and not keys:
        yield node


def _replaced(value: Any, keys: Keys, new: Mapping[str, str]) -> Any:
    """Plain data, with the texts that `_scalars` finds in its nodes replaced."""
    if isinstance(value, list):
        return [_replaced(item, keys, new) for item in value]
    if isinstance(value, dict) and keys and (key := _spelling(value, keys[0])) in value:
        return value | {key: _replaced(value[key], keys[1:], new)}
    return new.get(value, value) if isinstance(value, str) and not keys else value


def _inline(value: Value) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    return scalar(value) if isinstance(value, str) else f"[{', '.join(map(_inline, value))}]"


def _pairs(value: Value) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{scalar(key)}: {_inline(item)}" for key, item in value.items()]
    return [_inline(value)]


def _block(key: str, value: Value, step: str) -> Iterator[str]:
    """A key and its value as lines. A list of plain texts stays on the key's line."""
    if isinstance(value, Mapping):
        yield f"{scalar(key)}:"
        yield from (step + line for inner, item in value.items() for line in _block(inner, item, step))
    elif all(isinstance(item, str) for item in value):
        yield f"{scalar(key)}: {_inline(value)}"
    else:
        yield from (f"{scalar(key)}:", *(f"{step}- {_inline(item)}" for item in value))
