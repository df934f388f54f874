import pytest

from mkdocs_rebasely._read.code.languages.symbols import symbols_of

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
    "a.go": (GO, "Box 3-4, A 7-7, B 8-8, Box.Put 11-12"),
    "a.rs": (RUST, "Box 1-3, LIMIT 4-4, Box.put 6-7, inner 9-9, inner.get 9-9"),
    "a.ts": (
        TYPESCRIPT,
        "LIMIT 2-2, other 2-2, retry 3-6, Box 7-11, Box.size 8-8, Box.put 9-10, Shape 12-12, "
        "Shape.area 12-12, Id 13-13, default.fetch 15-15",
    ),
    "a.py": (PYTHON, "LIMIT 1-1, retry 3-5, Box 7-12, Box.size 8-8, Box.put 10-12"),
}


@pytest.mark.parametrize("path", EXPECTED)
def test_each_symbol_has_its_lines(path):
    text, expected = EXPECTED[path]
    found = symbols_of(path, text)
    assert ", ".join(f"{name} {lines[0]}-{lines[-1]}" for name, lines in found.items()) == expected


def test_a_language_that_is_not_parsed_has_none():
    assert symbols_of("a.rb", "def retry; end") is None
