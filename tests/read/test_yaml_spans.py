"""The source spans of YAML keys and values."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import places
from mkdocs_rebasely._read.markdown import frontmatter
from mkdocs_rebasely._read.yaml import nodes as yaml_nodes
from mkdocs_rebasely._read.yaml.nodes import Items, Table, parse_yaml
from mkdocs_rebasely._repo.problems import Problems

LOADERS = [yaml.CSafeLoader, yaml.SafeLoader]
WORDS = st.text("ab é署😀:#,'\"-\n", max_size=12).map("w{}z".format)
VALUES = st.recursive(
    WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3), max_leaves=8
)


def cut(text, span):
    lines = text.split("\n")[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column]
    return "\n".join(lines)[span.column :]


def assert_spans_hold(text, node, value):
    """The text in each span, with no space around it, is YAML for that key or value."""

    def reread(span):
        written = cut(text, span)
        assert written == written.strip()
        return yaml.safe_load(" " * span.column + written)

    assert reread(node.span) == value
    if isinstance(node, Items):
        for item, expected in zip(node.items, value, strict=True):
            assert_spans_hold(text, item, expected)
    elif isinstance(node, Table):
        assert [reread(span) for span in node.key_spans.values()] == list(value)
        for key, expected in value.items():
            assert_spans_hold(text, node.values[key], expected)


@pytest.mark.parametrize("loader", LOADERS)
@settings(max_examples=150)
@given(
    value=st.dictionaries(WORDS, VALUES, min_size=1, max_size=3),
    flow=st.sampled_from([True, False, None]),
    style=st.sampled_from([None, '"', "'", "|", ">"]),
    width=st.sampled_from([20, 80]),
)
def test_each_span_in_frontmatter_holds_its_key_or_value(loader, value, flow, style, width):
    header = yaml.safe_dump(
        value, allow_unicode=True, sort_keys=False, default_flow_style=flow, default_style=style, width=width
    )
    text = f"\n---\n# Café 😀\n{header}\n# The end\n---\n# Title\n"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml_nodes, "_Loader", loader)
        node = parse_yaml(text.split("---\n")[1], Problems("a.md", "a"), first_line=3)
    assert_spans_hold(text, node, value)


@pytest.mark.parametrize("loader", LOADERS)
def test_spans_of_what_people_type(monkeypatch, loader):
    monkeypatch.setattr(yaml_nodes, "_Loader", loader)
    text = (
        '---\nid: "署\u2028😀" # why\nOwner:\xa0[é, &x b]\nempty:\nsame:\n  - *x\n  # note\n\n'
        "pairs: [a: b, c]\ntext: |\n  one\n\n---\n# Title\n"
    )
    fields = frontmatter.parse_document(text, Problems("a.md", "a")).fields
    assert {
        cut(text, fields.key_spans[key]): cut(text, node.span) for key, node in fields.values.items()
    } == {
        "id": '"署\u2028😀"',
        "Owner": "[é, &x b]",
        "empty": "",
        "same": "- *x",
        "pairs": "[a: b, c]",
        "text": "|\n  one",
    }
    assert fields.values["empty"].span == (4, 6, 4, 6)
    assert cut(text, fields.values["pairs"].items[0].span) == "a: b"


@pytest.mark.parametrize(("last", "rule"), [("colour: red", "unknown-key"), ("a: b: c", "unreadable")])
def test_only_a_newline_starts_a_line(repo, last, rule):
    header = f'id: a\ntype: guide\nowner: "x\u2028y\x85z"\n{last}\n'
    repo.write({".rebasely/kb/guides/a.md": f"---\n{header}---\n# A\n".encode()})
    assert places(repo.findings(rule)) == [(rule, "a.md", 5)]
