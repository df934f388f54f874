import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_rebasely._model.files import FileSet
from mkdocs_rebasely._model.patterns import Pattern, covers

PATHS = [
    "a.ts",
    "app/[id]/page.tsx",
    "app/i/page.tsx",
    "lib/src/b.ts",
    "src/a.ts",
    "src/gen/c.ts",
    "src/é.sql",
    "srcs/d.ts",
]
IN_SRC = ["src/a.ts", "src/gen/c.ts", "src/é.sql"]


@pytest.mark.parametrize(
    ("patterns", "expected"),
    [
        (["*.ts"], ["a.ts"]),
        (["src/*"], ["src/a.ts", "src/é.sql"]),
        (["src"], IN_SRC),
        (["src/"], IN_SRC),
        (["./src/**"], IN_SRC),
        (["/src"], IN_SRC),
        (["src\\gen"], ["src/gen/c.ts"]),
        (["*/src"], ["lib/src/b.ts"]),
        (["src/**/*.ts"], ["src/a.ts", "src/gen/c.ts"]),
        (["src/**.ts"], ["src/a.ts", "src/gen/c.ts"]),
        (["**/a.ts"], ["a.ts", "src/a.ts"]),
        (["src/?.sql"], ["src/é.sql"]),
        (["{lib,src/{gen,none}}"], ["lib/src/b.ts", "src/gen/c.ts"]),
        (["src{,s}/*.ts"], ["src/a.ts", "srcs/d.ts"]),
        (["app/[id]/**"], ["app/[id]/page.tsx"]),
        (["app/\\[id\\]/**"], ["app/[id]/page.tsx"]),
        (["src", "!src/gen", "!**/*.sql"], ["src/a.ts"]),
        (["src", "!src/**", "src/gen"], ["src/gen/c.ts"]),
        (["SRC/**"], []),
        (["../**"], []),
        (["src/{a"], []),
        (["**/" * 500 + "{a,b}" * 500], []),
        (["**a" * 200 + "x"], []),
    ],
)
def test_what_patterns_select(patterns, expected):
    patterns = [Pattern(each) for each in patterns]
    assert FileSet(PATHS).select(patterns) == expected
    assert [path for path in PATHS if covers(patterns, path)] == expected


def test_patterns_start_at_a_root_below_the_top():
    assert FileSet(PATHS, "src/").select([Pattern("**/*.ts")]) == ["a.ts", "gen/c.ts"]


PIECES = {"a": "a", "b": "b", "c*": "c[^/]*", "?": "[^/]", "{a,bb}": "(a|bb)", "[a]": r"\[a\]"}
names = st.lists(st.sampled_from(list(PIECES)), min_size=1, max_size=3)


@given(
    st.lists(names | st.just(["**"]), max_size=3),
    st.from_regex(r"([abc]|\[a\]){1,3}(/[abc]{1,3}){0,3}\.x", fullmatch=True),
    names,
)
def test_matching_agrees_with_a_regular_expression(folders, path, name):
    def translated(pieces):
        return "".join(PIECES[each] for each in pieces)

    glob = "".join(f"{''.join(each)}/" for each in folders) + "".join(name) + ".x"
    expression = "".join("(.*/)?" if each == ["**"] else f"{translated(each)}/" for each in folders)
    assert Pattern(glob).matches(path) == bool(re.fullmatch(rf"{expression}{translated(name)}\.x", path))


@given(st.text("ab*/{},!?.\\[", max_size=20), st.text("ab/{,", max_size=10))
def test_any_pattern_selects_just_what_it_matches(text, path):
    pattern = Pattern(text)
    assert bool(FileSet([path]).matching(pattern)) == pattern.matches(path)
