import pytest

from helpers import text_of

BASE = {
    "base.md": """
        ---
        name: Billing
        type: service
        tags: [money, "<b>core</b>"]
        depends_on: [ledger, {name: mail}]
        ---
        Start at [[invoices]].
        """,
    ".wiki/pages/invoices.md": "# Invoices\n",
    ".wiki/pages/index.md": "# Contents\n",
    ".wiki/pages/base.md": "# Tax base\n",
    ".memory/MEMORY.md": "# Memory\n\nhush-hush, see [rates](topics/rates.md)\n",
    ".memory/topics/rates.md": "# Rates\n\n[[invoices]]\n",
}


@pytest.mark.parametrize("root", [".", ".wiki", ".wiki/pages"])
def test_the_pages_are_the_notes_and_base_md_is_the_landing_page(repo, read, root):
    reading = read(repo.write(BASE).root, format="based", root=root)
    assert (set(reading.notes), reading.problems) == ({"invoices", "index", "base"}, [])
    index = reading.base.notebook.index
    assert (index.path, index.title) == ("base.md", "Billing")
    assert dict(index.details) == {
        "Name": "Billing",
        "Type": "service",
        "Tags": "money, <b>core</b>",
        "Depends on": "ledger, name: mail",
    }


def test_the_memory_is_read_when_asked_for(repo, read):
    reading = read(repo.write(BASE).root, format="based", memory=True)
    assert reading.links("memory/MEMORY") == ["memory/topics/rates"]
    assert reading.links("memory/topics/rates") == ["invoices"]


@pytest.mark.parametrize(
    ("content", "problems"),
    [
        (b"line\r\n" * 200, []),
        (b"line\n" * 201, [".memory/MEMORY.md:201: info[limit]"]),
        (b"x" * 24 * 1024, []),
        (b"x" * (24 * 1024 + 1), [".memory/MEMORY.md:1: info[limit]"]),
    ],
    ids=["200 lines", "201 lines", "24 KB", "more"],
)
def test_a_memory_longer_than_agents_load_is_info(repo, read, content, problems):
    assert read(repo.write(BASE | {".memory/MEMORY.md": content}).root, format="based").problems == problems


def test_a_site_shows_the_fields_and_none_of_the_memory(repo):
    repo.write(BASE).configure({"format": "based"}).build()
    assert "money, <b>core</b>" in text_of(repo.page("kb/").article)
    assert not [path for path in repo.site.rglob("*") if path.is_file() and b"hush-hush" in path.read_bytes()]
