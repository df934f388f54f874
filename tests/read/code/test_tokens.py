"""No leaf of a file can change unseen, and layout is no change."""

import ast
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_rebasely._read.code.files.unified_diff import unified_diff
from mkdocs_rebasely._read.code.languages import LANGUAGES, language_of
from mkdocs_rebasely._read.code.languages.comparison import compare
from mkdocs_rebasely._read.code.languages.tokens import read_syntax

# None has a sign that could be left out, such as a trailing comma.
SAMPLES = {
    "a.tsx": r"""import { a, type B } from "./a b"
export const [, second] = rows
class Box<T> extends Base { size?: number = .5 }
async function put(key: string, ...rest: T[]) {
  for (let i = 0; i <= 9; i++) await f(`a ${i}, b\n`, /[a-z]+/g, (a + b) * c, x?.y ?? !z)
  return <p title="a, b">One, two. {rest[0]}</p>
}
""",
    "a.py": r"""#!/usr/bin/env python
from a.b import c as d
@wraps(f)
def put(key: list[int], *rest, **more) -> None:
    for a, (b,) in rows[1:, ::2]:
        if not a and b is None:
            yield f"a {b!r:>4}, c\n", b"a b", (a + b) * -c, {1: .5}, ("a",), lambda: a[0,]
""",
    "a.go": r"""//go:build linux
package a
import "a/b"
func (b *Box[T]) Put(key string, rest ...int) error {
	for i := 0; i <= 9; i++ { ch <- f("a, b\n", `a b`, ' ', (a + b) * c, rows[1:], &T{a: .5}) }
	return nil
}
""",
    "A.java": r"""package a.b;
import a.b.C;
@Retry(max = 3)
class Box<T> extends Base {
    int[] put(String key, T... rest) {
        for (int i = 0; i <= 9; i++) f("a, b\n", ' ', (a + b) * c, x -> !x, .5);
    }
}
""",
    "a.kt": r"""package x.y
import a.b.C
class Box<T>(val size: Int?) : Base() {
    fun put(key: String) {
        for (i in 0..9) f("a ${i}, b\n", ' ', (a + b) * c, x?.y ?: !z, 0.5)
    }
}
""",
    "a.cs": r"""using A.B;
#if DEBUG
[Retry(3)]
class Box<T> : Base {
    int? Size { get; set; } = 5;
    void Put(string key) { F($"a {i:n}, b\n", @"a b", ' ', (a + b) * c, x?.Y ?? !z, rows[1..]); }
}
#endif
""",
    "a.rs": r"""use a::{b, c};
#[derive(Debug)]
struct Box<'a> { size: &'a [u8; 4] }
fn put(key: &mut str) -> Option<(i32,)> {
    for i in 0..=n { f("a, b\n", r#"a b"#, ' ', (a + b) * c, rows[1..]); g!(a, b); h() }
    let (a,) = b?;
    None
}
""",
}
PIECE = re.compile(r"\w+|\S")


def mutations(text):
    """The text with each word or sign left out, doubled, and replaced by others."""
    for match in PIECE.finditer(text):
        others = ("other", "7") if match[0][0].isalnum() else (",", ".", "-")
        for new in ("", match[0] * 2, *others):
            if new != match[0]:
                yield match, text[: match.start()] + new + text[match.end() :]


def test_each_language_has_a_sample():
    assert {language_of(path) for path in SAMPLES} == set(LANGUAGES)


@pytest.mark.parametrize("path", SAMPLES)
def test_a_change_to_any_leaf_is_seen_on_its_line(path):
    text = SAMPLES[path]
    old = read_syntax(path, text)
    assert old.tree
    unseen = []
    for match, changed in mutations(text):
        new = read_syntax(path, changed)
        line = text.count("\n", 0, match.start()) + 1
        # A version that can't be parsed counts as it is.
        if new.tree is None:
            continue
        lines = {change.old_line if change.before else change.line for change in compare(old, new).lines}
        if new.tree == old.tree or line not in lines:
            unseen.append(changed.split("\n")[line - 1])
    assert unseen == []


def test_python_itself_agrees_where_the_trees_are_equal():
    text = SAMPLES["a.py"]
    tree, meaning = read_syntax("a.py", text).tree, ast.dump(ast.parse(text))
    places = [match.end() for match in PIECE.finditer(text)]
    changed = (text[:place] + sign + text[place:] for place in places for sign in (",", " ", "()", ";"))
    equal = [version for version in changed if read_syntax("a.py", version).tree == tree]
    assert len(equal) > 50
    assert [version for version in equal if _meaning(version) not in (meaning, None)] == []


def _meaning(text):
    try:
        return ast.dump(ast.parse(text))
    except SyntaxError:
        return None


TOKENS = ["const", "total", "=", "add", "(", "1", ",", "items", ".", "length", ")", "*", "2", ";"]
GAPS = st.lists(st.sampled_from([" ", "  ", "\t", " /* a */ ", "\n  ", " // b\n"]), min_size=14, max_size=14)


@given(GAPS, st.sampled_from([1, 3, 5, 7, 9, 12]))
def test_layout_never_counts_and_hides_no_replacement(gaps, place):
    def syntax(tokens):
        return read_syntax("a.ts", "".join(map(str.__add__, tokens, gaps)))

    plain = read_syntax("a.ts", " ".join(TOKENS))
    assert syntax(TOKENS).tree == plain.tree
    changed = syntax([*TOKENS[:place], "other", *TOKENS[place + 1 :]])
    assert compare(plain, changed).replaced == {TOKENS[place]: {"other"}}


def test_a_diff_of_some_lines_numbers_them_as_the_file_does():
    old, new = list("abcdefgh"), list("0abCdefGh")
    diff = unified_diff(old, new, "a", "b", ({2, 3, 7, 8}, {3, 4, 8, 9}))
    assert list(diff)[2:] == ["@@ -2,2 +3,2 @@", " b", "-c", "+C", "@@ -7,2 +8,2 @@", "-g", "+G", " h"]
