"""Which JavaScript and TypeScript files are tests, and which are auxiliary code."""

import re

from ...files.paths import in_folder
from ..customs import AUXILIARY_FOLDERS, JAVASCRIPT_TEST_FOLDERS, TEST_FOLDERS

_TEST_FOLDERS = TEST_FOLDERS | JAVASCRIPT_TEST_FOLDERS
_TEST_NAME = re.compile(
    r"(?:(?:^|/)(?:tests?|vitest\.setup|jest\.setup|setupTests|spec/.*[Ss]pec)"
    r"|_test|\.(?:test|spec|e2e-spec|test-d|stories|bench|cy|e2e))\.\w+$"
)
_AUXILIARY_FOLDERS = AUXILIARY_FOLDERS | {"example", "sample", "benches", "public", "static", "dist"}
_AUXILIARY_NAME = re.compile(
    r"\.(?:config|min|workspace)\.[^/]*$|(?:^|/)(?:migrations/|(?:gulp|Grunt)file\.\w+$)"
)


def is_test(path: str) -> bool:
    is_fixture = in_folder(path, ("fixtures",), outside=("src",))
    return is_fixture or in_folder(path, _TEST_FOLDERS) or bool(_TEST_NAME.search(path))


def is_auxiliary(path: str) -> bool:
    return in_folder(path, _AUXILIARY_FOLDERS, outside=("src",)) or bool(_AUXILIARY_NAME.search(path))
