from helpers import places

SYSTEM = ".rebasely/architecture/system.yaml"
RULES = ("unmapped-service", "vanished-service")
APP = "services:\n  app: {build: app}\n"
FILES = {
    "compose.yaml": APP + "  db: {image: postgres}\n  cache: {image: redis}\n",
    "app/a.py": "",
    SYSTEM: """
        components:
          shop: {kind: container, owns: [app]}
          db: {kind: d1}
          redis: {kind: kv}
          stripe: {kind: external}
    """,
}


def test_a_new_service_is_reported_where_it_is_defined(repo):
    assert repo.write(FILES).findings(*RULES) == []
    repo.write(
        {
            "compose.override.yaml": "include: [more.yml]\nservices:\n  sessions: {image: redis}\n  e2e: {}",
            "more.yml": "services:\n  mail: {image: mailpit}",
            "blog/compose.yaml": "services:\n\n\n  db: {image: postgres}",
        }
    )
    found = repo.findings(*RULES)
    assert [(f.subject, f.path, f.line, f.severity) for f in found] == [
        ("blog-db", "blog/compose.yaml", 4, "info"),
        ("sessions", "compose.override.yaml", 3, "info"),
        ("mail", "more.yml", 2, "info"),
    ]
    assert "`sessions` with `kind: kv`" in found[1].hint


def test_a_removed_service_is_reported_at_its_component(repo):
    repo.write(FILES).commit()
    expected = [("vanished-service", "system.yaml", 3), ("vanished-service", "system.yaml", 4)]
    assert places(repo.write({"compose.yaml": APP}).findings(*RULES)) == expected
    removal = repo.commit()
    repo.write({"compose.yaml": None}).commit()
    found = repo.findings(*RULES)
    assert places(found) == expected
    assert found[1].message.endswith(f"`cache` was removed from compose.yaml in commit {removal[:7]}")


def test_a_service_that_moved_or_cannot_be_read_has_not_vanished(repo):
    repo.write(FILES).commit()
    assert repo.write({"compose.yaml": "services: ["}).findings(*RULES) == []
    stores = "services: {db: {image: postgres}, cache: {image: redis}}"
    repo.write({"compose.yaml": f"include: [stores.yml]\n{APP}", "stores.yml": stores}).commit()
    assert repo.findings(*RULES) == []


def test_a_compose_file_that_is_not_checked_out_has_not_lost_its_services(repo):
    repo.write(FILES).commit()
    assert len(repo.write({"compose.yaml": None}).findings(*RULES)) == 2
    repo.git("checkout", "compose.yaml")
    repo.git("sparse-checkout", "set", "--no-cone", "/*", "!/compose.yaml")
    assert repo.findings(*RULES) == []


def test_a_service_vanishes_with_the_file_that_was_included(repo):
    repo.write(FILES | {"compose.yaml": f"include: [db.yml]\n{APP}", "db.yml": "services: {db: {}}"}).commit()
    repo.write({"compose.yaml": APP, "db.yml": None}).commit()
    assert [finding.subject for finding in repo.findings(*RULES)] == ["db"]
