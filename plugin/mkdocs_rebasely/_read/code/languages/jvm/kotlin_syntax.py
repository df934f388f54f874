"""The syntax trees of Kotlin, and the symbols in them.

The grammar misreads three forms of valid code, which are made up for here: a body that ends on the line of
its last member, some annotated declarations at the top of a file, and the body of a class after `by`.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..language import Grammar, without_outer_type
from ..parsing import ParsedCode, parts_of, text_of

TYPES = {"class_declaration", "object_declaration", "companion_object", "type_alias"}

_WHEEL = "tree_sitter_kotlin:language"
_STRING = rb""""(?:[^"\\\n]|\\.)*+"?"""
_CLOSING_BRACE = rb"(%b|\$\{[^}\n]*+\}?)|(?<=[^\s{;])(?<!->) \}" % _STRING
_ANNOTATION = rb"(?:(?:\s|//.*)*+@(?!file:)[\w.:]+(\()?)"
_PARENTHESIS = rb'(?s:""".*?(?:"""|\Z))|%b|//.*|([()])' % _STRING


def parse_kotlin(text: str) -> ParsedCode:
    """A file's tree. Where the grammar needs it, the text is mended first, and all keeps its offset.

    A semicolon then takes the place of the space before each brace that follows code on its line. A comment
    takes that of each declaration's annotations, which the grammar may read as the start of an expression.
    """
    code = ParsedCode(text, _WHEEL)
    is_misread = any(node.type.endswith(("expression", "assignment")) for node in code.root.named_children)
    if not (code.root.has_error or is_misread):
        return code
    source = bytearray(re.sub(_CLOSING_BRACE, lambda match: match[1] or b";}", code.source))
    for start, end in top_annotations(code.source):
        opening = b"/*" + b"\n" * code.source.count(b"\n", start, end)
        if len(comment := opening.ljust(end - start - 2) + b"*/") == end - start:
            source[start:end] = comment
    mended = code if source == code.source else ParsedCode(source.decode(errors="replace"), _WHEEL)
    return code if mended.root.has_error and not code.root.has_error else mended


def top_annotations(source: bytes) -> Iterator[tuple[int, int]]:
    """Where each run of annotations that starts a line starts and ends."""
    annotation, parenthesis, end = re.compile(_ANNOTATION), re.compile(_PARENTHESIS), 0
    for first in re.finditer(rb"^@(?!file:)\w", source, re.MULTILINE):
        if first.start() < end:
            continue
        end = first.start()
        while match := annotation.match(source, end):
            end, depth = match.end(), int(bool(match[1]))
            while depth and (token := parenthesis.search(source, end)):
                end, depth = token.end(), depth + (token[1] == b"(") - (token[1] == b")")
            if depth:
                return
        yield first.start(), end


def names_of(node: Node) -> list[str]:
    """The names that a declaration gives."""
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


def _aliases(name: str) -> list[str]:
    plain = name.replace(".Companion.", ".")
    return [plain, *without_outer_type(plain)]


GRAMMAR = Grammar(
    parse=lambda text, _suffix: parse_kotlin(text).root,
    names_of=_symbol_names,
    definitions={
        *TYPES,
        *("function_declaration", "property_declaration", "class_parameter", "enum_entry"),
        *("secondary_constructor", "anonymous_initializer"),
    },
    wrappers=(),
    bodies_of=bodies_of,
    blocks={"class_parameters"},
    aliases=_aliases,
    imports={"import"},
    annotations=(),
)
