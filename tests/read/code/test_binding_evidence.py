"""Reads of bindings, service bindings, Durable Objects and queues."""

import json

import pytest

API = {"kind": "worker", "owns": ["api/**"]}
MAP = {"api": API, "db": {"kind": "d1", "binding": "DB"}}
D1 = {"d1_databases": [{"binding": "DB", "database_name": "main"}]}

READS = [
    "env.DB",
    "c.env.DB.prepare()",
    "class A { #env; f() { this.#env.DB } }",
    "context.cloudflare.env?.DB",
    "env['DB']",
    "(env as unknown as { DB: D1 }).DB",
    "(<Env>c.env!).DB",
    "(await getCloudflareContext()).env.DB",
    "getEnv().DB",
    "const { DB } = env",
    "const { DB: db = null, ...rest } = this.env",
    "const { env: { DB } } = c",
    "let DB; ({ DB } = env)",
    "function f({ DB }: Env) {}",
    "function f({ env: { DB } = {} }) {}",
    "function f(e: Cloudflare.Env) { e.DB }",
    "class A { constructor(private e: Pick<Env, 'DB'>) {} f() { this.e.DB } }",
    "const e = c.env; e.DB",
    "const { env: e } = c; e.DB",
    "import { env as e } from 'cloudflare:workers'; e.DB",
]
NOT_READS = [
    "process.env.DB",
    "import.meta.env.DB",
    "const { DB } = process.env",
    "const env = process.env; env.DB",
    "const { env } = process; env.DB",
    "import { env } from 'node:process'; env.DB",
    "this.DB; env.DB_URL",
    "// env.DB\n'env.DB'",
    "let a: typeof env.DB; type B = Env['DB']; interface Env { DB: D1 }",
    "env[key]",
]
MAYBE_READS = [
    "export default { fetch(r, e, c) { return e.DB.prepare() } } satisfies ExportedHandler<Env>",
    "const f = (d: Deps) => d.cf.DB.prepare()",
    "addEventListener('fetch', (e) => e.respondWith(DB.prepare()))",
    "function f(c: Context<Env>, e: NodeJS.ProcessEnv) { c.DB; e.DB; env.a.DB }",
]


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        *(("a.ts", text, "requires") for text in READS),
        *(("a.ts", text, "nothing") for text in NOT_READS),
        *(("a.ts", text, "supports") for text in MAYBE_READS),
        ("a.js", "export const f = ({ env: { DB } }) => DB", "requires"),
        ("a.astro", "---\nconst { DB } = Astro.locals.runtime.env\n---", "requires"),
        ("a.py", "await self.env.DB.prepare()", "requires"),
        ("a.py", "getattr(env, 'DB')", "requires"),
        ("a.py", "os.environ['DB']; self.DB; 'env.DB'", "nothing"),
        ("a.test.ts", "env.DB", "nothing"),
        ("a.d.ts", "env.DB", "nothing"),
    ],
)
def test_what_each_way_to_read_a_binding_proves(mapped, name, text, verdict):
    mapped.write({"wrangler.json": json.dumps(D1), f"api/{name}": text, "api/index.ts": ""})
    assert mapped.verdict(MAP, "api", "db") == verdict


def test_a_computed_read_supports_the_names_that_the_component_spells(mapped):
    files = {"api/a.ts": "env[settings.name]", "api/settings.ts": "export const settings = { name: 'DB' }"}
    assert mapped.write(files | {"wrangler.json": json.dumps(D1)}).verdict(MAP, "api", "db") == "supports"


def two_workers(mapped, api, auth, code=""):
    configs = {
        "api": {"name": "x-api", "main": "a.ts"} | api,
        "auth": {"name": "x-auth", "main": "a.ts"} | auth,
    }
    mapped.write({f"{name}/wrangler.json": json.dumps(each, indent=1) for name, each in configs.items()})
    mapped.write({"api/a.ts": code, "auth/a.ts": ""})
    return {"api": API, "auth": {"kind": "worker", "owns": ["auth/**"]}}


def service(name, **more):
    return {"services": [{"binding": "AUTH", "service": name, **more}]}


