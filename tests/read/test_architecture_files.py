import pytest

from helpers import places

SYSTEM = ".rebasely/architecture/system.yaml"
FLOW = ".rebasely/architecture/flows/upload.yaml"
VIEW = ".rebasely/architecture/views/write.yaml"
FILES = {
    SYSTEM: """components:
  api:
    kind: worker
    description: Café.
    owns: [src/**]
    talks_to:
      - { to: mail, via: https }
  mail:
    kind: external
""",
    FLOW: """title: An upload
actors: [browser]
steps:
  - { from: browser, to: api, label: PUT /files/:name }
  - { from: api, to: mail, label: tell the owner }
""",
    VIEW: "description: Writes.\ncomponents: [api, mail]\n",
}


@pytest.fixture
def repo(repo):
    return repo.write(FILES | {"src/a.txt": "a"})


def architecture(repo):
    return repo.knowledge().bases[0].architecture


def outline(architecture):
    return (
        [
            (each.name, each.kind, each.description, [p.text for p in each.owns])
            for each in architecture.components.values()
        ],
        [(each.source, each.target, each.via) for each in architecture.connections],
        [(each.name, list(each.components)) for each in architecture.views],
        [
            (each.name, each.title, each.actors, [step.label for step in each.steps])
            for each in architecture.flows
        ],
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda path, text: (path, text.replace("\n", "\r\n").encode("utf-8-sig")),
        lambda path, text: (path, text.encode("utf-16")),
        lambda path, text: (path, text.replace("  ", "\xa0\xa0").replace("kind: ", "kind:\xa0")),
        lambda path, text: (path.replace(".yaml", ".yml"), text),
        lambda path, text: (path.replace(".yaml", ".YAML"), text),
        lambda path, text: (path, f"%YAML 1.2\n---\n{text}...\n"),
        lambda path, text: (path, f"---\n{text}---\n"),
        lambda path, text: (
            path,
            text.replace("kind: worker", "Kind: Worker").replace("talks_to", "talks-to"),
        ),
        lambda path, text: (path, text.replace("[src/**]", "src/**").replace("[browser]", "browser")),
        lambda path, text: (path, text.replace("    kind: worker", "    <<: &base { kind: worker }")),
    ],
)
def test_the_files_read_the_same_however_they_were_saved(repo, save):
    clean = outline(architecture(repo))
    repo.write(dict.fromkeys(FILES)).write(dict(save(path, text) for path, text in FILES.items()))
    repo.write({f"{SYSTEM}~": "[", ".rebasely/architecture/flows/.#upload.yaml": "["})
    assert outline(architecture(repo)) == clean
    assert repo.findings() == []


@pytest.mark.parametrize("label", ["GET /files?page=2", "no", "0010", "1.10", "2026-02-30", "a#b"])
def test_a_label_stays_as_typed(repo, label):
    repo.write({FLOW: FILES[FLOW].replace("tell the owner", label)})
    if findings := repo.findings():
        # PyYAML without its C library refuses a question mark within braces.
        assert "?" in label and "quote" in findings[0].hint
    else:
        assert architecture(repo).flows[0].steps[1].label == label


@pytest.mark.parametrize(
    ("path", "old", "new", "rule", "line", "words"),
    [
        (SYSTEM, "  mail:\n", "  api:\n    kind: kv\n  mail:\n", "unreadable", 8, "line 2 and line 8"),
        (SYSTEM, "[src/**]", "[src/app/[id]/**]", "unreadable", 5, "quote"),
        (SYSTEM, "[src/**]", "[src/{a,b}/**]", "unreadable", 5, "quote"),
        (SYSTEM, " [src/**]", "\n      - src/**\n      - !src/gen/**", "component", 7, "quotes"),
        (SYSTEM, "kind: worker", "kind: wroker", "component", 3, "Did you mean `worker`"),
        (SYSTEM, "    kind: external\n", "", "component", 8, "no `kind`"),
        (SYSTEM, "\n    kind: external", " external", "component", 8, "keys with values"),
        (SYSTEM, "to: mail", "to: mial", "unknown-component", 7, "Did you mean `mail`"),
        (SYSTEM, "to: mail, ", "", "component", 7, "no `to`"),
        (SYSTEM, "via: https", "via: https, smtp", "component", 7, "comma"),
        (SYSTEM, "components:", "componets:", "unreadable", 1, "`components`"),
        (SYSTEM, FILES[SYSTEM], "- api\n", "unreadable", 1, "keys with values"),
        (SYSTEM, "  mail:", "<<<<<<< HEAD\n  mail:", "unreadable", 8, "merge conflict"),
        (SYSTEM, "Café.", "a\x01b", "unreadable", 4, "U+0001"),
        (SYSTEM, "external\n", "external\n---\ncomponents: {}\n", "unreadable", 11, "second YAML document"),
        (VIEW, FILES[VIEW], f"```yaml\n{FILES[VIEW]}```\n", "unreadable", 1, "fence"),
        (VIEW, "mail]", "blobs]", "unknown-component", 2, "`blobs`"),
        (VIEW, "components: [api, mail]", "", "unreadable", 1, "no `components`"),
        (FLOW, "tell the owner", "save it, then reply", "flow", 5, "Quote a label"),
        (
            FLOW,
            "{ from: api, to: mail, label: tell the owner }",
            "from: api\n    to: mail\n    label: retry #2",
            "unreadable",
            7,
            "Quote",
        ),
        (FLOW, ", label: tell the owner", "", "flow", 5, "no `label`"),
        (FLOW, "to: mail", "to: api", "flow", 5, "to itself"),
        (FLOW, "from: browser", "from: user", "unknown-component", 4, "`actors`"),
        (FLOW, "title: An upload\n", "", "flow", 1, "no title"),
        (FLOW, FILES[FLOW], "title: A\nsteps: []\n", "flow", 2, "no steps"),
    ],
)
def test_a_fault_gives_one_finding_with_its_line_and_its_fix(repo, path, old, new, rule, line, words):
    (finding,) = repo.write({path: FILES[path].replace(old, new)}).findings()
    assert (finding.rule, finding.path, finding.line) == (rule, path, line)
    assert words in f"{finding.message} {finding.hint}"


def test_a_broken_map_hides_no_other_fault_and_sets_off_no_false_one(repo):
    repo.write({SYSTEM: "components: [", FLOW: FILES[FLOW].replace("title: An upload\n", "")})
    repo.note("setup", "[[nothing]]", component="api")
    assert [each.rule for each in repo.findings()] == ["flow", "unreadable", "missing-note"]


def test_a_step_needs_a_connection_one_way_or_the_other(repo):
    repo.write({FLOW: FILES[FLOW].replace("from: api, to: mail", "from: mail, to: api")})
    assert repo.findings("undeclared-step") == []
    repo.write({SYSTEM: FILES[SYSTEM].replace("      - { to: mail, via: https }\n", "")})
    assert places(repo.findings("undeclared-step")) == [("undeclared-step", "upload.yaml", 5)]


def test_a_file_that_is_not_read_is_named(repo):
    repo.write({".rebasely/architecture/flow/b.yaml": "", FLOW.replace(".yaml", ".yml"): ""})
    assert places(repo.findings()) == [("duplicate-id", "upload.yml", 1), ("misplaced", "b.yaml", 1)]
