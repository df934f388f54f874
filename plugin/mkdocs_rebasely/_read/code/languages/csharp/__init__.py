"""C#, with the code and the components of Razor files."""

import re

from ...files.paths import in_folder
from ..customs import AUXILIARY_FOLDERS
from ..language import Language, Layout, on_demand
from .syntax import GRAMMAR

# A folder of test projects, or one named as they are: `Shop.Tests`, `Shop.UnitTests`, `Shop.Tests.Unit`.
_TEST = re.compile(
    r"(?:^|/)(?:tests?|e2e|(?:Unit|Integration|Functional)?Tests|[^/]+\.(?:\w*Tests?|Specs)(?:\.[^/]+)?)/|^Test/"
)
_BENCHMARKS = re.compile(r"(?:^|/)(?:benchmarks|[^/]+\.Benchmarks?)/")
_BUILD_OUTPUT = re.compile(r"(?:^|/)(?:obj|bin)/(?:Debug|Release)/")

_scan_csharp = on_demand(f"{__name__}.scanner:scan_csharp")
_scan_razor = on_demand(f"{__name__}.razor:scan_razor")

CSHARP = Language(
    names={"cs": "C#", "razor": "Razor", "cshtml": "Razor"},
    scan=lambda text, suffix: (_scan_csharp if suffix == "cs" else _scan_razor)(text),
    resolver=on_demand(f"{__name__}.resolver:CSharpResolver"),
    is_test=lambda path: bool(_TEST.search(path)),
    is_auxiliary=lambda path: in_folder(path, AUXILIARY_FOLDERS) or bool(_BENCHMARKS.search(path)),
    is_never_built=lambda path: bool(_BUILD_OUTPUT.search(path)),
    manifests=("*.csproj",),
    grammar=GRAMMAR,
    layout=Layout(
        lists={
            *("anonymous_object_creation_expression", "collection_expression", "initializer_expression"),
            *("enum_member_declaration_list", "switch_expression"),
        },
        groups={"parenthesized_expression"},
    ),
    has_lookup=True,
)
