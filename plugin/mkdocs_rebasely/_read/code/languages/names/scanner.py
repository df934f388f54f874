"""Collects the names in a syntax tree.

Dotted names are put together from the tokens, not from the nodes above them. So they are still found within
a syntax error, and in the same way in each language.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection
from typing import ClassVar, NamedTuple

from tree_sitter import Node

from ..parsing import ParsedCode, line_of, text_of
from .records import Declaration, Kind, Mention, Names, Role, qualified

MAX_PARTS = 16
"""How many parts of a dotted name are kept, and how deep types and namespaces may nest."""
MAX_SIGNATURE = 300
PACKAGE_PRIVATE = "package-private"
"""A modifier for what Java says by giving none."""

_IDENTIFIERS = ("identifier", "type_identifier")
_SUPERTYPE_LISTS = {
    "superclass",
    "super_interfaces",
    "extends_interfaces",
    "delegation_specifier",
    "base_list",
}
# The nodes that may lie between such a list and the first word of a supertype's name.
_WITHIN_A_SUPERTYPE = {
    *("type_list", "generic_type", "scoped_type_identifier"),
    *("user_type", "constructor_invocation", "explicit_delegation"),
    *("generic_name", "qualified_name", "alias_qualified_name", "primary_constructor_base_type"),
}
_CALL = re.compile(rb"\s*\(|<| *\{")
_LINK = re.compile(r'(?:\bcref="(?:\w:)?|@(?:link|linkplain|see|throws)\s+|\[)([^\W\d][\w.]*)')


class Scope(NamedTuple):
    """Where a node stands."""

    namespace: str = ""
    holder: str | None = ""
    """The full name of what a declaration here is a member of. None where other files can't see it."""
    within: str = ""
    """As in a `Mention`. The walk fills in this and `regions`."""
    regions: tuple[int, ...] = (0,)
    """The ids of the file, the declarations and the blocks around it, from the outermost."""


