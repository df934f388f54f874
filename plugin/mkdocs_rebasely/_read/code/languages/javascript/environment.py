"""Finds where a script reads a property of a Worker's environment."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from tree_sitter import Node

from ..language import Read
from ..parsing import line_of, parts_of, text_of
from .syntax import GRAMMARS, Script, string_value

# The nodes that give a name or a pattern its value, with the fields that hold the two.
_ASSIGNMENTS = {
    "variable_declarator": ("name", "value"),
    "assignment_expression": ("left", "right"),
    "required_parameter": ("pattern", "value"),
    "optional_parameter": ("pattern", "value"),
    "public_field_definition": ("name", "value"),
    "pair_pattern": ("value", "key"),
}
_ACCESSES = ("member_expression", "subscript_expression")

# One of these is part of every name and type that can stand for the environment.
_NAME_PART = re.compile(rb"env|Env|ENV|indings")
_NAME = re.compile(r"[#_$]?(?:env|ENV|environment|bindings)|\w*[a-z](?:Env|Bindings)")
_TYPE = re.compile(r"(?<!\w)(?!ProcessEnv|ImportMetaEnv)\w*(?:Env|Bindings)\b(?![\[.'\"])")
_HOSTS = ("process", "import.meta", "Deno", "Bun")
_HOST_MODULES = re.compile(r"(?:node:)?process|std-env|\$env/.*")
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")
_EXPORTS = re.compile(rb"exports")
MAX_WRAPPERS = 20
MAX_NAME_LENGTH = 100


def find_reads(script: Script, imported: Mapping[str, tuple[str, str]]) -> tuple[Read, ...]:
    """The script's reads of the environment. `imported` has each imported name's module and name there."""
    environment = _Environment(imported)
    reads = set(environment.reads(script.nodes_at(script.places(_NAME_PART))))
    reads.update(environment.reads(script.nodes_at(script.mentions(environment.aliases))))
    return tuple(sorted(reads))


def find_loopbacks(script: Script) -> tuple[Read, ...]:
    """Where a script takes one of its Worker's own exports, as in `ctx.exports.Room`."""

    def is_exports(node: Node | None) -> bool:
        written = _short_text(_unwrap(node))
        return written.endswith(".exports") and written != "module.exports"

    reads = []
    for node, _ in script.nodes_at(script.places(_EXPORTS)):
        if node.type in _ACCESSES and is_exports(node.child_by_field_name("object")):
            reads.append(Read(_property(node), line_of(node)))
        elif node.type == "variable_declarator" and is_exports(node.child_by_field_name("value")):
            reads += (Read(_word(key), line_of(key)) for key in _keys(node.named_children[0]))
    return tuple(reads)


class _Environment:
    """Knows which names hold the environment. A name means the same throughout a file."""

    def __init__(self, imported: Mapping[str, tuple[str, str]]) -> None:
        self._known = {
            local: not _HOST_MODULES.fullmatch(module)
            for local, (module, name) in imported.items()
            if name == "env"
        }

    @property
    def aliases(self) -> set[bytes]:
        """The names that hold the environment, though they are not named like it."""
        held = (name for name, holds in self._known.items() if holds and not _NAME.fullmatch(name))
        return {name.removeprefix("#").encode() for name in held}

    def reads(self, nodes: Iterable[tuple[Node, bool]]) -> Iterator[Read]:
        for node in (node for node, is_static in nodes if not is_static):
            if node.type in _ASSIGNMENTS:
                yield from self._assign(node)
            elif node.type in _ACCESSES and self._is_held_by(node.child_by_field_name("object")):
                yield Read(_property(node), node.end_point[0] + 1)

    def _assign(self, node: Node) -> Iterator[Read]:
        """Notes what an assignment puts in a name, and yields what it reads by destructuring."""
        target, value = map(node.child_by_field_name, _ASSIGNMENTS[node.type])
        if target and target.type == "assignment_pattern":
            target = target.child_by_field_name("left")
        if not target:
            return
        value = _unwrap(value)
        if _is_environment_type(node.child_by_field_name("type")) or self._is_held_by(value):
            if target.type == "object_pattern":
                yield from (Read(name, line_of(key)) for key in _keys(target) if (name := _word(key)))
            elif name := _property(target) or _word(target):
                self._known[name] = True
        elif _is_host_environment(value) and target.type == "identifier":
            self._known.setdefault(_word(target), False)
        elif _is_host(value) and "env" in map(_word, _keys(target)):
            self._known.setdefault("env", False)

    def _is_held_by(self, node: Node | None) -> bool:
        """Whether an expression gives the environment."""
        node = _unwrap(node)
        if node and node.type == "call_expression":
            node = node.child_by_field_name("function")  # `getEnv()`, and Hono's `env(c)`
        if not node:
            return False
        if name := _property(node):
            is_named_so = self._known.get(name) or _NAME.fullmatch(name)
            return bool(is_named_so) and not _is_host(node.child_by_field_name("object"))
        name = _word(node)
        return self._known.get(name, bool(_NAME.fullmatch(name)))


