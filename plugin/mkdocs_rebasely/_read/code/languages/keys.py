"""Finds the keys of YAML, JSON and TOML files, by names such as `retry.max` or `steps.0.run`."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from ...._repo.problems import Problems, UnreadableError, past_limit
from ...yaml.nodes import MAX_DEPTH, Items, Node, Scalar, Table, parse_yaml
from ..files.paths import extension
from ..files.settings import STRING, TOML_STRING, parse_settings, without_comments

SUFFIXES = ("yaml", "yml", "json", "jsonc", "toml")
MAX_KEYS = 300_000
"""The most keys that are read. Each repeat by a YAML alias counts, or a short file could take very long."""

Key = tuple[str, range]
"""A key's full name, and some of its lines."""

_DOCUMENT = re.compile(r"^(?:%.*\n)*---(?!\S)", re.MULTILINE)
_JSON_TOKEN = re.compile(rf'{STRING}|[\[\]{{}},:]|[^\[\]{{}},:"\s]+')
_TOML_TOKEN = re.compile(rf"""{TOML_STRING}|[\[\]{{}},=]|[^\[\]{{}},="'\s][^\[\]{{}},="'\n]*""", re.DOTALL)
_BARE_KEY = re.compile(r"[^.\s]+")
_COMMENT = re.compile(r"( *|\t*)(?:#|//)")


def read_keys(path: str, text: str) -> Iterator[Key]:
    """Each key with its value and the comments right above it. Raises `UnreadableError`."""
    lines = text.split("\n")
    found = _yaml_keys(text) if extension(path) in ("yaml", "yml") else _Walker(path, text).keys()
    for count, (name, part) in enumerate(found):
        if count == MAX_KEYS:
            raise past_limit("the number of keys", f"{MAX_KEYS:,}", "", part.start)
        first, line = part.start, lines[part.start - 1]
        indent = line.removesuffix(line.lstrip())
        while first > 1 and (comment := _COMMENT.match(lines[first - 2])) and comment[1] == indent:
            first -= 1
        yield name, range(first, part.stop)


def _yaml_keys(text: str) -> Iterator[Key]:
    """The keys of all the documents. What an alias or a merge brings in belongs to the key that uses it."""
    starts, first_line = [0, *(match.start() for match in _DOCUMENT.finditer(text))], 1
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        problems = Problems("", "")
        root = parse_yaml(text[start:end], problems, first_line)
        if problems.findings:
            raise UnreadableError(problems.findings[0].line, problems.findings[0].message, "")
        yield from _members(root, ())
        first_line += text.count("\n", start, end)


def _members(node: Node, owners: tuple[Key, ...]) -> Iterator[Key]:
    """The keys within a value, and for each of its `owners`, the lines that it takes from elsewhere."""
    members: list[tuple[str, int, Node]] = []
    if isinstance(node, Table):
        members = [(key, node.key_spans[key].line, value) for key, value in node.values.items()]
    elif isinstance(node, Items):
        members = [(str(index), item.line, item) for index, item in enumerate(node.items)]
    for key, line, value in members:
        name = f"{owners[-1][0]}.{key}" if owners else key
        lines = range(line, max(line, value.span.end_line) + 1)
        parts = [lines]
        if value.line < line:
            parts.append(range(value.line, value.span.end_line + 1))
        for part in parts:
            yield name, part
            yield from ((owner, part) for owner, own_lines in owners if part.start not in own_lines)
        if not isinstance(value, Scalar):
            yield from _members(value, (*owners, (name, lines)))


class _Walker:
    """Walks JSON or TOML. Their parsers give no positions, so they only show the text to be valid."""

    def __init__(self, path: str, text: str) -> None:
        self._is_toml, plain = extension(path) == "toml", without_comments(text, path)
        # Settings are one object, but any other JSON file may be a list.
        is_list = not self._is_toml and plain.lstrip().startswith("[")
        parse_settings(f'{{"": {plain}}}' if is_list else text, path)
        pattern = _TOML_TOKEN if self._is_toml else _JSON_TOKEN
        self._waiting = list(pattern.finditer(plain))[::-1]
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._last_line = 0

    def keys(self) -> Iterator[Key]:
        if self._is_toml:
            yield from self._tables()
        elif self._waiting:
            yield from self._value(())

    def _tables(self) -> Iterator[Key]:
        lengths: Counter[tuple[str, ...]] = Counter()
        while self._waiting:
            first = self._next_line()
            table = self._header(lengths) if self._peek() == "[" else ()
            while self._waiting and self._peek() != "[":
                yield from self._pair(table)
            yield from self._since(first, (), table)

    def _header(self, lengths: Counter[tuple[str, ...]]) -> tuple[str, ...]:
        """The name in `[a.b]` or `[[a.b]]`. `lengths` counts the tables that each array has so far."""
        self._take()
        is_array = self._peek() == "[" and bool(self._take())
        parts = self._key("]")
        if is_array:
            self._take()
        name: tuple[str, ...] = ()
        for number, part in enumerate(parts, 1):
            name += (part,)
            lengths[name] += is_array and number == len(parts)
            if lengths[name]:
                name += (str(lengths[name] - 1),)
        return name

    def _pair(self, owner: tuple[str, ...]) -> Iterator[Key]:
        first, key = self._next_line(), self._key("=" if self._is_toml else ":")
        yield from self._value(owner + key)
        yield from self._since(first, owner, key)

    def _value(self, name: tuple[str, ...]) -> Iterator[Key]:
        if len(name) > MAX_DEPTH:
            raise past_limit("its nesting", f"{MAX_DEPTH} levels", "", self._last_line)
        closing, index = {"{": "}", "[": "]"}.get(self._take()), 0
        while closing and self._peek() != closing:
            if self._peek() == ",":
                self._take()
            elif closing == "}":
                yield from self._pair(name)
            else:
                first = self._next_line()
                yield from self._value((*name, str(index)))
                yield from self._since(first, name, (str(index),))
                index += 1
        if closing:
            self._take()

    def _key(self, end: str) -> tuple[str, ...]:
        parts: list[str] = []
        while (token := self._take()) != end:
            parts += [token[1:-1]] if token[0] in "\"'" else _BARE_KEY.findall(token)
        return tuple(parts)

    def _since(self, first: int, owner: tuple[str, ...], key: tuple[str, ...]) -> Iterator[Key]:
        """The lines from `first` to here, for a key. The dotted key `a.b` is a part of `a` as well."""
        for length in range(1, len(key) + 1):
            yield ".".join(owner + key[:length]), range(first, self._last_line + 1)

    def _peek(self) -> str:
        return self._waiting[-1][0]

    def _next_line(self) -> int:
        return bisect_right(self._line_starts, self._waiting[-1].start())

    def _take(self) -> str:
        token = self._waiting.pop()
        self._last_line = bisect_right(self._line_starts, token.end() - 1)
        return token[0]
