import re

import pytest

from helpers import PROJECT
from mkdocs_rebasely._model.findings import RULES, UsageError
from mkdocs_rebasely._read.site.options import OPTION_NAMES, parse_options


@pytest.fixture
def repo(repo):
    return repo.note("a", "[[x]] [[y]]").note("b", "[[x]]")


def levels(repo, **options):
    return [(each.path[-4], each.subject, each.severity) for each in repo.findings("missing-note", **options)]


def test_checks_set_the_level_of_a_rule(repo):
    assert {level for *_, level in levels(repo, checks={"missing-note": "Warning"})} == {"warning"}
    assert levels(repo, checks={"missing-note": "ignore"}) == []


@pytest.mark.parametrize(
    ("entry", "left"),
    [
        ({"rule": "missing-note"}, []),
        ({"rule": "orphan"}, ["ax", "ay", "bx"]),
        ({"subject": "x"}, ["ay"]),
        ({"path": "**/a.md"}, ["bx"]),
        ({"path": ".rebasely/kb"}, []),
        ({"rule": "missing-note", "path": "**/a.md", "subject": "x"}, ["ay", "bx"]),
    ],
)
def test_an_ignore_entry_must_fit_in_every_part(repo, entry, left):
    assert [name + subject for name, subject, _ in levels(repo, ignore=[entry])] == left


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"prefx": "a"}, "Did you mean `prefix`?"),
        ({"checks": {"stail": "error"}}, "Did you mean `stale`?"),
        ({"checks": {"stale": False}}, "error, warning, info, ignore"),
        ({"checks": ["stale"]}, "keys with values"),
        ({"ignore": [{}]}, "at least one"),
        ({"ignore": ["stale"]}, "keys with values"),
        ({"ignore": [{"rule": "bindings"}]}, "Did you mean `binding`?"),
        ({"prefix": "../out"}, "plain folder name"),
        ({"fail_on_error": "maybe"}, "true or false"),
        ({"diagrams": "plantuml"}, "builtin, mermaid2"),
        ({"root": 7}, "must be text"),
        ({"bases": [{"name": "a"}]}, "needs a `root`"),
        ({"bases": [{"root": "a", "name": "../a"}]}, "needs a `name`"),
        ({"bases": [{"root": "a/api"}, {"root": "b/API"}]}, "Two entries"),
    ],
)
def test_a_wrong_option_says_what_would_be_right(tmp_path, options, words):
    with pytest.raises(UsageError, match=re.escape(words)):
        parse_options(options, tmp_path)


def test_the_reference_has_every_rule_at_its_level_and_every_option():
    rules = re.findall(
        r"^\| `([a-z-]+)` \| (error|warning|info) \|",
        (PROJECT / "docs/rules.md").read_text("utf-8"),
        re.MULTILINE,
    )
    assert dict(rules) == RULES
    options = re.findall(r"^\| `(\w+)` \|", (PROJECT / "docs/options.md").read_text("utf-8"), re.MULTILINE)
    assert options == list(OPTION_NAMES)
