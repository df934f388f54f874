"""Whatever a config or a source file holds, reading it gives a result or a finding."""

import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from mkdocs_rebasely._read.code.deployment.wrangler.config import parse_config
from mkdocs_rebasely._read.code.files.settings import parse_settings, without_comments
from mkdocs_rebasely._read.code.languages.javascript.markup import scan_markup
from mkdocs_rebasely._read.code.languages.javascript.scanner import scan_script
from mkdocs_rebasely._repo.problems import UnreadableError


def soup(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=25).map("".join)


def values(keys, texts):
    leaves = st.none() | st.booleans() | st.integers(-9, 9) | texts
    return st.recursive(
        leaves, lambda inner: st.lists(inner, max_size=3) | tables(keys, inner), max_leaves=12
    )


def tables(keys, inner):
    return st.dictionaries(keys, inner, max_size=5)


KEYS = st.sampled_from(
    [
        *("name", "main", "env", "services", "service", "binding", "bindings"),
        *("durable_objects", "class_name", "containers", "queues", "queue", "producers", "consumers"),
        *("r2_buckets", "vars", "migrations", "new_classes", "tail_consumers", "extends", "references"),
        *("path", "include", "compilerOptions", "paths", "baseUrl", "exports", "imports"),
        *("dependencies", "workspaces", ".", "./*", "*", "#a", "a"),
    ]
)
PATHS = st.sampled_from(
    ["", ".", "..", "/", "*", "a", "#a", "./*", "./a.ts", "../../a", "\0", "\ud800", "file:."]
)
SETTINGS = tables(KEYS, values(KEYS, PATHS))
TRICKY = soup("//", "/*", "*/", ",", "]", "}", '"', "\\", "\\ud800", "\n", " ", "😀", "\u00a0")


@given(tables(TRICKY, values(TRICKY, TRICKY)), st.sampled_from(["", '/* ",] */', '// "/*']), st.booleans())
def test_comments_and_trailing_commas_change_nothing(value, comment, is_ascii):
    lines = json.dumps(value, indent=1, ensure_ascii=is_ascii).split("\n")
    ended = [line if line.endswith(("{", "[", ",")) else f"{line}," for line in lines[:-1]] + lines[-1:]
    assert parse_settings("".join(f"{line}{comment}\n" for line in ended), "a.json") == value


@given(st.lists(soup("#", '"', "'", "\\", "\n", ".a" * 60), max_size=4))
def test_only_the_comments_of_toml_are_blanked(strings):
    lines = [f"k{number} = {json.dumps(each)} # it's \"gone" for number, each in enumerate(strings)]
    lines += [f"m = '''{''.join(strings).replace(chr(39), '')}''' # gone"]
    text = "\n".join(lines)
    plain = without_comments(text, "a.toml")
    assert (len(plain), "gone" in plain) == (len(text), False)
    assert parse_settings(plain, "a.toml") == parse_settings(text, "a.toml")


@settings(max_examples=300)
@given(
    soup(
        *"{}[],:=.#\"'\\\n 1a",
        "//",
        "/*",
        "*/",
        '"""',
        "'''",
        "env",
        "[[services]]\n",
        '"services":',
        "9" * 5000,
    ),
    st.sampled_from(["wrangler.toml", "wrangler.jsonc"]),
)
def test_any_text_is_a_config_or_a_located_error(text, path):
    try:
        assert parse_config(text, path).path == path
    except UnreadableError as error:
        assert 1 <= error.line <= text.count("\n") + 1
        assert error.hint


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(wrangler=SETTINGS, tsconfig=SETTINGS, package=SETTINGS)
def test_settings_of_any_shape_give_only_findings(mapped, wrangler, tsconfig, package):
    files = {"wrangler.json": wrangler, "tsconfig.json": tsconfig, "package.json": package}
    mapped.write({path: json.dumps(each) for path, each in files.items()})
    mapped.write({"a.ts": "import 'a'; import '#a'; import 'a/b'; import '.'; env.a", "b.ts": "import './a'"})
    components = {
        "a": {"kind": "worker", "binding": "a", "owns": ["a.ts"]},
        "b": {"kind": "worker", "owns": ["b.ts"]},
    }
    findings = mapped.map(components).findings()
    assert "b -> a" in [each.subject for each in findings]
    assert all(each.message.encode() and each.hint.encode() for each in findings)


@settings(max_examples=300)
@given(
    soup(
        *"{}()[],;:.*=<>`\n ",
        *(
            "import ",
            "export ",
            "type ",
            " from ",
            " as ",
            "require",
            "default ",
            "const ",
            "a",
            "env",
            ".DB",
        ),
        *("'./a'", "/* * */", "// '\n", "import {a} from './a';", "export * from", "import(", "env.DB"),
        *("<script>", "</script>", "---\n"),
    ),
    st.sampled_from(["ts", "tsx", "js", "astro"]),
)
def test_any_script_is_scanned(text, language):
    scan = scan_markup(text, language) if language == "astro" else scan_script(text, language)
    assert all(1 <= each.line <= text.count("\n") + 1 for each in (*scan.imports, *scan.reads))
