"""Finding and reading wrangler configs, and checking bindings against them."""

import pytest

BLOBS = {"blobs": {"kind": "r2-bucket", "binding": "BLOBS"}}
TOML = '[[r2_buckets]]\nbinding = "BLOBS"\n'
JSON = '{"r2_buckets": [{"binding": "BLOBS"}]}'
EVERYTHING = """
    ai = { binding = "AI" }
    services = [{ binding = "AUTH", service = "auth" }]
    d1_databases = [{ binding = "DB" }]
    kv_namespaces = [{ binding = "CACHE" }]
    containers = [{ class_name = "Box" }]
    send_email = [{ name = "MAIL" }]
    unsafe.bindings = [{ name = "LIMITER", type = "ratelimit" }]
    invented_next_year = [{ binding = "NEW" }]
    queues.producers = [{ binding = "JOBS", queue = "jobs" }]
    durable_objects.bindings = [{ name = "ROOM", class_name = "Room" }, { name = "BOX", class_name = "Box" }]
    [[env.live.r2_buckets]]
    binding = "BLOBS"
"""


def test_each_binding_suits_its_kinds_only(mapped):
    suited = {
        "worker": ["AUTH"],
        "d1": ["DB"],
        "kv": ["CACHE"],
        "queue": ["JOBS"],
        "r2-bucket": ["BLOBS"],
        "container": ["BOX"],
        "durable-object": ["ROOM", "BOX"],
        "library": [],
    }
    names = ["AUTH", "DB", "CACHE", "JOBS", "BLOBS", "BOX", "ROOM", "AI", "MAIL", "LIMITER", "NEW"]
    suited["external"] = names
    components = {f"{kind}.{name}": {"kind": kind, "binding": name} for kind in suited for name in names}
    refused = {
        each.subject for each in mapped.write({"wrangler.toml": EVERYTHING}).map(components).findings()
    }
    assert components.keys() - refused == {f"{kind}.{name}" for kind in suited for name in suited[kind]}


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("wrangler.toml", TOML.replace("\n", "\r\n").encode("utf-8-sig")),
        ("wrangler.toml", TOML.encode("utf-16")),
        ("wrangler.toml", 'r2_buckets = [{\n  binding = "BLOBS", # ours\n  note = """a,}\n""",\n}]'),
        ("wrangler.json", '// a\n{"a": "//\\"", /* b */ "r2_buckets": [{"binding": "BLOBS",}, // c\n],}'),
        ("wrangler.jsonc", JSON.replace(" ", "\u00a0").encode("utf-8-sig")),
        ("apps/api/Wrangler.production.TOML", TOML),
        ("wrangler.jsonc.example", JSON),
        ("wrangler-dev.toml", TOML),
        ("wrangler.toml", f"a{'.a' * 50} = '{'.a' * 60}' # {'.a' * 60}\nb = [{'1.5, ' * 60}]\n{TOML}"),
    ],
)
def test_a_config_is_found_and_read(mapped, path, content):
    assert mapped.write({path: content}).map(BLOBS).findings() == []


@pytest.mark.parametrize(
    "files",
    [
        {},
        {"wrangler.toml": TOML, "wrangler.jsonc": "{}"},
        {"wrangler.jsonc": JSON, "wrangler.json": "{}"},
        {"node_modules/a/wrangler.toml": TOML, "wrangler.toml.bak": TOML, "._wrangler.toml": b"\0"},
        {"other/a/wrangler.toml": TOML, "other/.rebasely/kb/index.md": ""},
        {"wrangler.toml": '# [[r2_buckets]]\n# binding = "BLOBS"'},
    ],
)
def test_a_binding_in_a_config_that_is_passed_over_is_missing(mapped, files):
    [finding] = mapped.write(files).map(BLOBS).findings()
    assert (finding.rule, finding.line, finding.component) == ("binding", 4, "blobs")
    assert "`wrangler` option" in finding.hint


