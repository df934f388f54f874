"""What defines a symbol in JavaScript and TypeScript."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..parsing import field_text, parts_of, text_of

DEFINITIONS = {
    *("function_declaration", "generator_function_declaration", "function_signature"),
    *("class_declaration", "abstract_class_declaration", "interface_declaration"),
    *("type_alias_declaration", "enum_declaration", "enum_assignment", "property_identifier"),
    *("variable_declarator", "assignment_expression", "pair", "shorthand_property_identifier"),
    *("method_definition", "method_signature", "abstract_method_signature"),
    *("field_definition", "public_field_definition", "property_signature"),
    *("internal_module", "module", "export_statement"),
}
WRAPPERS = {
    *("export_statement", "ambient_declaration", "expression_statement"),
    *("lexical_declaration", "variable_declaration"),
}
BLOCKS = {"if_statement", "else_clause", "try_statement", "catch_clause", "finally_clause", "statement_block"}

_BODIES = {"class_body", "interface_body", "enum_body", "object", "object_type"}
# The value of these is an object within them, or is made from one, as in `router({ add })`.
_AROUND_BODIES = {
    *("as_expression", "satisfies_expression", "parenthesized_expression", "await_expression"),
    *("call_expression", "new_expression", "member_expression", "arguments", "class", "intersection_type"),
}
_DOTTED_NAME = re.compile(r"[\w$]+(?:\.[\w$]+)*")
_EXPORTED = re.compile(r"(?:module\.)?exports(\..+)?")


def names_of(node: Node) -> list[str]:
    """The names that a definition gives. What a module exports by default is also named `default`."""
    if node.type == "export_statement":
        return ["default"] if any(child.type == "default" for child in node.children) else []
    if node.type == "assignment_expression":
        names = []
        # `exports = module.exports = ...` defines both.
        while node.type == "assignment_expression":
            names.append(field_text(node, "left"))
            node = parts_of(node)[-1]
        return list(filter(_DOTTED_NAME.fullmatch, names))
    if node.type.endswith("identifier"):
        return [text_of(node)]
    if (pattern := node.child_by_field_name("name")) and pattern.type.endswith("_pattern"):
        return list(_bound_names(pattern))
    return [field_text(node, "name", "property", "key").strip("\"'")]


def _bound_names(pattern: Node) -> Iterator[str]:
    """The variables of a pattern such as `{ a, b: [c], d = 1 }`."""
    waiting = [pattern]
    for node in waiting:
        if node.type in ("identifier", "shorthand_property_identifier_pattern"):
            yield text_of(node)
        elif inner := node.child_by_field_name("value") or node.child_by_field_name("left"):
            waiting.append(inner)
        elif node.type.endswith("_pattern"):
            waiting += parts_of(node)


def bodies_of(node: Node) -> Iterator[Node]:
    """The nodes that hold a definition's members."""
    if node.type in ("internal_module", "module"):
        yield from parts_of(node)[1:]
        return
    node = node.child_by_field_name("declaration") or node
    waiting = [child for field in ("body", "value", "right") for child in node.children_by_field_name(field)]
    for inner in waiting:
        if inner.type in _BODIES:
            yield inner
        elif inner.type in _AROUND_BODIES:
            waiting += parts_of(inner)
        elif inner.type == "assignment_expression":
            waiting += parts_of(inner)[-1:]


def aliases(name: str) -> list[str]:
    """`a` for `exports.a` in both its spellings, and `Box.put` for `Box.prototype.put`."""
    if not (match := _EXPORTED.fullmatch(name)):
        return [name.replace(".prototype.", ".")]
    member = match[1] or ""
    return [member[1:] or "default", f"exports{member}", f"module.exports{member}"]
