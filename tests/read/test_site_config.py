"""Reading mkdocs.yml without MkDocs."""

import pytest
from mkdocs.utils.yaml import yaml_load

from mkdocs_rebasely._model.findings import UsageError
from mkdocs_rebasely._read.site.config import read_site_config


def test_inheritance_and_variables_give_what_mkdocs_reads(repo, monkeypatch):
    monkeypatch.setenv("SET_FLAG", "false")
    monkeypatch.delenv("UNSET_FLAG", raising=False)
    repo.write(
        {
            "shared/top.yml": "a: {b: {c: 1, d: [1, 2]}, e: !ENV SET_FLAG}\nf: {g: 1}\n",
            "shared/middle.yml": "INHERIT: top.yml\na: {b: {d: [3]}}\nh: !ENV [UNSET_FLAG, SET_FLAG, 7]\n",
            "mkdocs.yml": "INHERIT: shared/middle.yml\nf: text\ni: !ENV [UNSET_FLAG, [x]]\nj: !ENV UNSET_FLAG\n",
        }
    )
    with (repo.root / "mkdocs.yml").open("rb") as file:
        assert read_site_config(repo.root / "mkdocs.yml").values == yaml_load(file)


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"a: 1\nb:\n\t- c\n", "line 3: .* Indent with spaces"), (b"a: 1\nb: caf\xe9\n", "line 2: .* as UTF-8")],
)
def test_an_unreadable_file_is_explained(repo, content, words):
    with pytest.raises(UsageError, match=f"mkdocs.yml can't be read at {words}"):
        read_site_config(repo.write({"mkdocs.yml": content}).root / "mkdocs.yml")
