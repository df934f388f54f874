"""Measures how the CPU time of `check` grows with ten times the source files of Java, Kotlin and C#."""

import json
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from generate import SITE
from labelled_cases import GIT
from running import PROGRAMS, Row, timed
from workbench import Workbench

MAX_GROWTH = 12
FILES_PER_PROJECT = 50
METHODS_PER_FILE = 10

# A file's head, and one of its methods. Each project has the same names, and uses those of the one before it.
_SOURCES = {
    "java": (
        "package shop.p{own};\nimport shop.p{used}.api.*;\npublic class Type{file} {{\n",
        "    public int run{n}(Api{n} api) {{ return new Type{n}().run{n}(api) + api.size(); }}\n",
    ),
    "kt": (
        "package shop.p{own}\nimport shop.p{used}.api.*\nclass Type{file} {{\n",
        "    fun run{n}(api: Api{n}): Int {{ return Type{n}().run{n}(api) + api.size() }}\n",
    ),
    "cs": (
        "using Shop.P{used}.Api;\nnamespace Shop.P{own};\npublic class Type{file} {{\n",
        "    public int Run{n}(Api{n} api) {{ return new Type{n}().Run{n}(api) + api.Size(); }}\n",
    ),
}
_API = {
    "java": "package shop.p{own}.api;\n",
    "kt": "package shop.p{own}.api\n",
    "cs": "namespace Shop.P{own}.Api;\n",
}


def sources(bench: Workbench) -> Iterator[Row]:
    """The smaller repository has as many source files as the benchmark has notes."""
    for suffix in _SOURCES:
        small, large = (_seconds(bench, suffix, bench.notes * factor) for factor in (1, 10))
        measure = f"CPU of `check`, {bench.notes * 10:,} .{suffix} files against {bench.notes:,}"
        result = f"{large / small:.1f} times ({large:.1f} s against {small:.1f} s)"
        yield Row(measure, result, f"{MAX_GROWTH} times", large / small <= MAX_GROWTH)


def _seconds(bench: Workbench, suffix: str, count: int) -> float:
    folder = Path(tempfile.mkdtemp(prefix="sources-", dir=bench.folder))
    projects = range(max(count // FILES_PER_PROJECT, 2))
    components = {
        f"p{own}": {"kind": "library", "owns": [f"p{own}/**"], "talks_to": [f"p{own - 1}"] if own else []}
        for own in projects
    }
    files = {"mkdocs.yml": SITE, ".rebasely/architecture/system.yaml": json.dumps({"components": components})}
    for own in projects:
        files |= _project(suffix, own, max(own - 1, 0))
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    timed([*GIT, "init"], folder)
    # The command fails, and so does the measure, if a connection is missed or false.
    return statistics.median(
        timed([PROGRAMS / "mkdocs-rebasely", "check"], folder).cpu for _ in range(bench.runs)
    )


def _project(suffix: str, own: int, used: int) -> dict[str, str]:
    head, method = _SOURCES[suffix]
    methods = "".join(method.format(n=n) for n in range(METHODS_PER_FILE))
    files = {
        f"p{own}/Type{file}.{suffix}": f"{head.format(own=own, used=used, file=file)}{methods}}}\n"
        for file in range(FILES_PER_PROJECT - METHODS_PER_FILE)
    }
    for n in range(METHODS_PER_FILE):
        files[f"p{own}/api/Api{n}.{suffix}"] = f"{_API[suffix].format(own=own)}public class Api{n} {{}}\n"
    if suffix == "cs":
        reference = f'<ProjectReference Include="../p{used}/P{used}.csproj" />'
        return files | {f"p{own}/P{own}.csproj": f"<Project><ItemGroup>{reference}</ItemGroup></Project>"}
    return files | {f"p{own}/build.gradle": f"dependencies {{ api project(':p{used}') }}\n"}