@pytest.mark.parametrize(
    ("api", "auth", "verdict"),
    [
        (service("x-auth"), {}, "requires"),
        (service("auth"), {}, "requires"),
        (service("x-auth", entrypoint="Admin"), {}, "requires"),
        ({"env": {"live": service("x-auth-live")}}, {"env": {"live": {}}}, "requires"),
        (service("x-auth") | {"main": "build/absent.js"}, {"main": "build/absent.js"}, "requires"),
        (service("x-api"), {}, "nothing"),
        (service("elsewhere"), {}, "nothing"),
        ({"tail_consumers": [{"service": "x-auth"}]}, {}, "supports"),
    ],
)
def test_service_binding(mapped, api, auth, verdict):
    assert mapped.verdict(two_workers(mapped, api, auth), "api", "auth") == verdict


def test_a_service_binding_is_shown_in_its_config(mapped):
    [finding] = mapped.map(two_workers(mapped, service("x-auth"), {})).findings()
    assert (finding.path, finding.line) == ("api/wrangler.json", 6)
    assert "`- { to: auth, via: service }`" in finding.hint


def test_a_test_config_requires_nothing(mapped):
    components = two_workers(mapped, {}, {})
    mapped.write({"api/wrangler.test.json": json.dumps({"main": "a.ts"} | service("x-auth"))})
    assert mapped.verdict(components, "api", "auth") == "supports"


def test_the_nearest_config_says_what_a_name_means(mapped):
    components = two_workers(mapped, {"kv_namespaces": [{"binding": "DB"}]}, D1, "env.DB")
    assert mapped.verdict(components | MAP, "api", "db") == "nothing"


def test_one_resource_under_two_names(mapped):
    ours = {"d1_databases": [{"binding": "MAIN", "database_name": "main"}]}
    assert mapped.verdict(two_workers(mapped, ours, D1, "env.MAIN") | MAP, "api", "db") == "supports"


@pytest.mark.parametrize("resource", ["main", "unlike-any-component"])
def test_two_resources_under_one_name(mapped, resource):
    ours = {"d1_databases": [{"binding": "DB", "database_name": resource}]}
    theirs = {"d1_databases": [{"binding": "DB", "database_name": "users"}]}
    components = two_workers(mapped, ours, theirs, "env.DB") | {"users": MAP["db"], "main": MAP["db"]}
    assert [each.rule for each in mapped.map(components).findings()] == ["undeclared-connection"]
    assert mapped.map(components | {"api": API | {"talks_to": ["main"]}}).findings() == []


ROOM = {"main": "api/a.ts", "durable_objects": {"bindings": [{"name": "ROOMS", "class_name": "Room"}]}}


@pytest.mark.parametrize(
    ("text", "binding", "verdict"),
    [
        ("export { Room } from '../room/a'", "ROOMS", "supports"),
        ("export * from '../room/a'", "ROOMS", "supports"),
        ("import { Room } from '../room/a'; export { Room }", "ROOMS", "supports"),
        ("export { default as Room } from '../room/a'", "ROOMS", "supports"),
        ("export class Room {}", "ROOMS", "supports"),
        ("export { Room, helper } from '../room/a'", "ROOMS", "requires"),
        ("env.ROOMS", "ROOMS", "requires"),
        ("env.ROOMS", "", "supports"),
        ("", "ROOMS", "nothing"),
    ],
)
def test_durable_object(mapped, text, binding, verdict):
    room = "export class Room {}\nexport const helper = 1"
    mapped.write({"wrangler.json": json.dumps(ROOM), "api/a.ts": text, "room/a.ts": room})
    components = {"api": API, "room": {"kind": "durable-object", "binding": binding, "owns": ["room"]}}
    assert mapped.verdict(components, "api", "room") == verdict


def test_a_queue_consumer_supports_its_connection(mapped):
    queues = {"producers": [{"binding": "JOBS", "queue": "q"}], "consumers": [{"queue": "q"}]}
    mapped.write(
        {"wrangler.json": json.dumps({"main": "api/a.ts", "queues": queues}, indent=1), "api/a.ts": ""}
    )
    assert (
        mapped.verdict({"api": API, "jobs": {"kind": "queue", "binding": "JOBS"}}, "api", "jobs")
        == "supports"
    )
    assert {each.line for each in mapped.base().code.evidence} == {12}
