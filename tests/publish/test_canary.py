"""A word that stands only in private places is in no byte of any output.

The outputs are found, not listed: every file of the site and of the export, and every tool of the MCP server.
"""

import asyncio
from itertools import count
from random import Random

import pytest
from mcp import Client

from helpers import files_with
from mkdocs_rebasely._cli.settings import read_settings
from mkdocs_rebasely._mcp import make_server

CANARY = "zqxjv"
PRIVATE_HEADERS = [
    "---\n{fields}draft: true\n---\n",
    "---\ndc.creator: Someone\n{fields}private: true\n---\n",
    "---\n🔥: 1\n{fields}Publish: 'No'\n---\n",
    "---\n{fields}publish:\n- false\n---\n",
    "\ufeff---\n{fields}dg-publish: false\n---\n",
    "---\n{fields}private: perhaps\n---\n",
    '---\n{fields}"draft": true\nbroken: [\n---\n',
    "<!-- A remark. -->\n---\n{fields}private: true\n---\n",
    "+++\ndraft = true\n+++\n",
    '{{"draft": true}}\n\n',
]
COMMENTS = [
    "Before %% {0} %% after.",
    "%%\n## {0}\n\n[[{0}]] #{0}\n%%",
    "<!-- {0} -->",
    "<!-- {0}\n\n{0} -->",
    "- An item %% ![[{0}.png]] %%",
    "## A heading %%{0}%%",
    "$$\nx %% {0} %%\n$$",
    "A line.\n\n    %% {0} %%",
    "| a |\n|---|\n| b %% {0} %% |",
    "It is 100%% sure.\n\n%% {0} %%",
    "%% A lone ` and {0} %%",
]
MENTIONS = [
    "[[{0}|a label]]",
    "[a label]({0}.md)",
    "[a label][{0}]\n\n[{0}]: {0}.md",
    "![[{0}]]",
    '[a]({0}.md "embed")',
]


class Folder:
    """Notes made at random, in which each private place has a word of its own."""

    def __init__(self, seed, path):
        self.random, self.path, self.files = Random(seed), path, {}
        self._numbers = count()

    def word(self):
        return CANARY + "".join("bcdfghklmn"[int(digit)] for digit in str(next(self._numbers)))

    def add(self, name, text):
        line_end = self.random.choice(["\n", "\r\n"])
        self.files[f"{self.path}/{name}"] = text.replace("\n", line_end).encode()

    def add_private(self, header, fields=""):
        name, image, cover, linked = (self.word() for _ in range(4))
        fields += f"aliases: [{self.word()}]\ntags: [{self.word()}]\ncover: '[[{cover}.png]]'\n"
        text = f"# {self.word()}\n\n{self.word()} [[open-0]] [[{self.word()}]] ![]({image}.png) [a]({linked}.png)\n"
        self.add(f"{name}.md", header.format(fields=fields.replace("NAME", name)) + text)
        for attachment in (image, cover, linked):
            self.add(f"{attachment}.png", self.word())
        return name

    def add_public(self, number, fields, private_names, comments):
        parts = [self.random.choice(MENTIONS).format(name) for name in private_names]
        for comment in comments:
            parts.append(comment.format(word := self.word()))
            self.add(f"{word}.png", self.word())
        self.random.shuffle(parts)
        text = "\n\n".join(["# Open", "Public words, and [[open-0]].", *parts])
        self.add(f"open-{number}.md", f"---\n{fields.replace('NAME', f'open-{number}')}---\n{text}\n")


def vault(seed):
    """It lies in `docs_dir`, where MkDocs would publish its files too."""
    folder = Folder(seed, "docs/vault")
    names = [folder.add_private(header) for header in PRIVATE_HEADERS]
    for number in range(12):
        fields = f"about: a %% {folder.word()} %%\nup: '[[{folder.random.choice(names)}|a label]]'\n"
        folder.add_public(number, fields, folder.random.sample(names, 3), folder.random.sample(COMMENTS, 3))
    folder.add(".obsidian/app.json", "{}")
    return folder, {"format": "notes", "root": folder.path}


def rebasely_folder(seed):
    folder, fields = Folder(seed, ".rebasely/kb/guides"), "id: NAME\ntype: guide\nowner: platform\n"
    names = [folder.add_private(header, f"{fields}component: api\n") for header in PRIVATE_HEADERS]
    comments = [comment for comment in COMMENTS if comment.startswith("<!--")]
    for number in range(8):
        folder.add_public(number, fields, folder.random.sample(names, 3), comments)
    folder.files[".rebasely/kb/index.md"] = "# Index\n\n" + "".join(f"- [[{name}]]\n" for name in names)
    folder.files[".rebasely/architecture/system.yaml"] = "components: {api: {kind: external}}"
    return folder, {}


async def answers_of_every_tool(repo, ids):
    settings = read_settings(None, repo.root / "mkdocs.yml", ())
    values = {"query": ["zqx", "words"], "id": ids, "path": ["."]}
    async with Client(make_server(settings.project, settings.load, underscores=False)) as client:
        answers = []
        for tool in (await client.list_tools()).tools:
            required = tool.input_schema.get("required", [])
            for arguments in [{name: value} for name in required for value in values[name]] or [{}]:
                answers += [part.text for part in (await client.call_tool(tool.name, arguments)).content]
        return answers


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("make", [vault, rebasely_folder])
def test_no_output_has_a_private_word(repo, make, seed):
    folder, options = make(seed)
    repo.configure(options | {"compare_to": "HEAD~1", "fail_on_error": False})
    # Half of the files are new since the revision that the site is compared with.
    repo.write({name: text for name, text in folder.files.items() if folder.random.random() < 0.5})
    repo.write({name: text for name, text in folder.files.items() if "open-0" in name}).commit()
    repo.write(folder.files).commit()

    repo.build("--quiet")
    repo.cli("export", "site/export")
    assert len(files_with(repo.site, "Public words")) > 24 and files_with(
        repo.site / "export", "Public words"
    )
    assert files_with(repo.site, CANARY) == []

    said = asyncio.run(answers_of_every_tool(repo, [f"open-{number}" for number in range(8)]))
    for command in (["kb", "list"], ["context", "."], ["diff", "--base", "HEAD~1"]):
        said.append(repo.cli(*command, "--format", "json").output)
    assert any("Public words" in text for text in said)
    assert [line for text in said for line in text.splitlines() if CANARY in line] == []