def _unwrap(node: Node | None) -> Node | None:
    """The expression within any brackets, casts and `await`."""
    for _ in range(MAX_WRAPPERS):
        if node and node.type in _WRAPPERS:
            node = next(iter(parts_of(node)), None)
        elif node and node.type in ("type_assertion", "await_expression"):
            node = next(reversed(parts_of(node)), None)
        else:
            break
    return node


def _short_text(node: Node | None) -> str:
    return text_of(node) if node and node.end_byte - node.start_byte <= MAX_NAME_LENGTH else ""


def _word(node: Node) -> str:
    return _short_text(node) if "identifier" in node.type else string_value(node)


def _property(node: Node) -> str:
    """The `b` of `a.b` or `a["b"]`."""
    if node.type == "member_expression":
        return _short_text(node.child_by_field_name("property"))
    return string_value(node.child_by_field_name("index")) if node.type == "subscript_expression" else ""


def _keys(pattern: Node) -> Iterator[Node]:
    """The keys that a destructuring pattern takes from an object."""
    if pattern.type != "object_pattern":
        return
    for part in parts_of(pattern):
        yield part.child_by_field_name("key") or part.child_by_field_name("left") or part


def _is_environment_type(annotation: Node | None) -> bool:
    """True of `Env`, `Cloudflare.Env` or `Pick<Env, "DB">`, but not of `Context<Env>` or `{ env: Env }`."""
    written = re.sub(
        r"^:\s*(?:(?:Pick|Omit|Partial|Readonly|Required)<)?(?:\w+\.)?", "", _short_text(annotation)
    )
    return bool(_TYPE.match(written))


def _is_host(node: Node | None) -> bool:
    """Whether a node's `env` holds the variables of a process or a bundler."""
    return _short_text(_unwrap(node)).removeprefix("globalThis.") in _HOSTS


def _is_host_environment(node: Node | None) -> bool:
    return bool(node and _property(node) == "env" and _is_host(node.child_by_field_name("object")))


def find_possible_reads(text: str, suffix: str, names: Collection[str]) -> tuple[Read, ...]:
    """Where a script has `e.DB` for any `e`, or the global `DB.x` of a service worker."""
    return tuple(_uses_of(Script(text, suffix), set(names))) if suffix in GRAMMARS else ()


def _uses_of(script: Script, wanted: set[str]) -> Iterator[Read]:
    for node, is_static in script.nodes_at(script.mentions({name.encode() for name in wanted})):
        if node.type == "member_expression" and not is_static:
            holder = _unwrap(node.child_by_field_name("object"))
            if not holder or holder.type == "this" or _is_host_environment(holder):
                continue
            name = _word(holder) if holder.type == "identifier" else ""
            if _NAME.fullmatch(name):
                continue  # `find_reads` has found that this name holds something else.
            for binding in wanted & {_property(node), name if name.isupper() else ""}:
                yield Read(binding, line_of(node))