class NameScanner(ABC):
    """Walks a tree once. A subclass says what its language's nodes mean."""

    visited: ClassVar[Collection[str]]
    """The types of node that `_visit` is called for."""
    dots: ClassVar[Collection[str]]
    """The tokens after which a name is that of a member."""

    def __init__(self, code: ParsedCode) -> None:
        self.names = Names()
        self._code = code
        self._scopes = [Scope()]
        self._own: dict[tuple[str, bool], set[int]] = defaultdict(set)
        """The regions in which the file declares a name, by that name and whether it is a type's."""
        self._visible_types: set[str | None] = set()
        self._words: set[str] = set()
        """Every name that the code uses, whatever it means."""
        self._found: list[tuple[list[str], Role, Scope, int]] = []
        self._supertypes: list[tuple[list[str], Scope]] = []

    @abstractmethod
    def _visit(self, node: Node, scope: Scope) -> Scope | None:
        """Records what a node declares or imports. Returns the scope within it, or None to pass over it."""

    @abstractmethod
    def _role(self, node: Node, field: str | None, parents: list[Node]) -> Role | None:
        """The role of a name that follows no dot. None if it is a label, or is being declared."""

    def _name(self, node: Node, parent: Node) -> str:
        return text_of(node)

    def read(self) -> Names:
        self._walk()
        for parts, role, scope, line in self._found:
            if role in (Role.PROPERTY, Role.METHOD) or not self._is_own(parts[0], role, scope):
                self.names.mentions.setdefault(self._mention(parts, role, scope), line)
        for parts, scope in self._supertypes:
            self.names.supertypes.setdefault(scope.within, []).append(self._mention(parts, Role.TYPE, scope))
        return self.names

    def _mention(self, parts: list[str], role: Role, scope: Scope) -> Mention:
        return Mention(tuple(parts), role, scope.namespace or self.names.namespace, scope.within)

    def _is_own(self, name: str, role: Role, scope: Scope) -> bool:
        """Whether the file declares a name in a region around it."""
        keys = ((name, True), (name, False)) if role in (Role.VALUE, Role.REMARK) else ((name, True),)
        return any(key in self._own and not self._own[key].isdisjoint(scope.regions) for key in keys)

    def _add_own(self, name: str, *, is_type: bool = False, is_file_wide: bool = False) -> None:
        """Records that the current region gives a name a meaning of its own."""
        self._own[name, is_type].add(self._scopes[-1].regions[0 if is_file_wide else -1])

    def _enter(self, node: Node, outer: Scope) -> Scope | None:
        if (inner := self._visit(node, outer)) is None or inner is outer:
            return inner
        within = inner.holder if inner.holder and inner.holder in self._visible_types else outer.within
        return Scope(inner.namespace, inner.holder, within, (*outer.regions[: 2 * MAX_PARTS], node.id))

    def _walk(self) -> None:
        cursor, parents, scopes = self._code.root.walk(), [self._code.root], self._scopes
        chain: list[str] | None = None
        is_after_dot, has_node = False, cursor.goto_first_child()
        while has_node and (node := cursor.node):
            kind, scope = node.type, scopes[-1]
            if kind in _IDENTIFIERS:
                chain = self._identifier(node, cursor.field_name, parents, scope, chain, is_after_dot)
                is_after_dot = False
            elif kind.endswith("comment"):
                self._comment(node, scope)
            elif kind in self.dots:
                is_after_dot = True
            elif (inner := self._enter(node, scope) if kind in self.visited else scope) is None:
                chain, is_after_dot = None, False
            elif cursor.goto_first_child():
                parents.append(node)
                scopes.append(inner)
                continue
            else:
                chain, is_after_dot = None, False
            while has_node and not cursor.goto_next_sibling():
                has_node = cursor.goto_parent()
                del parents[-1:], scopes[-1:]

    def _identifier(
        self,
        node: Node,
        field: str | None,
        parents: list[Node],
        scope: Scope,
        chain: list[str] | None,
        is_after_dot: bool,
    ) -> list[str] | None:
        """Records a name, and returns the dotted name that a dot after it would continue."""
        name = self._name(node, parents[-1])
        if is_after_dot and self._has_receiver(parents):
            word, is_called = name.partition("`")[0], _CALL.match(self._code.source, node.end_byte)
            self._words.add(word)
            if self._may_be_extended(chain, parents[-1]):
                member_role = Role.METHOD if is_called else Role.PROPERTY
                self._found.append(([word], member_role, scope, line_of(node)))
            if chain and len(chain) < MAX_PARTS:
                chain.append(name)
            return chain
        if not (role := self._role(node, field, parents)):
            return None
        self._words.add(name)
        chain = [name]
        if role is Role.TYPE and _starts_a_supertype(parents):
            self._supertypes.append((chain, scope))
            # What a type inherits has no say in what it inherits from.
            scope = scope._replace(within=scope.within.rpartition(".")[0])
        self._found.append((chain, role, scope, line_of(node)))
        return chain

    def _has_receiver(self, parents: list[Node]) -> bool:
        """Whether the dot before a name has something in front of it."""
        return True

    def _may_be_extended(self, receiver: list[str] | None, parent: Node) -> bool:
        """Whether a member could be an extension, given the dotted name before it, if there is one."""
        return True

    def _comment(self, node: Node, scope: Scope) -> None:
        if (text := text_of(node)).startswith(("/**", "///")):
            for link in _LINK.findall(text):
                parts = link.split(".")[:MAX_PARTS]
                self._found.append((parts, Role.REMARK, scope, line_of(node)))

    def _declare(
        self,
        node: Node,
        scope: Scope,
        name: str,
        kind: Kind,
        modifiers: Collection[str],
        *,
        is_function: bool = False,
    ) -> Scope:
        """Records a declaration, and returns the scope within it."""
        holder = self.names.namespace if scope.holder == "" else scope.holder
        # The types of a companion, and those that a private type passes on, reach beyond their regions.
        is_file_wide = kind is Kind.TYPE and (holder is None or holder.endswith(".Companion"))
        self._add_own(name, is_type=kind is Kind.TYPE, is_file_wide=is_file_wide)
        if holder is None or "private" in modifiers or holder.count(".") > 2 * MAX_PARTS:
            return Scope(scope.namespace, None)
        details = is_function, "internal" in modifiers, self._signature(node), PACKAGE_PRIVATE in modifiers
        self.names.declarations.append(Declaration(holder, name, kind, *details))
        self._visible_types.add(inner := qualified(holder, name) if kind is Kind.TYPE else None)
        return Scope(scope.namespace, inner)

    def _signature(self, node: Node) -> str:
        start = next((child for child in node.children if "modifier" not in child.type), node).start_byte
        text = self._code.source[start : min(node.end_byte, start + MAX_SIGNATURE)]
        return text.partition(b"{")[0].decode(errors="ignore")


def _starts_a_supertype(parents: list[Node]) -> bool:
    for parent in reversed(parents[-MAX_PARTS:]):
        if parent.type == "object_creation_expression":  # An anonymous class of Java has a body.
            return parent.children[-1].type == "class_body"
        if parent.type not in _WITHIN_A_SUPERTYPE:
            return parent.type in _SUPERTYPE_LISTS
    return False


def modifiers_of(node: Node) -> set[str]:
    """The keywords before a declaration, such as `private`."""
    holders = (child for child in node.children if child.type in ("modifiers", "modifier"))
    keywords = (keyword for holder in holders for keyword in holder.children or [holder])
    return {text_of(keyword) for keyword in keywords if "annotation" not in keyword.type}
