import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import Repo
from mkdocs_rebasely._model.services import kind_of_image
from mkdocs_rebasely._read.code.deployment.compose import read_compose
from mkdocs_rebasely._read.code.deployment.compose.variables import interpolate
from mkdocs_rebasely._repo.tree import WorkTree


@pytest.fixture
def read(tmp_path):
    return lambda files: read_compose(WorkTree(Repo(tmp_path, git=False).write(files).root))


def summary(compose):
    """Each service that belongs on a map, as `image folder > used services`."""
    assert compose.findings == ()
    return {
        s.id: " ".join(filter(None, [s.image, s.folder, s.uses and ">", *sorted(o.id for o in s.uses)]))
        for s in compose.services
        if not s.is_auxiliary
    }


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("$SET/${SET}x", "a/ax"),
        ("${EMPTY:-d} ${EMPTY-d} ${UNSET-d}", "d  d"),
        ("${A:-${B:-.}/x}", "./x"),
        ("${A:-${SET:-.}/x}", "a/x"),
        ("${SET:?no ${A}} ${UNSET?no}", "a "),
        ("${SET:+r} ${EMPTY:+r} ${EMPTY+r}", "r  r"),
        ("$$SET $${SET} $1 a} $", "$SET ${SET} $1 a} $"),
        ("${UNSET}x", "x"),
    ],
)
def test_interpolation(text, result):
    assert interpolate(text, {"SET": "a", "EMPTY": ""}) == result


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("${}:-?+A/", max_size=20))
def test_doubled_dollars_keep_any_text(text):
    assert interpolate(text.replace("$", "$$"), {"A": "x"}) == text
    assert "x" not in interpolate(text, {})


