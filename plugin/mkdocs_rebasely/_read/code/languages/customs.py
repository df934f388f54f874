"""The usual names of tests and auxiliary code. They decide for data, and for code that we don't parse."""

import re

from ..files.paths import in_folder

TEST_FOLDERS = {"test", "tests", "e2e", "e2e-tests", "testdata"}
JAVASCRIPT_TEST_FOLDERS = {"cypress", *(f"__{name}__" for name in ("test", "tests", "mocks", "fixtures"))}
AUXILIARY_FOLDERS = {"examples", "samples", "scripts", "fixtures", "vendor", "third_party", "third-party"}

# Below these, a folder is a package of the product, whatever it is called.
_SOURCE_FOLDERS = ("src", "lib", "com", "org", "Sources")
_TEST_NAME = re.compile(
    r"\.(?:test|e2e)\.\w+$|_test\.(?:c|cc|cpp|cxx|clj|dart|exs|rb)$|_unittest\.(?:cc|cpp)$|_spec\.(?:cr|lua|rb)$"
    r"|(?:^|/)(?:spec/.*\.rb|Tests/.*\.(?:php|swift)|__snapshots__/.*\.snap)$"
)


def is_customary_test(path: str) -> bool:
    return (
        in_folder(path, TEST_FOLDERS, outside=("main",))
        or in_folder(path, JAVASCRIPT_TEST_FOLDERS)
        or bool(_TEST_NAME.search(path))
    )


def is_customary_auxiliary(path: str) -> bool:
    names = (*AUXILIARY_FOLDERS, "example", "sample", "public", "static", "dist", "migrations")
    return in_folder(path, names, outside=_SOURCE_FOLDERS)
