"""Tells by their paths the pages that need not be true of the repository as it is today."""

import posixpath
import re

_FLAGS = re.IGNORECASE | re.VERBOSE
_VERSION = r"(?:v|version[-_]?)?\d+(?:\.(?:\d+|x))+"
_RECORD_FOLDER = re.compile(
    rf"""\.?change(?:logs?|sets?|s)(?:\.d)? | news(?:fragments)? | release[-_\ ]?notes | releases
    | whats[-_]?new
    | blog | _?posts | wip | (?:.*[-_])?(?:plans|decisions|decision[-_]records) | adrs? | rfcs? | proposals
    | post[-_]?mortems | meetings | meeting[-_]notes | _?archive[ds]? | deprecated | versioned[-_]docs
    | migration | migrat(?:e|ing|ion)[-_]guides? | upgrading | upgrade[-_]guides?
    | {_VERSION} | (?:19|20)\d\d(?:-\d\d.*)?""",
    _FLAGS,
)
_RECORD_NAME = re.compile(
    rf"""(?:.*[-_.\ ])?(?:change[-_\ ]?logs?|release[-_\ ]?notes?)(?:[-_.\ ].*)?
    | (?:changes|history|news|releases)(?:[-_.][\dv].*)? | whats[-_]?new.* | breaking[-_]changes
    | (?:migrat(?:e|ing|ion)|upgrad(?:e|ing))(?:[-_.\ ].*)? | .*[-_](?:migration|upgrade)(?:[-_]guide)?
    | (?:.*[-_])?plan | (?:adr|rfc)[-_\d].*
    | (?:.*[-_\ ])?(?:{_VERSION}|(?:19|20)\d\d-?[01]\d-?[0-3]\d(?:\D.*)?)""",
    _FLAGS,
)
_FOREIGN_FOLDER = re.compile(
    r"_*(?:fixtures?|snapshots?)_* | test[-_]?data | _?vendor(?:ed)? | node_modules | third[-_]?party", _FLAGS
)
_SAMPLE_FOLDER = re.compile(r"_*(?:examples?|samples?|templates?|demos?|playgrounds?|tests?|e2e)_*", _FLAGS)
_GENERATED = re.compile(
    r"""\bdo\ not\ (?:edit|modify)\ (?:this\ (?:file|page)|by\ hand|manually|directly) | (?-i:DO\ NOT\ EDIT)
    | @generated | \b(?:file|page)\ (?:is|was|has\ been)\ (?:auto-?|automatically\ )?generated""",
    _FLAGS,
)


def is_record(path: str, text: str = "") -> bool:
    """Whether a page is true of its own day, is another project's or a test's, or is written by a program."""
    name = posixpath.splitext(posixpath.basename(path))[0]
    is_generated = _GENERATED.search(text, 0, 500)
    return bool(
        is_generated or _RECORD_NAME.fullmatch(name) or _is_in(path, _RECORD_FOLDER) or is_foreign(path)
    )


def is_foreign(path: str) -> bool:
    """Whether a file is a copy of another project's, or the data of a test."""
    return _is_in(path, _FOREIGN_FOLDER)


def is_sample(path: str) -> bool:
    """Whether a file is likely to be named as a user would name their own."""
    return _is_in(path, _SAMPLE_FOLDER) or is_foreign(path)


def _is_in(path: str, folder: re.Pattern[str]) -> bool:
    return any(map(folder.fullmatch, path.split("/")[:-1]))
