import json

import yaml

from helpers import text_of

SYSTEM = ".rebasely/architecture/system.yaml"
FILES = {
    "compose.yaml": """
        x-base: &base
          depends_on: [db]
        services:
          web:
            build: ./web
            depends_on:
              orders: {condition: service_started}
          orders:
            <<: *base
            build: {context: ., dockerfile: "${ORDERS:-wrong}"}
          proxy:
            build: {context: ., dockerfile: proxy/Dockerfile}
          db:
            image: ${REGISTRY:-localhost:5000}/postgres:18
    """,
    "compose.override.yaml": "services:\n  proxy:\n    depends_on: [web]\n",
    "compose.test.yaml": "services:\n  runner: {image: cypress}\n",
    ".env": "ORDERS=./src/orders/Dockerfile\n",
    "web/index.ts": "export {};",
    "web/widget/package.json": "{}",
    "web/widget/index.ts": "export {};",
    "src/orders/Dockerfile": "FROM golang\n",
    "src/orders/main.go": "package main\n",
    "proxy/Dockerfile": "FROM alpine AS a\nFROM --platform=linux/amd64 envoyproxy/envoy:v1\n",
}


def components(repo):
    return yaml.safe_load((repo.root / SYSTEM).read_text())["components"]


def test_each_service_is_a_container_with_its_code_and_technology(repo, init, build_strictly):
    init(repo.write(FILES))
    drafted = {
        name: (each["kind"], each.get("owns"), [entry["to"] for entry in each.get("talks_to", ())])
        for name, each in components(repo).items()
    }
    assert drafted == {
        "web": ("container", ["web/**"], ["orders"]),
        "orders": ("container", ["src/orders/**"], ["db"]),
        "proxy": ("container", ["proxy/**"], ["web"]),
        "db": ("d1", None, []),
    }
    trusted = (repo.root / SYSTEM).read_text().replace("to: web, via: depends_on }", "to: db, via: tcp }")
    build_strictly(repo.write({SYSTEM: trusted}))
    listed = json.loads((repo.site / "rebasely.json").read_text())["components"]
    technologies = {each["name"]: each["technology"] for each in listed}
    assert technologies == {"web": "TypeScript", "orders": "Go", "proxy": "envoy", "db": "postgres"}
    words = text_of(repo.page("architecture/components/db/").select("table")[-1])
    assert "compose.yaml:2 depends on the service db" in words and words.count("taken on trust") == 1


def test_depends_on_supports_a_connection_under_other_names(repo):
    system = "components:\n  shop: {kind: worker, owns: [web], talks_to: [backend]}\n  backend: {kind: container, owns: [src]}"
    assert repo.write(FILES | {SYSTEM: system}).findings() == []
    repo.write({"compose.yaml": "services: ["})
    found = [(each.rule, each.severity) for each in repo.findings("unreadable", "unused-connection")]
    assert found == [("unused-connection", "error"), ("unreadable", "info")]


def test_a_service_that_is_built_from_the_root_owns_its_code(repo, init):
    init(repo.write({"docker-compose.yml": "services: {app: {build: .}}", "src/a.py": "", "src/b.py": ""}))
    assert components(repo) == {"app": {"kind": "container", "owns": ["src/**"]}}


def test_it_says_nothing_of_the_connections_of_code_that_it_did_not_read(repo, init):
    output = init(repo.write({"a/package.json": "{}", "a/a.ts": "", "b/package.json": "{}", "b/b.rb": ""}))
    assert "no connection for a." in output and "Some code of b is not read" in output


def test_a_monorepo_gets_one_component_for_each_thing(repo, init, build_strictly):
    compose = """
        services:
          web:
            build: {context: .., dockerfile: docker/Dockerfile}
            environment: {DATABASE_URL: "postgres://app:hunter2@db/app", BROKER: "amqp://jobs"}
          db: {image: postgres}
          jobs: {image: rabbitmq}
          migrate: {image: flyway}
    """
    files = {
        "docker/compose.yaml": compose,
        "docker/Dockerfile": "FROM node",
        "apps/web/package.json": '{"dependencies": {"openai": "1"}}',
        "apps/web/a.ts": "",
        "packages/db/package.json": '{"dependencies": {"pg": "8"}, "devDependencies": {"sqlite3": "5"}}',
        "packages/db/a.ts": "",
    }
    init(repo.write(files))
    assert components(repo) == {
        "web": {
            "kind": "container",
            "owns": ["apps/web/**"],
            "talks_to": [
                {"to": "jobs", "via": "amqp"},
                {"to": "postgres", "via": "sql"},
                {"to": "llm", "via": "https"},
            ],
        },
        "db": {"kind": "library", "owns": ["packages/db/**"], "talks_to": [{"to": "postgres", "via": "sql"}]},
        "jobs": {"kind": "queue"},
        "postgres": {"kind": "d1"},
        "llm": {"kind": "external", "description": "Reached through openai."},
    }
    build_strictly(repo)
    page = repo.page("architecture/components/postgres/")
    assert "Database" in text_of(page) and "D1" not in text_of(page)
    assert "in DATABASE_URL" in text_of(page) and "hunter2" not in str(page)
    repo.write({"docker/compose.override.yaml": "services: {mail: {image: mailpit}}"})
    assert "docker/compose.override.yaml:1: warning[unmapped-service]" in repo.cli("check").output


def test_an_aspire_app_host_brings_the_stores_that_have_clients(repo, init, build_strictly):
    packages = {
        "Host": ["Aspire.Hosting.PostgreSQL", "Aspire.Hosting.Redis"],
        "Orders": ["Aspire.Npgsql.EntityFrameworkCore.PostgreSQL", "Aspire.RabbitMQ.Client"],
        "Schema": ["Npgsql"],
    }
    for name, listed in packages.items():
        references = "".join(f'<PackageReference Include="{package}" />' for package in listed)
        project = f'<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>{references}</ItemGroup></Project>'
        repo.write({f"src/{name}/{name}.csproj": project, f"src/{name}/{name}.cs": f"class {name} {{}}"})
    init(repo)
    assert {name: component.get("talks_to") for name, component in components(repo).items()} == {
        "host": None,
        "orders": [{"to": "postgres", "via": "sql"}],
        "schema": None,
        "postgres": None,
    }
    build_strictly(repo)
