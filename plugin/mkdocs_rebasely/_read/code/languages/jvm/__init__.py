"""Java and Kotlin."""

import re

from ...files.paths import in_folder
from ..customs import AUXILIARY_FOLDERS, TEST_FOLDERS
from ..language import Language, Layout, on_demand
from . import java_syntax, kotlin_syntax

MANIFESTS = ("pom.xml", "build.gradle", "build.gradle.kts")

# Below a source set, a folder is a package, whatever it is called.
_SOURCE_SET = re.compile(r"(.*?)(?:^|/)src/([^/]+)/(?:java\d*|kotlin)/")
_PACKAGE_ROOTS = ("src", "java", "kotlin", "com", "org", "net", "io")
_TEST_SET = re.compile(r"it|e2e|jcstress|(?:test|.*Test|.*-test)s?(?:[A-Z\d-].*)?")
_TEST_CLASS = re.compile(r"(?:Tests?|IT)\.\w+$")
_TEST_PROJECT = re.compile(r"(?:^|[/-])(?:tests?|testing|e2e)$")
_BUILD_FOLDERS = {
    "buildSrc",
    "build-logic",
    "spotless",
    "benchmarks",
    "example",
    "sample",
    *AUXILIARY_FOLDERS,
}


def _is_test(path: str) -> bool:
    if source_set := _SOURCE_SET.match(path):
        project, name = source_set.groups()
        is_named_so = _TEST_SET.fullmatch(name) or (
            not name.lower().endswith("main") and _TEST_CLASS.search(path)
        )
        return bool(is_named_so) or in_folder(f"{project}/", TEST_FOLDERS)
    return in_folder(path, TEST_FOLDERS, outside=_PACKAGE_ROOTS) or "/src/test/" in f"/{path}"


def _is_auxiliary(path: str) -> bool:
    """Whether a file is the build's own code, an example, a benchmark, or in a project that serves tests."""
    if source_set := _SOURCE_SET.match(path):
        project, name = source_set.groups()
        return (
            name == "jmh" or in_folder(f"{project}/", _BUILD_FOLDERS) or bool(_TEST_PROJECT.search(project))
        )
    return in_folder(path, _BUILD_FOLDERS, outside=_PACKAGE_ROOTS)


_RESOLVER = on_demand(f"{__name__}.resolver:JvmResolver")
_PACKAGE = r"^package [\w.]+;?$"

JAVA = Language(
    names={"java": "Java"},
    scan=on_demand(f"{__name__}.java:scan_java"),
    resolver=_RESOLVER,
    wiring=_PACKAGE,
    is_test=_is_test,
    is_auxiliary=_is_auxiliary,
    manifests=MANIFESTS,
    grammar=java_syntax.GRAMMAR,
    layout=Layout(
        lists={"array_initializer", "element_value_array_initializer", "enum_body"},
        groups={"parenthesized_expression"},
    ),
    has_lookup=True,
)
KOTLIN = Language(
    names={"kt": "Kotlin"},
    scan=on_demand(f"{__name__}.kotlin:scan_kotlin"),
    resolver=_RESOLVER,
    wiring=_PACKAGE,
    is_test=_is_test,
    is_auxiliary=_is_auxiliary,
    manifests=MANIFESTS,
    grammar=kotlin_syntax.GRAMMAR,
    layout=Layout(
        lists={
            *("class_parameters", "collection_literal", "enum_class_body", "function_value_parameters"),
            *("type_arguments", "type_parameters", "value_arguments"),
        },
        groups={"parenthesized_expression"},
        has_optional_semicolons=True,
        statement_starts={"+", "-", "[", "::"},
        directive="^@",  # Annotations that `parse_kotlin` has made a comment of.
    ),
    has_lookup=True,
)
