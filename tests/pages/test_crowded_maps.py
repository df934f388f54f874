"""Which imports a crowded map leaves out, and which folders it groups by."""

import random

import pytest

from mkdocs_rebasely._model.architecture import Architecture, Component, Connection
from mkdocs_rebasely._model.patterns import Pattern
from mkdocs_rebasely._pages.diagrams import component_map
from mkdocs_rebasely._pages.diagrams.crowded import folder_groups

NAMES = "abcdefghijklm"


def left_out(connections, names=NAMES, reported=(), focus=""):
    """A connection is two letters for an import, or those and its `via`."""
    entries = [Connection(text[0], text[1], text[3:] if text[2:] else "import", 1) for text in connections]
    components = {
        name: Component(name, "", 1, talks_to=tuple(entry for entry in entries if entry.source == name))
        for name in NAMES + "n"
    }
    diagram = component_map(Architecture("", components), names, title="", focus=focus)
    edges = [diagram.edges[position] for position in diagram.left_out(reported)]
    return [edge.source.name + edge.target.name for edge in edges]


@pytest.mark.parametrize(
    ("connections", "expected"),
    [
        ("ab,bc,ac", ["ac"]),
        ("ab,bc,cd,ad", ["ad"]),
        ("ab,bc,ac Imports", ["ac"]),
        ("ab,bc,ac http", []),
        ("ab,bc,ac ", []),
        ("ab,bc,ac import and rpc", []),
        ("ab http,bc,ac", []),
        ("ab,bc,ac,ac rpc", ["ac"]),
        ("ab types,bc,ac types", ["ac"]),
        ("ab types,bc,ac", []),
        ("ab,bc,ac,ca", []),
        ("ab,bc,ac,ca types", []),
        ("ab,ba,ac,bc", []),
        ("ab,bc,cb,cd,ad", ["ad"]),
        ("aa,ab", []),
    ],
)
def test_only_an_import_that_a_chain_of_imports_implies_is_left_out(connections, expected):
    assert left_out(connections.split(",")) == expected


@pytest.mark.parametrize(
    "settings", [{"names": NAMES[:12]}, {"focus": "a"}, {"reported": {"a -> c"}}], ids=str
)
def test_a_small_map_a_components_own_and_a_finding_keep_it(settings):
    assert left_out(["ab", "bc", "ac"], **settings) == []


def test_a_chain_through_a_component_outside_the_view_implies_nothing():
    assert left_out(["ab", "bc", "ac"], names=NAMES.replace("b", "n")) == []


def closure(pairs):
    reached = set(pairs)
    while longer := {a + d for a, b in reached for c, d in pairs if b == c} - reached:
        reached |= longer
    return reached


def test_what_is_drawn_leads_wherever_the_whole_does():
    chance, removed = random.Random(1), 0
    for _ in range(150):
        pairs = {"".join(chance.sample(NAMES[:8], 2)) for _ in range(chance.randint(3, 14))}
        types = set(chance.sample(sorted(pairs), len(pairs) // 4))
        hidden = set(left_out([pair + " types" * (pair in types) for pair in sorted(pairs)]))
        assert closure(pairs - hidden) == closure(pairs)
        assert closure(pairs - types - hidden) == closure(pairs - types)
        assert not {pair[::-1] for pair in hidden} & closure(pairs)
        removed += len(hidden)
    assert removed > 50


@pytest.mark.parametrize(
    ("owns", "expected"),
    [
        (["apps/a/**", "apps/b", "lib/c/", "./lib/d.ts", "tools/e/**", ""], {"apps/": "ab", "lib/": "cd"}),
        (["src/x/a/**", "src/x/b/**", "src/y/c/**", "src/y/d/**", ""], {"src/x/": "ab", "src/y/": "cd"}),
        (["src/a/**", "src/b/**"], {}),
        (["src/a/**", "src/b/**", ""], {"src/": "ab"}),
        (["!x/** src/a/** test/a/**", "b.ts src/b/** src/b.ts", "**/*.ts", "*.js"], {"src/": "ab"}),
        (["a/b/{c,d}/**", "a/b/e*/**", "z/**"], {"a/b/": "ab"}),
    ],
)
def test_components_are_grouped_by_the_folders_of_their_patterns(owns, expected):
    components = {
        name: Component(name, "", 1, owns=tuple(map(Pattern, patterns.split())))
        for name, patterns in zip(NAMES, owns, strict=False)
    }
    groups = folder_groups(component_map(Architecture("", components), components, title="").nodes)
    assert {folder: "".join(node.name for node in nodes) for folder, nodes in groups.items()} == expected
