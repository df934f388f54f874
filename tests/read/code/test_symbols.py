from random import Random

import pytest

from mkdocs_rebasely._read.code.languages.symbols import find_symbols, symbol_lines, symbols_of

TYPESCRIPT = """\
// About the limit.
export const LIMIT = 5, other = 6; // Not about what follows.
export function retry(a: string): void;
export function retry(a: unknown) {
  const local = 1;
}
export class Box {
  size = 0;
  @logged
  put() {}
}
interface Shape { area(): number }
type Id = string;
export default {
  async fetch() {},
} satisfies Handler;
"""
PYTHON = """\
LIMIT = 5

@cache
def retry():
    local = 1

class Box:
    size: int = 0

    # Why.
    def put(self):
        pass
"""
GO = """\
package a

// Box holds things.
type Box[T any] struct{}

const (
	A = 1
	B = 2
)

func (b *Box[T]) Put() {
}
"""
RUST = """\
/// Holds things.
#[derive(Debug)]
pub struct Box<T>(T);
const LIMIT: u8 = 5;
impl<T> Store for Box<T> {
    fn put(&self) {
    }
}
mod inner { fn get() {} }
"""
EXPECTED = {
    "a.go": (GO, "Box 3-4, A 7, B 8, Box.Put 11-12"),
    "a.rs": (RUST, "Box 1-3, LIMIT 4, Box.put 6-7, inner 9, inner.get 9"),
    "a.ts": (
        TYPESCRIPT,
        "LIMIT 2, other 2, retry 3-6, Box 7-11, Box.size 8, Box.put 9-10, Shape 12, "
        "Shape.area 12, Id 13, default 14-16, default.fetch 15",
    ),
    "a.py": (PYTHON, "LIMIT 1, retry 3-5, Box 7-12, Box.size 8, Box.put 10-12"),
}


def written(ranges):
    return "+".join(f"{part[0]}-{part[-1]}" if len(part) > 1 else str(part[0]) for part in ranges)


@pytest.mark.parametrize("path", EXPECTED)
def test_each_symbol_has_its_lines(path):
    text, expected = EXPECTED[path]
    assert ", ".join(f"{name} {written(lines)}" for name, lines in symbols_of(path, text).items()) == expected


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("ts", "type User = {}|function other() {}|const User = 1", "User 1+3"),
        ("ts", "class A {|get x() {}|other() {}|set x(v) {}|}", "A.x 2+4"),
        ("ts", "function f(): void||function f(a?: 1) {}", "f 1-3"),
        ("ts", "namespace A.B {|export const c = 1|namespace D { function e() {} }|}", "A.B.c 2, A.B.D.e 3"),
        ("ts", "declare module 'x' {|function f(): void|}|declare global {|var g: 1|}", "x.f 2, g 5"),
        ("ts", "// Why.|export const { a, b: [c], d = 1, ...e } = f()", "a 1-2, c 1-2, d 1-2, e 1-2"),
        ("ts", "export default function () {|}", "default 1-2"),
        ("ts", "export default class A {|put() {}|}", "A 1-3, default 1-3, A.put 2, default.put 2"),
        ("ts", "export default define({|setup() {},|})", "default.setup 2"),
        ("ts", "const routes = router({|// Why.|add: a.b(),|list,|})", "routes.add 2-3, routes.list 4"),
        ("ts", "const s = z.object({|a: 1,|}).strict()|const t = {|b: 1,|} as const", "s.a 2, t.b 5"),
        ("ts", "enum E {|A,|B = 2,|}|type T = U & {|c: 1|}", "E.A 2, E.B 3, T.c 6"),
        ("ts", "@sealed||export class A {|@a|// Why.||@b|put() {}|}", "A 1-9, A.put 7-8"),
        ("js", "exports.a = () => {|}|module.exports.b = 1", "a 1-2, exports.a 1-2, b 3, exports.b 3"),
        (
            "js",
            "function b() {}|module.exports = {|a() {},|b,|}",
            "a 3, b 1, module.exports.a 3, default 2-5",
        ),
        ("js", "exports = module.exports = {|a: 1,|}", "a 2"),
        ("js", "function A() {}|A.prototype.put = () => {}", "A 1, A.put 2"),
        ("js", "if (a) {|function f() {}|} else {|function f() {}|}", "f 2+4"),
        ("py", "if a:| def f(): ...|elif b:| def f(): ...|else:| f = 1", "f 2+4+6"),
        ("py", "try:| A = 1|except E:| A = 2|finally:| B = 3|with c:| D = 4", "A 2+4, B 6, D 8"),
        ("py", "class A:| if b:|  def f(self): ...", "A.f 3"),
        ("py", "a, (b, *c) = d = 1|e = 2|a += 1|type T[U] = int", "a 1+3, b 1, c 1, d 1, T 4"),
        ("py", "ROUTES = {|'add': 1,|}|b = 1|ROUTES['x'] = 2", "ROUTES 1-3+5, ROUTES.add 2"),
        ("go", "package a|var a, b = 1, 2|const (|c, d = 1, 2|e = 3|)", "a 2, b 2, c 4, d 4"),
        ("go", "package a|type A struct {|b, c int|}|type I interface {|Put()|}", "A.b 3, A.c 3, I.Put 6"),
        ("rs", "impl A for T { fn fmt() {} }|fn other() {}|impl B for T { fn fmt() {} }", "T.fmt 1+3"),
        ("rs", 'struct S {|a: u8,|}|enum E {|B,|}|extern "C" {|fn c();|}', "S.a 2, E.B 5, c 8"),
    ],
)
def test_a_symbol_is_found_with_only_its_own_lines(suffix, text, expected):
    symbols = symbols_of(f"a.{suffix}", text.replace("|", "\n"))
    names = [entry.split()[0] for entry in expected.split(", ")]
    assert ", ".join(f"{name} {written(symbols.get(name, ()))}" for name in names) == expected


