"""Symbols that moved to another file, and files that were split."""

import pytest

NOTE = ".rebasely/kb/concepts/jobs.md"


def function(name, factor=2, export="export "):
    return f"{export}function {name}(job) {{\n  const {name}Delay = job.{name} * {factor};\n  return {name}Delay + job.{name}Base;\n}}\n"


RETRY, PARSE, STORE = (function(name) for name in ("retry", "parse", "store"))
UNRELATED = "export function retry() {\n  throw new Error('not for uploads');\n}\n"


def start(repo, describes, text="", files=None, level="significant"):
    repo.note("jobs", text, type="concept", describes=describes).configure({"stale_on": level})
    repo.write({"src/a.ts": RETRY + PARSE + STORE} | (files or {})).commit()
    return read(repo)


def read(repo):
    return (repo.root / NOTE).read_bytes().decode()


def hints(repo, *rules):
    return [finding.hint for finding in repo.findings(*rules)]


@pytest.mark.parametrize("way", ["committed", "uncommitted", "twice", "copied first", "file renamed too"])
def test_a_symbol_is_followed_in_describes_and_in_links(repo, way):
    links = '[x](../../../src/a.ts#retry "embed")\n\n[y][r] [z][p]\n\n[r]: ../../../src/a.ts#retry\n[p]: ../../../src/a.ts#parse'
    before = start(
        repo, ["src/a.ts#retry", "src/a.ts#parse"], links, {"src/other.ts": RETRY * (way == "twice")}
    )
    if way == "twice":
        repo.write({"src/a.ts": PARSE + STORE, "src/between.ts": RETRY + "const kept = 1;"}).commit()
        repo.write({"src/between.ts": "const kept = 1;"})
    if way == "copied first":
        repo.write({"src/b.ts": RETRY}).commit()
    rest = "src/c.ts" if way == "file renamed too" else "src/a.ts"
    repo.write({"src/a.ts": None} | {rest: PARSE + STORE, "src/b.ts": RETRY})
    if way != "uncommitted":
        repo.commit()
    assert "`src/b.ts#retry`" in hints(repo, "missing-symbol", "describes")[0]
    assert (
        sum("`../../../src/b.ts#retry`" in hint for hint in hints(repo, "missing-symbol", "missing-file"))
        == 2
    )
    assert repo.cli("check", "--fix").code == 0
    assert read(repo) == before.replace("a.ts#retry", "b.ts#retry").replace("src/a.ts", rest)


@pytest.mark.parametrize(
    ("present", "added"),
    [
        ({}, {"src/b.ts": RETRY, "src/c.ts": RETRY}),
        ({"src/b.ts": RETRY}, {}),
        ({}, {"src/b.ts": UNRELATED}),
    ],
)
def test_where_a_symbol_may_have_gone_is_named_and_not_followed(repo, present, added):
    before = start(repo, ["src/a.ts#retry"], files=present)
    repo.write(added | {"src/a.ts": PARSE + STORE, "src/a.test.ts": RETRY}).commit()
    (hint,) = hints(repo, "missing-symbol")
    assert hint.split("`")[1::2] == [f"{path}#retry" for path in present | added]
    repo.cli("review", "jobs", "--ok")
    repo.cli("check", "--fix")
    assert read(repo) == before


@pytest.mark.parametrize("is_committed", [True, False])
@pytest.mark.parametrize("pattern", ["src/a.ts#retry", "src/a.ts"])
def test_a_change_that_came_with_the_move_needs_a_review_first(repo, pattern, is_committed):
    before = start(repo, [pattern])
    repo.write({"src/a.ts": PARSE + STORE, "src/b.ts": function("retry", 3)})
    if is_committed:
        repo.commit()
    result = repo.cli("check", "--fix")
    assert "was left alone" in result.stdout and read(repo) == before
    assert "job.retry * 3" in repo.cli("review", "jobs", "--uncommitted").stdout
    repo.cli("review", "jobs", "--ok", "--uncommitted")
    assert repo.cli("check", "--fix").code == 0 and "src/b.ts" in read(repo)


def test_a_long_function_is_followed_though_most_of_it_became_others(repo):
    steps = [f"  job.step{number}(job.input{number});\n" for number in range(100)]
    start(repo, ["src/a.ts#run"], files={"src/a.ts": f"{PARSE}function run(job) {{\n{''.join(steps)}}}\n"})
    repo.write({"src/a.ts": PARSE, "src/b.ts": f"function run(job) {{\n{''.join(steps[:15])}}}\n"}).commit()
    assert hints(repo, "missing-symbol")[0].startswith("Did you mean `src/b.ts#run`?")


@pytest.mark.parametrize("level", ["any", "significant"])
@pytest.mark.parametrize("is_kept", [True, False])
def test_the_parts_of_a_split_file_are_added(repo, is_kept, level):
    private = function("parse", export="")
    before = start(repo, ["src/a.ts"], files={"src/a.ts": RETRY + private + STORE}, level=level)
    rest = 'import { parse } from "./parts/parse";\n\n' + RETRY
    parts = {"src/parts/parse.ts": PARSE, "src/parts/store.ts": STORE, "src/new.ts": UNRELATED}
    repo.write({"src/a.ts": None} | parts | {"src/a.ts" if is_kept else "src/parts/main.ts": rest}).commit()
    (finding,) = repo.findings("moved-code")
    assert finding.message.endswith("src/parts/parse.ts, src/parts/store.ts")
    assert repo.cli("check", "--fix").code == 0
    first = "src/a.ts" if is_kept else "src/parts/main.ts"
    assert read(repo) == before.replace("src/a.ts", f"{first}\n- src/parts/parse.ts\n- src/parts/store.ts")


