"""TypeScript and JavaScript, with the scripts of Vue, Svelte and Astro files."""

from ..language import Grammar, Language
from ..parsing import field_text
from .environment import find_possible_reads
from .markup import scan_markup
from .paths import DECLARATION_SUFFIXES
from .resolver import JavaScriptResolver
from .scanner import possible_modules, scan_script
from .syntax import GRAMMARS, Script

_TEST_SETUPS = ("vitest.setup", "jest.setup", "setupTests")

_GRAMMAR = Grammar(
    parse=lambda text, suffix: Script(text, suffix).root if suffix in GRAMMARS else None,
    name_of=lambda node: field_text(node, "name", "property", "key").strip("\"'"),
    definitions={
        *("function_declaration", "generator_function_declaration", "function_signature"),
        *("class_declaration", "abstract_class_declaration", "interface_declaration"),
        *("type_alias_declaration", "enum_declaration", "variable_declarator", "pair"),
        *("method_definition", "method_signature", "abstract_method_signature"),
        *("field_definition", "public_field_definition", "property_signature"),
    },
    wrappers={"export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration"},
    scopes={"class_body", "interface_body", "object"},
    imports={"import_statement"},
    annotations={"type_annotation", "type_arguments", "type_parameters"},
)

JAVASCRIPT = Language(
    names={
        **{suffix: "TypeScript" if "ts" in suffix else "JavaScript" for suffix in GRAMMARS},
        **{suffix: suffix.capitalize() for suffix in ("vue", "svelte", "astro")},
    },
    scan=lambda text, suffix: (scan_script if suffix in GRAMMARS else scan_markup)(text, suffix),
    resolver=JavaScriptResolver,
    is_test=lambda path: path.rpartition("/")[2].rpartition(".")[0] in _TEST_SETUPS,
    manifest="package.json",
    grammar=_GRAMMAR,
    declaration_suffixes=DECLARATION_SUFFIXES,
    possible_modules=possible_modules,
    possible_reads=find_possible_reads,
)
