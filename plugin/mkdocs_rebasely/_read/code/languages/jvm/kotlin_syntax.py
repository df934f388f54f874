"""The syntax trees of Kotlin, and the symbols in them.

The grammar misreads three forms of valid code, which are made up for here: a body that ends on the line of
its last member, the body of a class after `by delegate`, and an annotated class with no body.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..language import Grammar
from ..parsing import ParsedCode, parts_of, text_of

TYPES = {"class_declaration", "object_declaration", "companion_object", "type_alias"}

_WHEEL = "tree_sitter_kotlin:language"
_CLOSING_BRACE = re.compile(r"""("(?:[^"\\\n]|\\.)*+"?|\$\{[^}\n]*+\}?)|(?<=[^\s{;])(?<!->) \}""")
_BARE_CLASS = re.compile(r"^(?:[a-z]+ )*(?:class|interface|object) (\w+)", re.MULTILINE)
_TOP_FUNCTION = re.compile(
    r"^(?!private )(?:[a-z]+ )*(?:fun|va[lr]) (?:[^(=\n]{0,200}[. ])?(\w+)[(:=]", re.MULTILINE
)


def parse_kotlin(text: str) -> ParsedCode:
    code = ParsedCode(text, _WHEEL)
    if not code.root.has_error:
        return code
    # A semicolon takes the place of the space before each such brace, so that all else keeps its offset.
    ended = _CLOSING_BRACE.sub(lambda match: match[1] or ";}", text)
    mended = code if ended == text else ParsedCode(ended, _WHEEL)
    return code if mended.root.has_error else mended


def misread_types(node: Node) -> list[str]:
    """The types that start a line, in a node that the grammar took for an expression or an error."""
    return _BARE_CLASS.findall(text_of(node))


def misread_functions(node: Node) -> list[str]:
    """The functions and properties that start a line."""
    return _TOP_FUNCTION.findall(text_of(node))


def names_of(node: Node) -> list[str]:
    """The names that a declaration gives."""
    if node.type == "annotated_expression":
        return misread_types(node)
    if node.type in ("secondary_constructor", "anonymous_initializer"):
        return ["constructor" if node.type == "secondary_constructor" else "init"]
    if node.type == "class_parameter" and not any(child.type in ("val", "var") for child in node.children):
        return []
    holder = next((child for child in node.named_children if child.type == "variable_declaration"), node)
    names = [text_of(child).strip("`") for child in holder.named_children if child.type == "identifier"]
    return names[:1] or (["Companion"] if node.type == "companion_object" else [])


def receiver_of(node: Node) -> Node | None:
    """The type that a function or a property extends."""
    previous = None
    for child in node.children:
        if child.type == ".":
            return previous
        previous = child
    return None


def bodies_of(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type in ("class_body", "enum_class_body", "primary_constructor"):
            yield child
        elif child.type == "delegation_specifiers" and child.end_byte == node.end_byte:
            while child.type != "lambda_literal" and (parts := parts_of(child)):
                child = parts[-1]
            if child.type == "lambda_literal":
                yield child


def _symbol_names(node: Node) -> list[str]:
    """An extension goes by its own name, and also by that of its receiver with its own."""
    names = names_of(node)
    receiver = re.findall(r"\w+", text_of(receiver_of(node)).partition("<")[0])[-1:]
    return [*names, *(f"{owner}.{name}" for owner in receiver for name in names)]


GRAMMAR = Grammar(
    parse=lambda text, _suffix: parse_kotlin(text).root,
    names_of=_symbol_names,
    definitions={
        *TYPES,
        *("function_declaration", "property_declaration", "class_parameter", "enum_entry"),
        *("secondary_constructor", "anonymous_initializer", "annotated_expression"),
    },
    wrappers=(),
    bodies_of=bodies_of,
    blocks={"class_parameters"},
    aliases=lambda name: [name.replace(".Companion.", ".")],
    imports={"import"},
    annotations=(),
)