def test_a_split_is_reported_until_describes_says_something_of_each_part(repo):
    start(repo, ["src/a.ts"])
    repo.write({"src/a.ts": RETRY, "src/b.ts": PARSE, "src/c.ts": STORE})
    repo.note("jobs", "Edited along with the split.", type="concept", describes=["src/a.ts"]).commit()
    repo.note("later", type="concept", describes=["src/a.ts"]).commit()
    assert [finding.subject for finding in repo.findings("moved-code")] == ["jobs"]
    repo.note("jobs", type="concept", describes=["src/a.ts", "src/b.ts"]).commit()
    assert repo.findings("moved-code")[0].message.endswith("describe: src/c.ts")
    repo.note("jobs", type="concept", describes=["src/a.ts", "src/b.ts", "!src/c.ts"])
    assert not repo.findings("moved-code")


@pytest.mark.parametrize(
    "commits",
    [
        [{"src/b.ts": PARSE + STORE}, {"src/a.ts": RETRY}],
        [{"src/a.ts": RETRY}, {"notes.txt": "a"}, {"src/b.ts": PARSE + STORE}],
        [{"src/b.ts": UNRELATED}, {"src/a.ts": RETRY, "src/b.ts": UNRELATED + PARSE + STORE}],
    ],
)
def test_a_split_over_two_commits_or_into_an_existing_file_is_reported_and_not_followed(repo, commits):
    before = start(repo, ["src/a.ts"])
    for files in commits:
        repo.commit()
        repo.write(files)
    assert "[moved-code]" in repo.cli("check", "--uncommitted").stdout
    repo.commit()
    (finding,) = repo.findings("moved-code")
    assert finding.message.endswith("describe: src/b.ts") and "--fix" not in finding.hint
    repo.cli("check", "--fix")
    assert read(repo) == before


def test_a_few_lines_that_join_an_existing_file_are_not_reported(repo):
    start(repo, ["src/a.ts"], files={"src/b.ts": UNRELATED})
    repo.write({"src/a.ts": RETRY + PARSE, "src/b.ts": UNRELATED + STORE}).commit()
    assert not repo.findings("moved-code")


def test_a_file_that_leaves_a_described_folder_is_followed(repo):
    before = start(repo, ["src/**"], files={"src/b.ts": UNRELATED})
    repo.write({"src/b.ts": None, "lib/b.ts": UNRELATED}).commit()
    assert repo.cli("check", "--fix").code == 0 and read(repo) == before.replace(
        "src/**", "src/**\n- lib/b.ts"
    )


def test_code_that_was_copied_to_two_files_is_not_followed(repo):
    before = start(repo, ["src/a.ts"])
    repo.write({"src/a.ts": RETRY, "src/b.ts": PARSE + STORE, "src/c.ts": PARSE + STORE}).commit()
    (finding,) = repo.findings("moved-code")
    assert "src/b.ts, src/c.ts" in finding.message and "--fix" not in finding.hint
    repo.cli("review", "jobs", "--ok")
    repo.cli("check", "--fix")
    assert read(repo) == before


def test_a_split_that_changes_an_import_is_more_than_a_move(repo):
    imported = 'import { sha256 as hash } from "crypto";\n'
    before = start(repo, ["src/a.ts"], files={"src/a.ts": imported + RETRY + PARSE})
    repo.write({"src/a.ts": RETRY, "src/b.ts": imported.replace("sha256", "md5") + PARSE}).commit()
    assert "was left alone" in repo.cli("check", "--fix").stdout and read(repo) == before


@pytest.mark.parametrize(
    ("suffix", "header", "definition"),
    [
        ("py", "import os\n", "def {0}(job):\n    return job.{0}_delay * job.{0}_count\n"),
        ("go", "package jobs\n", "func {0}(job Job) int {{\n\treturn job.{0}Delay * job.{0}Count\n}}\n"),
        ("rs", "use crate::Job;\n", "pub fn {0}(job: Job) -> u8 {{\n    job.{0}_delay * job.{0}_count\n}}\n"),
        ("kt", "package jobs\n", "fun {0}(job: Job): Int {{\n    return job.{0}Delay * job.{0}Count\n}}\n"),
    ],
)
def test_a_plain_split_needs_no_review_in_other_languages(repo, suffix, header, definition):
    kept, moved = definition.format("retry"), definition.format("parse")
    start(repo, [f"src/a.{suffix}"], files={f"src/a.{suffix}": header + kept + moved})
    repo.write({f"src/a.{suffix}": header + kept, f"src/b.{suffix}": header + moved}).commit()
    assert repo.cli("check", "--fix").code == 0 and f"- src/b.{suffix}\n" in read(repo)
