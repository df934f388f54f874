"""A tuned Jinja renders what a plain one does."""

from collections import UserDict
from types import SimpleNamespace

import pytest
from jinja2 import DictLoader, Environment, StrictUndefined, Undefined, UndefinedError

from mkdocs_rebasely._write.html.tuning import tune

TEMPLATES = {
    "page": "{{ it.a }}|{% include 'part' %}",
    "part": "{{ it.b is defined }} {{ it.c.d }} {{ shared }}",
}
VALUES = [
    *({"a": 1, "b": None, "c": {"d": 2}}, {"a": 1, "c": {}}, UserDict(a=1, c=UserDict(d=2))),
    *(SimpleNamespace(a=None, c=SimpleNamespace(d=2)), SimpleNamespace(a=1, c="text"), [1], "a", None, dict),
]


@pytest.mark.parametrize("undefined", [Undefined, StrictUndefined])
def test_attributes_items_and_missing_names_come_out_alike(undefined):
    def outcome(env, value):
        env.globals["shared"] = 3
        try:
            return env.get_template("page").render(it=value)
        except UndefinedError as error:
            return str(error)

    plain, tuned = (Environment(loader=DictLoader(TEMPLATES), undefined=undefined) for _ in range(2))
    tune(tuned)
    assert outcome(tuned, VALUES[0]) == "1|True 2 3"
    assert [outcome(tuned, each) for each in VALUES] == [outcome(plain, each) for each in VALUES]
