"""TypeScript and JavaScript, with the scripts of Vue, Svelte and Astro files."""

from ..language import Language
from .environment import find_possible_reads
from .markup import scan_markup
from .paths import DECLARATION_SUFFIXES
from .resolver import JavaScriptResolver
from .scanner import scan_script
from .syntax import GRAMMARS

_TEST_SETUPS = ("vitest.setup", "jest.setup", "setupTests")

JAVASCRIPT = Language(
    names=("TypeScript", "JavaScript"),
    suffixes=(*GRAMMARS, "vue", "svelte", "astro"),
    scan=lambda text, suffix: (scan_script if suffix in GRAMMARS else scan_markup)(text, suffix),
    resolver=JavaScriptResolver,
    is_test=lambda path: path.rpartition("/")[2].rpartition(".")[0] in _TEST_SETUPS,
    manifest="package.json",
    declaration_suffixes=DECLARATION_SUFFIXES,
    possible_reads=find_possible_reads,
)
