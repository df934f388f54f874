"""Which changes each `stale_on` counts."""

import re

import pytest

PADDING = "".join(f"export function other{n}(a, b) {{ return a * {n} + b; }}\n" for n in range(40))
SCRIPT = f"""import {{ log }} from "./log";
export function retry(count: number): number {{
  const retryLimit = 5;
  return Math.min(count, retryLimit);
}}
{PADDING}"""
MODULE = "def put(key):\n    if key:\n        save(key)\n    done(key)\n"
START = {
    "src/a.ts": SCRIPT,
    "src/b.py": MODULE,
    "src/a.test.ts": "test('a', () => {});\n",
    "src/package.json": '{"version": "1.2.3", "dependencies": {"hono": "^4.1.0"}}\n',
    "src/package-lock.json": "{}\n",
    "src/Dockerfile": "FROM node:20.1.0\nEXPOSE 8080\n",
    "src/page.css": "a { color: red }\n",
    "src/query.sql": "select a from b;\n",
}


def edited(path, old, new):
    assert old in START[path]
    return {path: START[path].replace(old, new)}


@pytest.fixture
def repo(repo):
    repo.note("api", "It calls `retry()` at most `retryLimit` times.", type="concept", describes=["src/**"])
    repo.write(START).commit("Start")
    return repo


def freshness(repo, level):
    (base,) = repo.knowledge(stale_on=level).bases
    return base.freshness(base.notes[0])


CASES = {
    "comment": (edited("src/a.ts", "  const", "  // Why.\n  const"), "any", "layout or comments"),
    "wrapping": (edited("src/a.ts", "(count, retryLimit);", "(\n count,\n retryLimit,\n)"), "any", "layout"),
    "quotes": (edited("src/a.ts", '"./log"', "'./log'"), "any", "layout"),
    "line ends": ({"src/b.py": MODULE.replace("\n", "\r\n").encode()}, "any", "layout"),
    "test": (edited("src/a.test.ts", "'a'", "'b'"), "any", "tests"),
    "lock file": (edited("src/package-lock.json", "{}", '{"a": 1}'), "any", "lock file"),
    "bump": (edited("src/package.json", "4.1.0", "5.0.0-rc.1"), "any", "version numbers"),
    "base image": (edited("src/Dockerfile", "20.1.0", "22.3.1"), "any", "version numbers"),
    "move": ({"src/b.py": None, "src/c.py": MODULE}, "any", "moved"),
    "import": (edited("src/a.ts", "./log", "../shared/log"), "code", "imports"),
    "move and import": ({"src/b.py": None, "lib/b.py": f"import os\n{MODULE}"}, "code", "imports"),
    "annotation": (edited("src/a.ts", "other7(a,", "other7(a: bigint,"), "code", "types"),
    "style": (edited("src/page.css", "red", "blue"), "code", "styles"),
    "dependency": (edited("src/package.json", '"hono"', '"zod": "1.0", "hono"'), "code", "dependencies"),
    "small": (edited("src/a.ts", "a * 7 + b", "a * 7 + c"), "code", "small"),
    "number": (edited("src/a.ts", "a * 7 +", "a * 8 +"), "significant", ""),
    "named": (edited("src/a.ts", "= 5", "= 6"), "significant", ""),
    "large": (edited("src/a.ts", "+ b", "- b"), "significant", ""),
    "port": (edited("src/Dockerfile", "8080", "9090"), "significant", ""),
    "not parsed": (edited("src/query.sql", "from b", "from c"), "significant", ""),
    "indentation": (edited("src/b.py", "    done", "        done"), "significant", ""),
    "new file": ({"src/new.ts": "export const a = 1;\n"}, "significant", ""),
    "deleted file": ({"src/b.py": None}, "significant", ""),
    "binary": ({"src/model.bin": b"\0\1"}, "significant", ""),
}


@pytest.mark.parametrize(("change", "last_level", "reason"), CASES.values(), ids=CASES)
def test_what_each_level_counts(repo, change, last_level, reason):
    repo.write(change).commit()
    levels = ["any", "code", "significant"]
    counting = levels[: levels.index(last_level) + 1]
    assert [each for each in levels if freshness(repo, each).state == "stale"] == counting
    reasons = [each.minor_because for each in freshness(repo, "significant").minor_changes]
    assert [reason in each for each in reasons] == [True] * bool(reason)
    (finding,) = repo.findings("stale")
    assert re.findall(r"`stale_on: (\w+)`", finding.hint) == levels[len(counting) :][:1]


def test_it_is_the_net_change_that_counts(repo):
    repo.write(edited("src/a.ts", "= 5", "= 6")).commit()
    repo.write(START).commit("Revert")
    assert [each.minor_because for each in freshness(repo, "code").files] == ["no net change"]
    text = SCRIPT
    for number in range(12):
        text = text.replace(f"a * {number} + b", f"a * {number} + c")
        repo.write({"src/a.ts": text}).commit()
        if number == 0:
            assert freshness(repo, "significant").state == "fresh"
    assert freshness(repo, "significant").state == "stale"


def test_only_the_commits_that_count_are_named(repo):
    repo.write(edited("src/a.ts", "= 5", "= 6")).commit("Raise the limit")
    repo.write(edited("src/a.test.ts", "'a'", "'b'")).commit("Test it")
    found = freshness(repo, "code")
    assert ([each.commit.subject for each in found.changes], found.change_count) == (["Raise the limit"], 1)
    assert [each.path for each in found.minor_changes] == ["src/a.test.ts"]


def test_a_change_counts_where_the_old_file_is_missing(repo):
    repo.write(edited("src/a.ts", "  const", "  // Why.\n  const")).commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--filter=blob:none", repo.root.as_uri(), "../clone")
    assert freshness(repo, "code").state == "fresh"
    assert freshness(type(repo)(repo.root.parent / "clone", git=False), "significant").state == "stale"


@pytest.mark.parametrize("level", ["any", "code", "significant"])
def test_two_notes_share_a_file_by_its_symbols(repo, level):
    repo.note("api", type="concept", describes=["src/a.ts#retry"])
    repo.note("other", type="concept", describes=["src/a.ts#other3", "src/b.py#put"]).commit()

    def stale():
        return [each.subject for each in repo.findings("stale", stale_on=level)]

    repo.write({"src/a.ts": f"export const first = 1;\n{SCRIPT}"}).commit()
    assert stale() == []
    repo.write(edited("src/a.ts", "a * 3 +", "a * 4 +")).commit()
    assert stale() == ["other"]
    repo.write(edited("src/a.ts", "function retry", "function again")).commit()
    assert stale() == ["api"]
    (missing,) = repo.findings("missing-symbol")
    assert (missing.subject, missing.line, missing.severity) == ("api", 6, "warning")
