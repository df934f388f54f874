import pytest

from mkdocs_rebasely._read.history import vanished

CODE = "export const retryLimit = 5;\nexport function send(body) {\n  return post(body);\n}\n"
TEXT = "First.\n\nIt stops at `retryLimit`, in `src/send.ts`. It is no `neverThere`.\n\n```\nsend\n```"


@pytest.fixture
def repo(repo):
    repo.note("api", TEXT, type="concept", describes=["src/**"])
    repo.write({"src/send.ts": CODE, "src/keep.ts": "export {};\n"}).commit("Start")
    return repo


def test_a_rename_gives_the_line_the_commit_and_the_new_name(repo):
    sha = repo.write({"src/send.ts": CODE.replace("retryLimit", "maxAttempts")}).commit("Rename")
    repo.write({"src/send.ts": CODE.replace("retryLimit", "maxAttempts") + "send(1);\n"}).commit("Later")
    repo.write({"CHANGELOG.md": "`retryLimit` is now `maxAttempts`.\n"}).commit("Say so")
    (found,) = repo.findings("vanished-name")
    assert (found.line, found.severity, found.subject) == (12, "info", "api")
    assert found.message.startswith(f"`retryLimit` is no longer in the code, since {sha[:7]}")
    assert "It is now `maxAttempts`" in found.hint


def test_no_new_name_is_guessed(repo):
    repo.write({"src/send.ts": CODE.replace("retryLimit = 5", "budget = seconds(30)")}).commit()
    assert [each.hint for each in repo.findings("vanished-name")] == ["Correct the note."]


def test_a_name_that_went_after_its_file_moved_is_found_many_commits_later(repo, monkeypatch):
    monkeypatch.setattr(vanished, "MAX_RECENT_CHANGES", 1)
    repo.write({"src/send.ts": None, "src/post.ts": CODE}).commit()
    repo.write({"src/post.ts": CODE.replace("retryLimit", "maxAttempts")}).commit()
    repo.write({"src/keep.ts": ""}).commit()
    assert any("`maxAttempts`" in finding.hint for finding in repo.findings("vanished-name"))


def test_a_moved_file(repo):
    repo.write({"src/send.ts": None, "src/out/post.ts": CODE}).commit()
    (found,) = repo.findings("vanished-name")
    assert found.message.startswith("`src/send.ts`") and "`src/out/post.ts`" in found.hint


@pytest.mark.parametrize(
    "elsewhere",
    [{"lib/limits.py": "retryLimit = 5\n"}, {"config.yaml": "retryLimit: 5\n"}, {"src/send.ts": CODE}],
    ids=["other code", "settings", "put back"],
)
def test_a_name_that_is_still_somewhere_has_not_vanished(repo, elsewhere):
    repo.write({"src/send.ts": CODE.replace("retryLimit", "retryLimits")}).commit()
    assert len(repo.findings("vanished-name")) == 1
    assert repo.write(elsewhere).findings("vanished-name") == []


@pytest.mark.parametrize(
    "elsewhere",
    [
        {".rebasely/architecture/flows/send.yaml": "steps: [{label: stop at retryLimit}]\n"},
        {"src/keep.ts": "// It was retryLimit.\n/*\n retryLimit\n*/\nexport {};\n"},
        {"lib/a.py": 'def a():\n    """Was retryLimit."""\n', "a.yaml": "a: 1  # retryLimit\n"},
        {".gitignore": "", "site/search.json": '["retryLimit"]'},
        {"www/rebasely.json": "{}", "www/index.html": "retryLimit"},
    ],
    ids=["flow", "comment", "other comments", "site", "site elsewhere"],
)
def test_a_mention_outside_code_hides_nothing(repo, elsewhere):
    repo.write({"src/send.ts": CODE.replace("retryLimit", "maxAttempts")}).commit()
    assert len(repo.write(elsewhere).findings("vanished-name")) == 1


def test_a_name_left_in_a_comment_of_its_own_file_has_vanished(repo):
    repo.write({"src/send.ts": "// Was retryLimit.\n" + CODE.replace("retryLimit", "maxAttempts")}).commit()
    assert len(repo.findings("vanished-name")) == 1


def test_it_stays_until_its_sentence_is_mended(repo):
    def write(text):
        repo.note("api", text, type="concept", describes=["src/**"])

    repo.write({"src/send.ts": CODE.replace("retryLimit", "maxAttempts")}).commit()
    rewrapped = TEXT.replace("First.\n\n", "Edited. ").replace("stops at", "stops\nat")
    for step in (
        lambda: repo.cli("review", "api", "--ok"),
        repo.commit,
        lambda: write(rewrapped),
        repo.commit,
    ):
        step()
        assert [finding.rule for finding in repo.findings("stale", "vanished-name")] == ["vanished-name"]
    write(TEXT.replace("`retryLimit`", "`maxAttempts`, once `retryLimit`"))
    assert repo.findings("vanished-name") == []


def test_no_setting_or_attribute_changes_what_has_vanished(repo):
    for setting in ("color.ui=always", "submodule.recurse=true", "grep.patternType=perl", "grep.column=true"):
        repo.git("config", *setting.split("="))
    repo.write({".gitattributes": "*.ts -diff\n", "src/send.ts": "export {};\n", "lib/a.ts": CODE}).commit()
    assert repo.findings("vanished-name") == []
    assert len(repo.write({"lib/a.ts": ""}).findings("vanished-name")) == 1


def test_a_name_in_a_file_that_is_not_checked_out_has_not_vanished(repo):
    repo.write({"src/send.ts": "export {};\n", "lib/a.ts": CODE}).commit()
    repo.git("sparse-checkout", "set", "src", ".rebasely")
    assert repo.findings("vanished-name") == []


def test_a_note_may_speak_of_a_name_that_had_gone_before_its_last_edit(repo):
    repo.write({"src/send.ts": CODE.replace("retryLimit", "maxAttempts")}).commit()
    repo.note("api", "It was once `retryLimit`.", type="concept", describes=["src/**"]).commit()
    repo.write({"src/send.ts": "export {};\n"}).commit()
    assert repo.findings("vanished-name") == []


def test_nothing_is_claimed_where_a_submodule_may_have_the_name(repo):
    sha = repo.write({"src/send.ts": CODE.replace("retryLimit", "maxAttempts")}).commit()
    (repo.root / "vendor").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{sha},vendor")
    repo.commit()
    assert repo.findings("vanished-name") == []
