"""Which changes to Java, Kotlin and C# each `stale_on` counts."""

import pytest

LEVELS = ["any", "code", "significant"]
METHODS = {
    "java": "    int other{n}(int a, int b) {{ return a * {n} + b; }}\n",
    "kt": "    fun other{n}(a: Int, b: Int): Int {{ return a * {n} + b }}\n",
    "cs": "    int Other{n}(int a, int b) {{ return a * {n} + b; }}\n",
}
HEADS = {
    "java": 'package shop;\nimport shop.log.Log;\n@Queue("slow")\nclass Box {\n    @Retry(when = "busy")\n    int put(int a) { return min(a, 5); }\n',
    "kt": 'package shop\nimport shop.log.Log\n@Queue("slow")\nconst val NAME = 1\nclass Box {\n    @Retry(on = "busy")\n    fun put(a: Int): Int { return min(a, 5) }\n    companion object { val empty = Box() }\n',
    "cs": 'using Shop.log;\nnamespace Shop;\n[Queue("slow")]\nclass Box {\n#if OLD\n    int put() => 1;\n#else\n    [Retry(On = "busy")]\n    int put(int a) { return min(a, 5); }\n#endif\n',
}
# The text before and after, what the note describes, and the last level that counts the change.
CHANGES = {
    "comment": ("class Box {", "// Why.\nclass Box {", "", "any"),
    "layout": ("min(a, 5)", "min(\n  a,\n  5\n)", "", "any"),
    "import": (".log", ".logging", "", "code"),
    "small": ("a * 7 + b", "a * 7 + c", "", "code"),
    "annotation": ('"busy"', '"failed"', "", "significant"),
    "annotation at the top": ('"slow"', '"fast"', "", "code"),
    "number": ("a, 5", "a, 6", "", "significant"),
    "within the symbol": ("a, 5", "a, 6", "#Box.put", "significant"),
    "the symbol's annotation": ('"busy"', '"failed"', "#Box.put", "significant"),
    "outside the symbol": ("a * 7 +", "a * 8 +", "#Box.put", None),
}


@pytest.mark.parametrize(("old", "new", "symbol", "last_level"), CHANGES.values(), ids=CHANGES)
def test_what_each_level_counts(repo, old, new, symbol, last_level):
    texts = {}
    for suffix, head in HEADS.items():
        texts[f"src/Box.{suffix}"] = head + "".join(METHODS[suffix].format(n=n) for n in range(40)) + "}\n"
        repo.note(suffix, "It calls `put()`.", type="concept", describes=[f"src/Box.{suffix}{symbol}"])
    repo.write(texts).commit("Start")
    repo.write({path: text.replace(old, new) for path, text in texts.items()}).commit()
    counting = LEVELS[: LEVELS.index(last_level) + 1] if last_level else []
    for level in LEVELS:
        (base,) = repo.knowledge(stale_on=level).bases
        states = {note.id: base.freshness(note).state for note in base.notes}
        assert states == dict.fromkeys(HEADS, "stale" if level in counting else "fresh"), level
