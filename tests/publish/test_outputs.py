"""What is private appears in no output."""

import asyncio
import json
import re

import pytest
from mcp import Client

from mkdocs_rebasely._cli.settings import read_settings
from mkdocs_rebasely._mcp import make_server
from serving import serving

MARKER = "zqprivatezq"
HEADERS = {
    "draft": "draft: true",
    "unpublished": "Publish: 'False'",
    "broken": "draft: yes\nbad: [",
    "excluded": "",
    "drafted": "",
    "by-address": "",
    "Templates/daily": "",
}
PUBLIC = f"""\
# Public

Before %% {MARKER} [[{MARKER}]] %% after, and `%% code %%`.

%%
## {MARKER}

```
{MARKER}
```
%%

> Quoted %%{MARKER}
>
> - {MARKER}%% end.

## Kept %% {MARKER} %%

{" ".join(f"[[{name}]] [a link]({name}.md)" for name in HEADERS)}

![[draft]]

[As code](draft.md#L1-L9 "embed")

[By a symbolic link](link.txt "embed")

%% {MARKER}, never closed
"""


@pytest.fixture
def vault(repo):
    """In docs_dir, where MkDocs would publish the files too. One note was public at the last commit."""
    notes = {
        f"docs/v/{name}.md": f"---\n{header}\ntags: {MARKER}\n---\n# {MARKER}\n\n[[public]] ![[{MARKER}.png]]"
        for name, header in HEADERS.items()
    }
    page = '# Home\n\n[[draft]]\n\n![[draft]]\n\n![[public]]\n\n[x](v/draft.md "embed")'
    repo.write(
        {"docs/v/draft.md": f"# {MARKER}", "docs/v/public.md": "# Public", "docs/index.md": page}
    ).commit()
    repo.write(
        notes
        | {"docs/v/public.md": PUBLIC, f"docs/v/{MARKER}.png": MARKER, "docs/v/.obsidian/app.json": "{}"}
    )
    (repo.root / "docs/v/link.txt").symlink_to("draft.md")
    hidden = {"exclude_docs": "excluded.md\nkb/by-address.md", "draft_docs": "drafted.md"}
    return repo.configure({"format": "notes", "root": "docs/v", "compare_to": "HEAD"}, **hidden)


def test_no_output_has_the_marker(vault):
    commands = [
        ["export", "site/out"],
        ["kb", "list"],
        ["check", "--format", "json"],
        ["diff", "--base", "HEAD"],
    ]
    said = [vault.build().output, *(vault.cli(*each).output for each in commands)]
    settings = read_settings(None, vault.root / "mkdocs.yml", ())

    async def ask():
        calls = [("kb.list", {}), ("kb.search", {"query": MARKER}), ("kb.read", {"id": "public"})]
        calls += [("kb.read", {"id": name}) for name in HEADERS]
        async with Client(make_server(settings.project, settings.load, underscores=False)) as client:
            return [(await client.call_tool(*each)).content[0].text for each in calls]

    answers = asyncio.run(ask())
    assert json.loads(answers[1])["total"] == 0 and "Before" in answers[2]
    files = [each for each in vault.site.rglob("*") if each.is_file()]
    assert len(files) > 50 and (vault.site / "out/kb/public.md").is_file()
    assert [each for each in files if MARKER in each.name or MARKER.encode() in each.read_bytes()] == []
    assert [each for each in (*said, *answers) if MARKER in each] == []


def test_a_link_to_a_private_note_is_plain_text_and_no_finding(vault):
    vault.build()
    body = vault.page("kb/public/").select_one(".rb-body")
    assert "Before after, and %% code %%." in " ".join(body.get_text().split())
    links = next(each for each in body.select("p") if "a link" in each.get_text())
    assert not links.select("a, span") and links.get_text().startswith("draft a link unpublished a link")
    assert not re.search(r"\[\[|missing", (vault.site / "kb/public.md").read_text())


def test_draft_docs_show_under_serve(vault):
    with serving(vault) as server:
        assert [server.fetch(f"kb/{name}/")[0] for name in ("drafted", "excluded", "draft")] == [
            200,
            404,
            404,
        ]
