"""However system.yaml is laid out and saved, `--fix` only inserts, and only once."""

import json

import pytest
import yaml
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from helpers import Repo
from mkdocs_rebasely._cli import main

SYSTEM = ".rebasely/architecture/system.yaml"
CONNECTIONS = [
    "",
    "talks_to:",
    "talks_to: ~",
    "talks_to: []  # None yet.",
    "Talks-To: [x]",
    "talks_to: x",
    "talks_to: {to: x, via: http}",
    "talks_to: [\n\tx,  # One.\n]",
    "talks_to: [\n\t{to: x}  # One.\n]",
    "talks_to:\n- x  # One.",
    "talks_to:\n\t- to: x\n\t  via: http\n\n# The end.",
    "talks_to:\n\t-   {to: x}",
]
OTHERS = ["kind: worker", "owns:\n\t- 'app/**'", "description: |\n\tTwo\n\tlïnes 😀."]


@st.composite
def maps(draw):
    entries = draw(st.permutations([*OTHERS, draw(st.sampled_from(CONNECTIONS))]))
    api = "\n".join(f"\t\t{line}" for entry in entries for line in entry.splitlines())
    components = [f"\tapi:  # Ours.\n{api}", "\tdb: {kind: library, owns: [db]}", '\t"x": {kind: external}']
    text = (
        "components:\n"
        + "\n".join(draw(st.permutations(components)))
        + draw(st.sampled_from(["", "\n", "\n...\n"]))
    )
    text = text.replace("\t", " " * draw(st.sampled_from([1, 2, 4])))
    data = yaml.safe_load(text)
    text = draw(
        st.sampled_from(
            [
                text,
                text,
                f"---\n{text}",
                json.dumps(data, indent=2, ensure_ascii=False),
                yaml.safe_dump(data, default_flow_style=True),
            ]
        )
    )
    mark, encoding = draw(st.sampled_from([("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-be")]))
    return mark + text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))), encoding


@pytest.fixture
def folder(tmp_path):
    config = '{"kv_namespaces": [{"binding": "CACHE", "id": "1"}]}'
    return Repo(tmp_path, git=False).write(
        {"app/a.ts": "import '../db/b'; env.CACHE;", "db/b.ts": "", "wrangler.json": config}
    )


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(maps())
def test_the_rest_of_the_file_is_untouched(folder, saved):
    before, encoding = saved
    folder.write({SYSTEM: before.encode(encoding)})
    results = []
    for _ in range(2):
        result = CliRunner().invoke(
            main, ["check", "--fix", "--root", str(folder.root)], catch_exceptions=False
        )
        assert result.output.endswith("Checked: no findings.\n"), result.output
        results.append((folder.root / SYSTEM).read_bytes().decode(encoding))
    after, again = results
    assert after == again
    rest = iter(after)
    assert all(each in rest for each in before.replace("~", "").replace("null", ""))
    assert all(line in after for line in before.splitlines() if line.strip().startswith("#"))
    assert after.count("\r") in (0, after.count("\n")) and ("\r" in after) == ("\r" in before)
