"""TypeScript and JavaScript, with the scripts of Vue, Svelte and Astro files."""

from ..language import Grammar, Language, Layout
from . import definitions, roles
from .environment import find_possible_reads
from .markup import scan_markup
from .paths import DECLARATION_SUFFIXES
from .resolver import JavaScriptResolver
from .scanner import possible_modules, scan_script
from .syntax import GRAMMARS, Script

_GRAMMAR = Grammar(
    parse=lambda text, suffix: Script(text, suffix).root if suffix in GRAMMARS else None,
    names_of=definitions.names_of,
    definitions=definitions.DEFINITIONS,
    wrappers=definitions.WRAPPERS,
    bodies_of=definitions.bodies_of,
    blocks=definitions.BLOCKS,
    aliases=definitions.aliases,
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
    wiring=r"(?m)^export (?:(?:type )?(?:\{[\w\s,]*\}|\*)(?: from .\.[\w./-]+.)?;?$|(?=\w))",
    is_test=roles.is_test,
    is_auxiliary=roles.is_auxiliary,
    manifests=("package.json",),
    grammar=_GRAMMAR,
    layout=Layout(
        lists={
            *("arguments", "array", "array_pattern", "enum_body", "export_clause", "formal_parameters"),
            *("named_imports", "object", "object_pattern", "tuple_type", "type_arguments", "type_parameters"),
        },
        members={"class_body", "interface_body", "object_type"},
        groups={"parenthesized_expression"},
        ignored={'"', "'"},
        has_optional_semicolons=True,
        directive=r"^///\s*<|@jsx|@vite-ignore|webpack[A-Z]\w+:|[#@]__\w+__",
    ),
    declaration_suffixes=DECLARATION_SUFFIXES,
    possible_modules=possible_modules,
    possible_reads=find_possible_reads,
)