@pytest.mark.parametrize(
    ("component", "hint"),
    [
        ({"kind": "r2-bucket", "binding": "blobs"}, "`BLOBS`?"),
        ({"kind": "kv", "binding": "BLOBS"}, "kind: r2-bucket"),
    ],
)
def test_a_wrong_binding_is_the_only_finding(mapped, component, hint):
    mapped.write({"wrangler.toml": TOML, "a.ts": "env.BLOBS"})
    api = {"kind": "worker", "owns": ["a.ts"], "talks_to": ["blobs"]}
    [finding] = mapped.map({"api": api, "blobs": component}).findings()
    assert finding.rule == "binding"
    assert hint in finding.hint


@pytest.mark.parametrize(
    ("path", "text", "line", "words"),
    [
        ("wrangler.toml", "a = 1\nb = oops", 2, "not valid TOML"),
        ("wrangler.toml", "a = 1\nb = [", 2, "not valid TOML"),
        ("wrangler.toml", 'a = 1\n[r2_buckets]\nbinding = "BLOBS"', 2, "must be a list"),
        ("wrangler.toml", 'a = 1\n[[r2_buckets]]\nname = "BLOBS"', 2, "has no `binding`"),
        ("wrangler.toml", "a" + ".a" * 100_000 + " = 1", 1, "past the limit"),
        ("wrangler.toml", "a = 1\n[a" + " . 'b.c'" * 51 + "]", 2, "past the limit of 50"),
        ("wrangler.toml", "a = " + "[" * 100_000, 1, "past the limit"),
        ("wrangler.json", "[" * 100_000, 1, "past the limit"),
        ("wrangler.json", '/* a\nb */ {\n"a": 1\n"b": 2}', 4, "not valid JSON"),
        ("wrangler.json", '{"a": [,]}', 1, "not valid JSON"),
        ("wrangler.json", "{}\n/* a", 2, "never ends"),
        ("wrangler.json", "[]", 1, "one JSON object"),
        ("wrangler.json", '{\n"env": []}', 2, "keys with values"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_config_is_the_only_finding(mapped, path, text, line, words):
    mapped.write({path: text, "a.ts": "env.BLOBS"})
    [finding] = mapped.map(
        BLOBS | {"api": {"kind": "worker", "owns": ["a.ts"], "talks_to": ["blobs"]}}
    ).findings()
    assert (finding.severity, finding.path, finding.line) == ("error", path, line)
    assert words in finding.message
    assert "not valid" not in words or finding.hint.startswith("Look for ")


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [("wrangler.toml", 'name =\u00a0"a"', "no-break space"), ("wrangler.json", "{“a”: 1}", "quotation mark")],
)
def test_a_character_that_is_hard_to_spot_is_named(mapped, path, text, name):
    [finding] = mapped.write({path: text}).map(BLOBS).findings()
    assert name in finding.hint


def test_a_template_may_hold_placeholders(mapped):
    mapped.write({"wrangler.toml": TOML, "wrangler.example.toml": "id = <yours>"})
    assert mapped.map(BLOBS).summary() == ["info unreadable wrangler.example.toml"]


def test_the_option_replaces_the_search_and_reaches_above_the_root(mapped_in_git):
    mapped_in_git.write({"deploy/live.toml": TOML, "api/wrangler.toml": "broken"}).map(BLOBS, "api")
    assert mapped_in_git.findings(root="api", wrangler=["../deploy/live.toml"]) == []


@pytest.mark.parametrize("named", ["wrangler.tml", "../outside.toml"])
def test_the_option_names_no_file_of_the_repository(mapped, named):
    mapped.write({"wrangler.toml": TOML, "../outside.toml": TOML})
    [finding] = mapped.map(BLOBS).findings(wrangler=[named])
    assert (finding.severity, finding.rule) == ("error", "unreadable")
    assert f"`wrangler` option names `{named}`" in finding.message
