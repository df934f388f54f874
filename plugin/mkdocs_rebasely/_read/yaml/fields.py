"""Takes values of the expected shape from a YAML mapping, and reports any other."""

import re
from collections.abc import Collection
from functools import lru_cache

from ..._model.findings import Severity
from ..._model.patterns import Pattern
from ..._model.span import Span
from ..._model.suggestions import Vocabulary
from ..._repo.problems import Problems, UnreadableError
from .nodes import QUOTE_HINT, Items, Node, Scalar, Table


class Fields:
    """The keys and values of one mapping."""

    def __init__(
        self, node: Node, problems: Problems, what: str, known: Collection[str] | None = None
    ) -> None:
        """`what` names the mapping in messages. Keys outside `known` are reported, if it is given.

        Raises `UnreadableError` if the node is no mapping.
        """
        self.problems = problems
        if _is_null(node):
            node = Table(node.span)
        if not isinstance(node, Table):
            shape = f"with the keys {', '.join(known)}" if known else "as `key: value` lines"
            message = f"{what} must be keys with values"
            raise UnreadableError(node.line, message, f"Write it {shape}.", problems.shape_rule)
        self.span = node.span
        self.values: dict[str, Node] = {}
        self.key_spans: dict[str, Span] = {}
        self.unknown: dict[int, tuple[str, Node]] = {}
        """The keys that were reported as unknown, and their values, by line."""
        self.misread: set[str] = set()
        """The keys whose values were reported, and so are not simply absent."""
        for stray in node.strays:
            message = f"`{stray.text}` is not a `key: value` pair: a comma ends a value within braces"
            hint = "Quote a label or any other value that holds a comma."
            problems.add(problems.shape_rule, stray.line, message, hint)
        for typed, value in node.values.items():
            self._take(typed, value, node.key_spans[typed], what, known)

    def _take(self, typed: str, value: Node, span: Span, what: str, known: Collection[str] | None) -> None:
        key = next((known_key for known_key in known or () if fold_key(known_key) == fold_key(typed)), typed)
        if key in self.values:
            message = f"`{key}` is given twice, on line {self.line_of(key)} and line {span.line}"
            self.problems.add("unreadable", span.line, message, "Remove one of them.")
        elif known is None or key in known:
            self.values[key], self.key_spans[key] = value, span
        else:
            hint = Vocabulary(known).hint(key, f"The keys are {', '.join(known)}.")
            self.unknown[span.line] = key, value
            message = f"`{key}` is not a key of {what}, and is not read"
            self.problems.add("unknown-key", span.line, message, hint)

    def line_of(self, key: str) -> int:
        """The line of a key or, if it is absent, of the mapping."""
        return self.key_spans.get(key, self.span).line

    def report(self, rule: str, key: str, message: str, hint: str) -> None:
        self.problems.add(rule, self.line_of(key), message, hint)

    def text(self, key: str) -> str:
        """A key's text, which is empty if the key is absent or its value was reported."""
        return self.scalar(self.values[key], key) if key in self.values else ""

    def items(self, key: str) -> list[Node]:
        """A key's list. A lone value stands for a list of one."""
        node = self.values.get(key)
        if node is None or _is_null(node):
            return []
        return node.items if isinstance(node, Items) else [node]

    def texts(self, key: str) -> list[Scalar]:
        found = (Scalar(node.span, self.scalar(node, key)) for node in self.items(key))
        return [scalar for scalar in found if scalar.text]

    def patterns(self, key: str) -> tuple[Pattern, ...]:
        return tuple(Pattern(scalar.text, scalar.line) for scalar in self.texts(key))

    def scalar(self, node: Node, key: str) -> str:
        if not isinstance(node, Scalar) or node.fault:
            shape = "a list" if isinstance(node, Items) else "keys with values"
            reason = node.fault if isinstance(node, Scalar) else f"YAML reads it as {shape}"
            is_list = isinstance(node, Items) and node is self.values.get(key)
            hint = "Give one value, in quotes if its brackets belong to it." if is_list else QUOTE_HINT
            self.problems.add(
                self.problems.shape_rule, node.line, f"`{key}` must be text, but {reason}", hint
            )
            self.misread.add(key)
            return ""
        if node.is_cut and key in ("label", "title", "description", "via"):
            message = f"`{key}` ends at `{node.text[-30:]}`, because YAML reads the `#` after it as a comment"
            hint = "Quote the value; or, if it is a comment, put a space after the `#`."
            self.problems.add("unreadable", node.line, message, hint, Severity.WARNING)
        return node.text.strip()


def _is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text and not node.fault


@lru_cache
def fold_key(key: str) -> str:
    return re.sub(r"[-_ ]", "", key.lower()).replace("supercede", "supersede")
