"""Notes that describe a symbol or a key."""

import pytest


def states(repo, **options):
    (base,) = repo.knowledge(**options).bases
    return {note.id: base.state(note) for note in base.notes}


@pytest.mark.parametrize("level", ["any", "significant"])
@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("app.yml", "retry:\n  max-tries: 3\n  delay: 7\n"),
        ("app.jsonc", '{\n  "retry": {\n    "max-tries": 3, // Why.\n    "delay": 7\n  }\n}\n'),
        ("app.toml", "[retry]\nmax-tries = 3\ndelay = 7\n"),
    ],
)
def test_only_a_change_to_the_described_key_counts(repo, path, text, level):
    for id, key in {"tries": "retry.max-tries", "delay": "retry.delay", "all": "retry"}.items():
        repo.note(id, type="concept", describes=[f"{path}#{key}"])
    repo.write({path: text}).commit()
    repo.write({path: text.replace("7", "8")}).commit()
    assert states(repo, stale_on=level) == {"tries": "fresh", "delay": "stale", "all": "stale"}


def test_a_key_that_is_added_after_the_described_one_does_not_count(repo):
    repo.note("port", type="concept", describes=["a.json#port"]).write({"a.json": '{\n"port": 1\n}'}).commit()
    repo.write({"a.json": '{\n"port": 1,\n"host": "a"\n}'}).commit()
    assert states(repo) == {"port": "fresh"}


def test_a_symbol_that_is_not_found_is_reported_with_the_cause_and_is_not_fresh(repo):
    files = {
        "a.ts": "export class Box { put() {} }",
        "b.rb": "def list; end",
        "c.json": '{\n"a": 1 "b": 2}',
        "d.ts": "const a = 1;\nfunction ( {",
    }
    patterns = ["a.ts#Box.putt", "a.ts#put", "b.rb#list", "c.json#a", "d.ts#b", "gone.ts#a"]
    for number, pattern in enumerate(patterns):
        repo.note(f"n{number}", type="concept", describes=[pattern])
    repo.write(files).commit()
    assert set(states(repo).values()) == {"unknown"}
    findings = repo.findings("missing-symbol")
    assert [finding.hint for finding in findings[:2]] == ["Did you mean `Box.put`?"] * 2
    assert [finding.message.partition(" (")[0] for finding in findings[1:]] == [
        "a.ts has no symbol `put`",
        "`list` can't be looked up in b.rb: it is in a language whose symbols are not read",
        "`a` can't be looked up in c.json: it can't be parsed at line 2",
        "`b` can't be looked up in d.ts: it has syntax that can't be parsed, on line 2",
    ]
