import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mkdocs_rebasely._read.code.languages import language_of
from mkdocs_rebasely._read.code.languages.symbols import find_symbols

LIB = {"kind": "library", "owns": ["lib/**"]}
APP = {"kind": "library", "owns": ["app/**"]}
PIECES = (
    *(
        "class ",
        "A",
        "a",
        ".",
        "::",
        "{",
        " }",
        "(",
        ")",
        "<",
        ">",
        ";",
        "\n",
        " ",
        "=",
        ",",
        '"',
        "@",
        "é",
        "`",
    ),
    *(
        "import ",
        "using ",
        "namespace ",
        "package ",
        "static ",
        "fun ",
        "val ",
        "this ",
        "*",
        "[",
        "]",
        " by ",
    ),
    *("\n#if A\n", "\n#else\n", "@code {", "/**", "*/", "global", "record ", "\n@Ab", "object ", "extension"),
)


@pytest.mark.parametrize("suffix", ["ts", "py", "go", "rs", "java", "kt", "cs"])
def test_a_broken_file_is_named_and_proves_nothing(mapped, suffix):
    mapped.write({f"app/a.{suffix}": b"\n) = ) (", f"lib/b.{suffix}": "\n"})
    unused, unscanned = mapped.map({"app": APP | {"talks_to": ["lib"]}, "lib": LIB}).findings()
    assert (unused.rule, unused.severity) == ("unused-connection", "info")
    assert unscanned.message.startswith(f"app/a.{suffix} of `app` has syntax that can't be parsed, on line 2")


def test_a_broken_file_may_hide_the_name_that_another_uses(mapped):
    mapped.write({"app/A.cs": "class A { Store store; }", "lib/Store.cs": "public clas Store {"})
    summary = mapped.map({"app": APP | {"talks_to": ["lib"]}, "lib": LIB}).summary()
    assert summary == ["info unused-connection app -> lib", "info unscanned lib"]


def test_the_rest_of_a_broken_file_is_read(mapped):
    mapped.write(
        {
            "app/A.kt": "import db.Store\nclass A { fun ) = Store( }",
            "lib/A.kt": "package db\nfun (\nclass Store {",
        }
    )
    assert "error undeclared-connection app -> lib" in mapped.map({"app": APP, "lib": LIB}).summary()


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["java", "kt", "cs", "razor"]),
)
def test_any_text_gives_names_and_symbols_within_its_lines(text, suffix):
    lines = range(1, text.count("\n") + 2)
    scan = language_of(f"a.{suffix}").scan(text, suffix)
    assert all(line in lines for line in scan.names.mentions.values())
    ranges = find_symbols(f"a.{suffix}", text).ranges or {}
    assert all(line in lines for parts in ranges.values() for part in parts for line in part)


def test_a_grammar_is_imported_only_when_a_file_needs_it():
    script = "import sys; from mkdocs_rebasely._read.code import languages; languages.JAVA.scan('', 'java'); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {name.partition(".")[0] for name in modules if name.startswith("tree_sitter_")} == {
        "tree_sitter_java"
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.py", "def a(b):\n    yield {}, *b.c(1)\n"), ("a.kt", "class A { fun a() { b() } }\nclass B\n")],
)
def test_valid_code_that_the_grammar_stumbles_over_is_not_named(mapped, name, text):
    assert mapped.write({f"app/{name}": text}).map({"app": APP}).summary() == []
