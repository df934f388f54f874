"""The JSON Schemas agree with the readers."""

import json

import pytest
import yaml
from jsonschema import Draft7Validator

from helpers import PROJECT, Repo
from mkdocs_rebasely._model.architecture import KINDS
from mkdocs_rebasely._read.formats.rebasely.architecture import MAX_COMPONENTS
from mkdocs_rebasely._read.formats.rebasely.flows import (
    MAX_ACTORS,
    MAX_FLOWS,
    MAX_LABEL,
    MAX_STEPS,
    MAX_TITLE,
)
from mkdocs_rebasely._write.schemas import schema_files

SCHEMAS = {file.name.partition(".")[0]: json.loads(file.read_text()) for file in schema_files("").values()}
PATHS = {"system": "system.yaml", "view": "views/a.yaml", "flow": "flows/a.yaml"}
STEP = {"from": "a", "to": "b", "label": "asks"}


def errors(name, value):
    return [each.message for each in Draft7Validator(SCHEMAS[name]).iter_errors(value)]


def system(**fields):
    return "system", {"components": {"a": {"kind": "external"} | fields, "b": {"kind": "external"}}}


def components(number):
    return "system", {"components": {f"c{each}": {"kind": "kv"} for each in range(number)}}


def flow(**fields):
    return "flow", {"title": "T", "steps": [STEP]} | fields


def actors(number):
    return flow(actors=[f"p{each}" for each in range(number)])


ACCEPTED = [
    *(system(kind=kind) for kind in KINDS),
    system(description="D", owns=["src/**"], talks_to=[{"to": "b", "via": "anything"}]),
    system(owns="src/**", talks_to="b"),
    system(talks_to=["b"]),
    system(talks_to={"to": "b"}),
    components(0),
    components(MAX_COMPONENTS),
    ("view", {"description": "D", "components": ["a", "b"]}),
    ("view", {"components": "a"}),
    flow(title="t" * MAX_TITLE, description="D", actors="p"),
    flow(steps=[STEP | {"label": "é" * MAX_LABEL}] * MAX_STEPS),
    actors(MAX_ACTORS),
]
REFUSED = [
    ("system", {"component": {}}),
    ("system", {"components": ["a"]}),
    ("system", {"components": {"a": {}}}),
    ("system", {"components": {" ": {"kind": "kv"}}}),
    system(kind="service"),
    system(colour="red"),
    system(binding=["A"]),
    system(owns=[["src"]]),
    system(talks_to=[{"via": "rpc"}]),
    system(talks_to=[{"to": "b", "how": "rpc"}]),
    components(MAX_COMPONENTS + 1),
    ("view", {"description": "D"}),
    ("view", {"components": ["a"], "title": "T"}),
    ("flow", {"steps": [STEP]}),
    ("flow", {"title": "T"}),
    flow(title=" "),
    flow(title="t" * (MAX_TITLE + 1)),
    flow(steps=[]),
    flow(steps=[STEP] * (MAX_STEPS + 1)),
    flow(steps=[STEP | {"label": "l" * (MAX_LABEL + 1)}]),
    flow(steps=[STEP | {"note": "N"}]),
    *(flow(steps=[{k: v for k, v in STEP.items() if k != key}]) for key in STEP),
    actors(MAX_ACTORS + 1),
]


@pytest.mark.parametrize(
    ("name", "value", "is_valid"), [(*each, True) for each in ACCEPTED] + [(*each, False) for each in REFUSED]
)
def test_a_schema_and_its_reader_agree(tmp_path, name, value, is_valid):
    values = dict([system(), (name, value)])
    files = {f".rebasely/architecture/{PATHS[key]}": yaml.safe_dump(each) for key, each in values.items()}
    repo = Repo(tmp_path, git=False).write(files)
    objections = repo.knowledge().bases[0].architecture.findings
    assert (not errors(name, value), not objections) == (is_valid, is_valid)


@pytest.mark.parametrize(
    ("name", "pattern"), [("system", "system.yaml"), ("view", "views/*.yaml"), ("flow", "flows/*.yaml")]
)
def test_each_is_draft_7_and_accepts_the_sample(name, pattern):
    Draft7Validator.check_schema(SCHEMAS[name])
    assert SCHEMAS[name]["$schema"] == Draft7Validator.META_SCHEMA["$id"]
    files = list((PROJECT / "sample_repo/.rebasely/architecture").glob(pattern))
    assert files
    assert [error for file in files for error in errors(name, yaml.safe_load(file.read_text("utf-8")))] == []


def test_what_only_an_editor_shows_is_current():
    kind = SCHEMAS["system"]["definitions"]["component"]["properties"]["kind"]
    assert kind["enum"] == list(KINDS)
    assert len(kind["enumDescriptions"]) == len(KINDS)
    assert f"{MAX_FLOWS} flows" in SCHEMAS["flow"]["description"]


@pytest.mark.parametrize(("folder", "start"), [("", "schemas"), ("handbook", "handbook/schemas")])
def test_destinations(folder, start):
    assert list(schema_files(folder)) == [f"{start}/{name}.schema.json" for name in sorted(PATHS)]