def test_a_language_that_is_not_parsed_has_none():
    assert symbols_of("a.rb", "def retry; end") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("function a() {}|function b() { x y z }", {1}),
        ("function a() { x y z }|function b() {}", None),
        ("function a() {}|return 1 }|function b() {}", None),
        ("function b() { x y z }", None),
    ],
)
def test_the_whole_file_stands_for_a_symbol_that_a_syntax_error_may_have_cut(text, expected):
    assert symbol_lines("a.js", text.replace("|", "\n"), ["a"]) == expected


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("yml", "retry:|  # Why.|  max: 3|  min: 1||# Next.|b: 2", "retry 1-4, retry.max 2-3, b 6-7"),
        ("yml", "a: >|  text|  # more|b:|  - x: 1|  - y: !Ref z", "a 1-3, b.0.x 5, b.1.y 6"),
        ("yml", "a: &a|  x: 1|  y: 2|b: 1|c:|  <<: *a|  y: 3|d: *a", "c 2+5-7, c.x 2, c.y 7, d 1-3+8"),
        ("yml", "a: &a|  - 1|b: 1|c:|  d:|    - *a", "c 1-2+4-6, c.d 1-2+5-6"),
        ("json", '[|{"a": 1},|2|] // Why.', "0.a 2, 1 3"),
        ("YAML", "%YAML 1.1|---|a: 1|b: 2|---|a: 3|on: {'x.y': 4}", "a 3+6, on.x.y 7"),
        (
            "json",
            '{|// Why.|"a": {|"b-c": [1,|{"d": "}"},],|}, /* "e": 1 */|"e": 2}',
            "a 2-6, a.b-c.1.d 5, e 7",
        ),
        (
            "toml",
            "a.b = 1|c = 2|a.d = 3|# Why.|[e.'f g']|h = [|1, # ]|]||[x]|[e.i]",
            "a 1+3, e 4-8+11, e.f g.h 6-8",
        ),
        (
            "toml",
            '[[a]]|b = """|[c]|"""|[[a]]|b = {c = 1}|[a.d]|e = 1979-05-27 07:32:00',
            "a.0.b 2-4, a.1.b.c 6, a.1.d.e 8",
        ),
    ],
)
def test_a_key_has_its_value_and_what_that_refers_to(suffix, text, expected):
    symbols = symbols_of(f"a.{suffix}", text.replace("|", "\n"))
    names = [entry.rpartition(" ")[0] for entry in expected.split(", ")]
    assert ", ".join(f"{name} {written(symbols.get(name, ()))}" for name in names) == expected


@pytest.mark.parametrize("suffix", ["yaml", "json", "toml"])
def test_any_text_gives_keys_within_it_or_a_reason(suffix):
    random = Random(1)
    pieces = [
        *"[]{},:=#.\n\n \"'-",
        "a",
        '"b"',
        "1",
        "a = 1\n",
        "[a]\n",
        '{"a": 1}',
        "a: 1\n",
        "&x ",
        "*x",
        "---\n",
    ]
    for _ in range(3000):
        text = "".join(random.choices(pieces, k=random.randrange(8)))
        found = find_symbols(f"a.{suffix}", text)
        assert (found.ranges is None) == bool(found.problem), text
        parts = [part for ranges in (found.ranges or {}).values() for part in ranges]
        assert all(0 < part[0] <= part[-1] <= text.count("\n") + 1 for part in parts), text
