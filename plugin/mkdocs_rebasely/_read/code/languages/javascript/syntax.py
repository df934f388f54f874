"""The syntax trees of JavaScript and TypeScript."""

from tree_sitter import Node

from ..parsing import ParsedCode, text_of

TYPE_DECLARATIONS = ("type_alias_declaration", "interface_declaration", "ambient_declaration")
# Within these, a name is no use of a value.
_NOT_AT_RUNTIME = {
    *TYPE_DECLARATIONS,
    "import_statement",
    "export_clause",
    "type_query",
    "nested_type_identifier",
    "type_annotation",
    "type_arguments",
    "function_type",
}
# The grammar of each suffix.
GRAMMARS = {
    **dict.fromkeys(("ts", "mts", "cts"), "tree_sitter_typescript:language_typescript"),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs"), "tree_sitter_javascript:language"),
    "tsx": "tree_sitter_typescript:language_tsx",
}


class Script(ParsedCode):
    def __init__(self, text: str, suffix: str) -> None:
        super().__init__(text, GRAMMARS[suffix])

    def _is_static_within(self, node: Node, is_static: bool) -> bool:
        return is_static or node.type in _NOT_AT_RUNTIME


def string_value(node: Node | None) -> str:
    """The text of a string, or of a template with nothing to fill in. Empty for any other node."""
    is_string = node and node.type in ("string", "template_string") and node.named_child_count == 1
    value = text_of(node)[1:-1] if is_string and node and node.end_byte - node.start_byte < 1000 else ""
    return "" if "${" in value else value
