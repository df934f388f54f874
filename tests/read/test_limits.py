import pytest

from mkdocs_rebasely._read.formats import note_files

FOLDER = ".rebasely/architecture"
STEP = "  - { from: a, to: b, label: go }\n"


def flow(title="A", actors="a, b", steps=STEP):
    return f"title: {title}\nactors: [{actors}]\nsteps:\n{steps}"


def actors(count):
    return ", ".join(["a", "b", *(f"p{n}" for n in range(count - 2))])


def components(count):
    return "components:\n" + "".join(f"  c{n}: {{ kind: external }}\n" for n in range(count))


def padded(text, size):
    return text + "#" * (size - len(text))


# Each limit as it is named, its size, and files of a given size.
LIMITS = [
    ("60 steps", 60, lambda n: {f"{FOLDER}/flows/f.yaml": flow(steps=STEP * n)}),
    ("10 actors", 10, lambda n: {f"{FOLDER}/flows/f.yaml": flow(actors=actors(n))}),
    ("80 characters", 80, lambda n: {f"{FOLDER}/flows/f.yaml": flow(steps=STEP.replace("go", "é" * n))}),
    ("100 characters", 100, lambda n: {f"{FOLDER}/flows/f.yaml": flow(title="é" * n)}),
    ("of 50", 50, lambda n: {f"{FOLDER}/flows/f{i}.yaml": flow() for i in range(n)}),
    ("256 KiB", 256 * 1024, lambda n: {f"{FOLDER}/flows/f.yaml": padded(flow(), n)}),
    ("2 MiB", 2 * 1024**2, lambda n: {f"{FOLDER}/system.yaml": padded(components(1), n)}),
    ("2 MiB", 2 * 1024**2, lambda n: {".rebasely/kb/index.md": "x" * n}),
    ("2,000", 2000, lambda n: {f"{FOLDER}/system.yaml": components(n)}),
    ("50 levels", 50, lambda n: {f"{FOLDER}/flows/f.yaml": flow() + "x: " + "[" * (n - 1) + "]" * (n - 1)}),
]


@pytest.mark.parametrize(("name", "size", "files"), LIMITS, ids=[each[0] for each in LIMITS])
def test_a_limit_can_be_reached_but_not_passed(repo, name, size, files):
    assert repo.write(files(size)).findings() == []
    (finding,) = repo.write(files(size + 1)).findings()
    assert (finding.rule, finding.severity) == ("limit", "error")
    assert name in finding.message


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40)),
            "100,000 nodes",
        ),
        (
            "a0: &a0 {x: 1}\n"
            + "".join(f"a{n}: &a{n} {{<<: [*a{n - 1}, *a{n - 1}]}}\n" for n in range(1, 20)),
            "100,000 nodes",
        ),
        (f"a: &a {'x' * 500_000}\nb: [{'*a, ' * 1000}]\n", "100,000 nodes"),
        ("a0: &a0 []\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 60)), "50 levels"),
        ("[" * 1_000_000, "50 levels"),
        ("- " * 100_000, "50 levels"),
    ],
    ids=["aliases", "merges", "long text", "deep aliases", "brackets", "dashes"],
)
@pytest.mark.parametrize("is_frontmatter", [False, True])
def test_a_yaml_bomb_is_refused(repo, text, name, is_frontmatter):
    in_note = "---\nid: index\nx:\n  " + text.replace("\n", "\n  ") + "\n---\n"
    files = {".rebasely/kb/index.md": in_note} if is_frontmatter else {f"{FOLDER}/system.yaml": text}
    (finding,) = repo.write(files).findings()
    assert finding.rule == "limit" and name in finding.message


def test_too_many_notes_are_refused_unread(repo, monkeypatch):
    monkeypatch.setattr(note_files, "MAX_NOTES", 2)
    repo.write({f".rebasely/kb/guides/{name}.md": b"\xff" for name in "abc"})
    assert [each.rule for each in repo.findings()] == ["limit"]


@pytest.mark.parametrize(
    "deepest", [">" * 100, "- " * 50, "> 1. " * 33 + ">"], ids=["quotes", "lists", "both"]
)
def test_text_nested_too_deep_to_parse_is_refused_not_dropped(repo, deepest):
    assert [each.rule for each in repo.note("deep", f"{deepest} # [[gone]]").findings()] == ["missing-note"]
    for more in (">", "- ", ">" * 5000):
        assert [each.rule for each in repo.note("deep", f"{deepest}{more} text").findings()] == ["limit"]


def test_a_line_of_brackets_stays_text(repo):
    (note,) = repo.note("brackets", "[[" * 100_000).knowledge().bases[0].notes
    assert "[[" * 100_000 in note.body.below_title[0].children[0]


def test_a_long_chain_leads_to_its_end(repo):
    for n in range(1, 2001):
        header = f"status: superseded\nsuperseded-by: {n + 1:04}-d" if n < 2000 else "status: accepted"
        text = f"---\nid: {n:04}-d\ntype: decision\nowner: a\n{header}\n---\n# D\n"
        repo.write({f".rebasely/kb/decisions/{n:04}-d.md": text})
    ends = repo.knowledge().chain_ends
    assert (len(ends), {end.id for end in ends.values()}) == (1999, {"2000-d"})
