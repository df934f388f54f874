"""Seeded histories, compared with the definition worked out the slow way."""

import random
import subprocess
from dataclasses import dataclass
from datetime import UTC, date, datetime

import pytest

from helpers import Repo
from mkdocs_rebasely._repo.cache import BuildCache

pytestmark = pytest.mark.slow

NOTES = [f"notes/{number}.md" for number in range(4)]
CODE = ["src/a.ts", "src/b.ts", "lib/c.ts"]
AWKWARD = [b"\n", b"\r", b"\t", b" ", b":", b"::", b'"', b"\\", b"%x00", b"\x01", b"\x1b[31m", b"\xff", b"-"]
AWKWARD += [b"commit ", b"a" * 40, b":100644 100644 0 0 R100", b"index 1,2..3", "é\u2028".encode()]


@dataclass
class Made:
    parents: list[int]
    files: dict[str | bytes, str]
    day: int = 1
    message: bytes = b"change"


def write_history(repo, commits):
    stream = b""
    for number, commit in enumerate(commits):
        moment = datetime(2026, 1, commit.day, 12, tzinfo=UTC).timestamp() + number
        stream += b"reset refs/heads/main\ncommit refs/heads/main\nmark :%d\n" % (number + 1)
        stream += b"committer T <t@example.com> %d +0000\n" % moment
        stream += b"data %d\n%b\n" % (len(commit.message), commit.message)
        for verb, parent in zip((b"from", b"merge", b"merge"), commit.parents, strict=False):
            stream += b"%b :%d\n" % (verb, parent + 1)
        stream += b"deleteall\n"
        for path, text in commit.files.items():
            name = b"".join(b"\\%03o" % byte for byte in (path.encode() if isinstance(path, str) else path))
            stream += b'M 644 inline "%b"\ndata %d\n%b\n' % (name, len(text), text.encode())
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo.root, input=stream, check=True)
    repo.git("reset", "--quiet", "--hard")


def random_history(chance):
    """The commits, with the files that each changed itself and with each note's last edit."""
    commits = [Made([], {path: f"{path} 0\n" for path in NOTES + CODE})]
    changed, edits, ancestry = [set(NOTES + CODE)], [dict.fromkeys(NOTES, 0)], [{0}]
    for number in range(1, 30):
        recent = range(max(number - 6, 0), number)
        parents = chance.sample(recent, min(chance.choice([1, 1, 2, 2, 3]), len(recent)))
        sources = {path: chance.choice(parents) for path in NOTES + CODE}
        own = {path for path in NOTES + CODE if chance.random() < 0.12}
        files = {
            path: f"{path} {number}\n" if path in own else commits[n].files[path]
            for path, n in sources.items()
        }
        commits.append(Made(parents, files, chance.randint(1, 9), b"%d" % number))
        changed.append(own)
        edits.append({path: number if path in own else edits[sources[path]][path] for path in NOTES})
        ancestry.append({number}.union(*(ancestry[each] for each in parents)))
    return commits, changed, edits[-1], ancestry


@pytest.mark.parametrize("seed", range(25))
def test_agrees_with_the_definition(repo, history_of, seed):
    chance = random.Random(seed)
    commits, changed, edits, ancestry = random_history(chance)
    write_history(repo, commits)
    repo.git("clone", f"--depth={chance.randint(1, 7)}", repo.root.as_uri(), "../shallow")
    reviewed = date(2026, 1, chance.choice([1, 5, 9]))
    whole = history_of(repo.root, *NOTES, reviewed=reviewed)
    shallow = history_of(repo.root.parent / "shallow", *NOTES, reviewed=reviewed)
    mainline = [len(commits) - 1]
    while parents := commits[mainline[-1]].parents:
        mainline.append(parents[0])
    for note in NOTES:
        early = {number for number in ancestry[-1] if commits[number].day < reviewed.day}
        with_edit = [ancestry[number] for number in early & set(mainline) if edits[note] in ancestry[number]]
        against = {
            number
            for number in ancestry[-1] - ancestry[edits[note]] - (early & set().union(*with_edit))
            if changed[number] & {"src/a.ts", "src/b.ts"}
        }
        freshness = whole.freshness[note]
        assert (freshness.state, freshness.change_count) == ("stale" if against else "fresh", len(against))
        assert whole.last_edits[note].subject == commits[edits[note]].message.decode()
        assert shallow.freshness[note].state in (freshness.state, "unknown")
        for change in freshness.changes + shallow.freshness[note].changes:
            assert int(change.commit.subject) in against
            assert set(change.paths) == changed[int(change.commit.subject)] - {*NOTES, "lib/c.ts"}


@pytest.mark.parametrize("seed", range(5))
def test_kept_verdicts_equal_new_ones(repo, history_of, seed):
    chance, cache = random.Random(seed), BuildCache()
    write_history(repo, random_history(chance)[0])
    for step in range(8):
        chance.choice([lambda: None, repo.commit, lambda: repo.git("restore", ".")])()
        repo.write({chance.choice(NOTES + CODE): str(step)})
        notes, describes = chance.sample(NOTES, 3), chance.choice([["src/**"], ["**/*.ts", "!src/a.ts"]])
        settings = {"describes": describes, "reviewed": chance.choice([None, date(2026, 1, 7)])}
        cache.start_round()
        assert history_of(repo.root, *notes, cache=cache, **settings) == history_of(
            repo.root, *notes, **settings
        )


@pytest.mark.parametrize("seed", range(10))
def test_no_name_or_message_confuses_it(tmp_path, history_of, seed):
    chance = random.Random(seed)

    def awkward():
        return b"".join(chance.choices(AWKWARD, k=chance.randint(1, 4)))

    names = sorted({awkward() for _ in range(8)})
    note = awkward().decode(errors="ignore") + ".md"
    commits = [Made([], {note: "note"})]
    for number, name in enumerate(names):
        # Every other commit is a merge, and each moves the one file on to the next name.
        parents = [number, 0] if number % 2 else [number]
        commits.append(Made(parents, {note: "note", name: str(number // 3)}, message=awkward()))
    repo = Repo(tmp_path, git=False)
    repo.git("init", "--initial-branch=main")
    write_history(repo, commits)
    freshness = history_of(repo.root, note, describes=["**"]).freshness[note]
    assert freshness.state == "stale"
    for change in freshness.changes:
        assert change.paths and set(change.paths) <= {name.decode(errors="replace") for name in names}
        assert "\n" not in change.commit.subject and "\x1b" not in change.commit.subject
    assert history_of(repo.write({note: "edited"}).root, note).freshness[note].state == "fresh"


def test_a_history_that_is_read_in_several_batches(repo, history_of):
    commits = [Made([n - 1] if n else [], {"note.md": "x", "src/a.ts": str(n)}) for n in range(4100)]
    write_history(repo, commits)
    assert history_of(repo.root, "note.md").freshness["note.md"].change_count == 4099