CASES = {
    "an override wins, and a variant only adds": (
        {
            "compose.yaml": "services: {a: {image: one, depends_on: [b]}, b: {image: b}, c: {image: c}}",
            "compose.override.yaml": "services: {a: {image: two, links: ['c:alias']}}",
            "compose.prod.yaml": "services: {a: {image: three, depends_on: [d]}, d: {image: d}}",
        },
        {"a": "two > b c d", "b": "b", "c": "c", "d": "d"},
    ),
    "reset and override": (
        {
            "docker-compose.yml": """
                services:
                  a: {build: ./a, depends_on: [c]}
                  b: {image: b, depends_on: [c]}
                  c: {image: c, depends_on: [a, b]}
                  gone: {image: gone}
            """,
            "docker-compose.override.yml": """
                services:
                  a: {build: !reset null, image: !override new, depends_on: !reset []}
                  b: {depends_on: !override [a]}
                  c: {depends_on: {a: !reset null}}
                  gone: !reset null
            """,
        },
        {"a": "new", "b": "b > a", "c": "c > b"},
    ),
    "extends keeps the paths of its own file, whose templates are no services": (
        {
            "compose.yaml": """
                services:
                  a: {extends: {file: shop/compose.common.yaml, service: base}, depends_on: [c]}
                  b: {extends: c}
                  c: {image: c}
            """,
            "shop/compose.common.yaml": "services: {base: {build: ./api, depends_on: [b]}}",
            "shop/api/a.py": "",
        },
        {"a": "shop/api > b c", "b": "c", "c": "c"},
    ),
    "include, with its own folder and variables": (
        {
            "compose.yaml": """
                include:
                  - shop/compose.yaml
                  - {path: [parts/a.yml, parts/b.yml], project_directory: blog, env_file: parts/env}
                services: {web: {image: web, depends_on: [shop, blog]}}
            """,
            ".env": "BASE=re\nSTORE=${BASE}dis",
            "shop/.env": "STORE=wrong\nDIR=api",
            "shop/compose.yaml": "services: {shop: {build: $DIR}, cache: {image: $STORE}}",
            "parts/env": "DIR=src",
            "parts/a.yml": "services: {blog: {build: wrong}}",
            "parts/b.yml": "services: {blog: {build: $DIR}}",
        },
        {"web": "web > blog shop", "shop": "shop/api", "cache": "redis", "blog": "blog/src"},
    ),
    "other ways to name a service": (
        {
            "compose.yaml": """
                services:
                  a: {network_mode: "service:b", volumes_from: ["c:ro", "container:x"]}
                  b: {environment: ["URL=postgres://u:p@the-db:5432/x", "CORS_ORIGIN=http://a"]}
                  c: {container_name: the-db, environment: {SMTP_HOST: b, NAME: a}}
            """
        },
        {"a": "> b c", "b": "> c", "c": "> b"},
    ),
    "two projects": (
        {
            "shop/compose.yaml": "services: {app: {build: ., depends_on: [db]}, db: {image: postgres}}",
            "blog/compose.yaml": "services: {app: {image: ghost}, db: {image: postgres}}",
            **dict.fromkeys(["shop/app/package.json", "shop/app/Dockerfile", "shop/app/a.ts"], ""),
        },
        {"shop-app": "shop > shop-db", "shop-db": "postgres", "blog-app": "ghost", "blog-db": "postgres"},
    ),
    "two environments of one system": (
        {
            "compose.yaml": "services: {app: {build: app}, db: {image: postgres}}",
            "deploy/cli/community/compose.yaml": "services: {app: {image: x/y}, db: {image: postgres}}",
            "deploy/prod/compose.yaml": "services: {app: {image: x/y, links: [db]}, db: {image: postgres}}",
        },
        {"app": "y app > db", "db": "postgres"},
    ),
    "Dockerfiles that are apart from their code": (
        {
            "compose.yaml": """
                services:
                  server: {build: {context: ., dockerfile: docker/api.Dockerfile}}
                  web: {build: {context: ., dockerfile: docker/Dockerfile}}
                  jobs: {build: {context: ., dockerfile: docker/other.Dockerfile}}
                  db: {build: docker/db}
            """,
            "docker/other.Dockerfile": "FROM python\nCOPY --chown=a ./worker /app\n",
            "docker/db/Dockerfile": "FROM postgres",
            **dict.fromkeys(["api/a.py", "apps/web/a.ts", "worker/a.py", "db/a.ts", "db/package.json"], ""),
        },
        {"server": "api", "web": "apps/web", "jobs": "python worker", "db": "postgres docker/db"},
    ),
    "published images of the repository's own packages": (
        {
            "compose.yaml": """
                services:
                  orders: {image: acme/shop-orders}
                  keycloak: {image: quay.io/keycloak/keycloak}
                  web: {image: acme/shop}
                  ui: {image: node, volumes: ["./front:/app"]}
            """,
            **{
                f"{p}/{f}": ""
                for p in ("shop-orders", "keycloak", "front", "apps/web")
                for f in ("package.json", "a.ts")
            },
        },
        {
            "orders": "shop-orders shop-orders",
            "keycloak": "keycloak",
            "ui": "node front",
            "web": "shop apps/web",
        },
    ),
    "base images": (
        {
            "compose.yaml": """
                services:
                  stage: {build: {context: stage, target: run}}
                  argument: {build: {context: argument, args: [BASE=caddy]}}
                  inline: {build: {context: inline, dockerfile_inline: "FROM nginx:1"}}
                  submodule: {build: submodule, image: "acme/proxy:1"}
                  remote: {build: "https://example.com/a.git", image: remote}
            """,
            "stage/Dockerfile": "FROM envoy:1 AS base\nFROM base AS run\nFROM alpine\n",
            "argument/Dockerfile": "ARG BASE=wrong\nfrom ${BASE}:2\n",
        },
        {
            "stage": "envoy stage",
            "argument": "caddy argument",
            "inline": "nginx inline",
            "submodule": "proxy submodule",
            "remote": "remote",
        },
    ),
    "tests and jobs": (
        {
            "compose.yaml": """
                services:
                  app: {depends_on: {prep: {condition: service_completed_successfully}, playwright-api: {}}}
                  prep: {}
                  playwright-api: {}
                  speedtest: {}
                  test-db: {}
                  runner: {build: {context: ., dockerfile: frontend/Dockerfile.playwright}}
                  fake: {profiles: [e2e]}
            """,
            **dict.fromkeys(
                ["p/e2e_tests/compose.yaml", "p/benchmarks/compose.yml", "compose.ci.yml", "composer.yml"],
                "services: {other: {}}",
            ),
        },
        {"app": "> playwright-api prep", "playwright-api": "", "speedtest": ""},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_services(read, case):
    files, expected = CASES[case]
    assert summary(read(files)) == expected


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("include:\n  - compose.yaml", 2, "circle"),
        ("include:\n  - gone.yaml", 2, "gone.yaml, which is no file"),
        ("include: ['https://me:secret@example.com/a.git']", 1, "`include` names a remote file"),
        ("services:\n  a: {extends: b}\n  b: {extends: a}", 3, "circle"),
        ("services:\n  a:\n    extends: {service: b}", 3, "does not have"),
        ("services:\n  - a", 2, "keys with values"),
    ],
)
def test_a_fault_is_a_notice_at_its_line(read, text, line, words):
    finding = read({"compose.yaml": text}).findings[0]
    assert (finding.line, finding.severity) == (line, "info") and words in finding.message


def test_a_tool_for_a_store_is_no_store():
    images = ("postgres", "redis-stack-server", "cp-kafka", "minio", "redis-commander", "postgrest")
    assert list(map(kind_of_image, images)) == ["d1", "kv", "queue", "r2-bucket", "container", "container"]
