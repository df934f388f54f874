import pytest

from mkdocs_rebasely._read.code.languages.symbols import find_symbols

JAVA = """\
package shop;
/** Holds things. */
@Entity
public class Box {
    static final int LIMIT = 5, OTHER = 6;
    Box() {}
    void put(int a) { int local; }
    int size;
    @Deprecated
    void put(String a) {}
    enum Color { RED; void mix() {} }
    record Point(int x) {}
    interface Shape { int SIDES = 3; }
}
"""
KOTLIN = """\
package shop
const val LIMIT = 5
class Box(val size: Int, unused: Int) : Shape by square {
    fun put() {}
}
class Bag {
    val weight: Int
        get() = 1
    constructor(a: Int)
    companion object { fun empty() = Bag() }
}
fun List<Box>.total() = 1
enum class Color { RED }
object Registry { val all = 1 }
typealias Id = String
@Retention(SOURCE)
annotation class Primary
@Suppress("a")
fun `odd name`() {}
"""
CSHARP = """\
namespace Shop.Db;
/// <summary>Holds things.</summary>
[Serializable]
public partial class Box<T> {
    const int Limit = 5, Other = 6;
    public int Size { get; set; }
    public Box() {}
#if OLD
    void Put(int a) {}
#else
    void Put(long a) { int local; }
#endif
    event Action Changed;
    int this[int a] => 1;
}
enum Color { Red }
record Point(int X);
"""
CASES = {
    "java": (
        JAVA,
        {
            "Box": [(2, 14)],
            "Box.LIMIT": [(5, 5)],
            "Box.OTHER": [(5, 5)],
            "Box.Box": [(6, 6)],
            "Box.put": [(7, 7), (9, 10)],
            "Box.Color.RED": [(11, 11)],
            "Box.Color.mix": [(11, 11)],
            "Box.Point.x": [(12, 12)],
            "Box.Shape.SIDES": [(13, 13)],
            "put": [(7, 7), (9, 10)],
            "Box.put.local": None,
        },
    ),
    "kt": (
        KOTLIN,
        {
            "LIMIT": [(2, 2)],
            "Box.size": [(3, 3)],
            "Box.unused": None,
            "Box.put": [(4, 4)],
            "Bag.weight": [(7, 8)],
            "Bag.constructor": [(9, 9)],
            "empty": [(10, 10)],
            "Bag.empty": [(10, 10)],
            "Bag.Companion.empty": [(10, 10)],
            "total": [(12, 12)],
            "List.total": [(12, 12)],
            "Color.RED": [(13, 13)],
            "Registry.all": [(14, 14)],
            "Id": [(15, 15)],
            "Primary": [(16, 17)],
            "odd name": [(18, 19)],
        },
    ),
    "cs": (
        CSHARP,
        {
            "Box": [(2, 15)],
            "Box.Limit": [(5, 5)],
            "Box.Other": [(5, 5)],
            "Box.Size": [(6, 6)],
            "Box.Box": [(7, 7)],
            "Box.Put": [(9, 9), (11, 11)],
            "Put": [(9, 9), (11, 11)],
            "Box.Changed": [(13, 13)],
            "Box.this": [(14, 14)],
            "Color.Red": [(16, 16)],
            "Point.X": [(17, 17)],
            "Box.Put.local": None,
        },
    ),
}


@pytest.mark.parametrize("suffix", CASES)
def test_the_lines_of_each_symbol(suffix):
    text, expected = CASES[suffix]
    symbols = find_symbols(f"a.{suffix}", text)
    lines = {name: [(part[0], part[-1]) for part in parts] for name, parts in symbols.ranges.items()}
    assert ({name: lines.get(name) for name in expected}, symbols.problem) == (expected, "")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("namespace A { namespace B { class Box { void Put() {} } } }", "Box.Put"),
        ("const int Limit = 5;\nRun();\nvoid Run() {}", "Limit"),
        ("Run();\nvoid Run() {}", "Run"),
        ("static class A { extension(string a) { public bool IsBlank => true; } }", "A.IsBlank"),
    ],
)
def test_what_holds_a_symbol_in_csharp(text, name):
    assert name in find_symbols("a.cs", text).ranges


def test_annotated_declarations_that_the_kotlin_grammar_takes_for_expressions():
    text = '@Flaky // Why.\n@Path(\n    "/é/*)",\n)\nopen class A {\n    val a = 1\n}\n\n@Internal\nconst val B = 1\n'
    symbols = find_symbols("a.kt", text)
    assert [symbols.of(name) for name in ("A", "A.a", "B")] == [
        (range(1, 8),),
        (range(6, 7),),
        (range(9, 11),),
    ]
