"""The stylesheet, the script and the browser libraries that a site needs."""

import json
import re
from pathlib import Path

from .search import files, index, phrases, query, spelling, terms
from .search.theme import SUPERSEDED_SUFFIX

_PACKAGE = Path(__file__).resolve().parent.parent
_SHIPPED = _PACKAGE / "theme_overrides"

THEME = _SHIPPED if _SHIPPED.is_dir() else _PACKAGE.parent.parent / "theme_overrides"
_FOLDER = "assets/rebasely"
STYLESHEET = f"{_FOLDER}/rebasely.css"
SCRIPT = f"{_FOLDER}/rebasely.js"
_UNNEEDED = re.compile(r"^ *(?://[^\n]*|/\*.*?\*/)|^ +", re.MULTILINE | re.DOTALL)
_SEARCH = {
    "folder": files.FOLDER,
    "documentsInAFile": files.DOCUMENTS_IN_A_FILE,
    "maxQueryLength": terms.MAX_QUERY_LENGTH,
    "unspaced": terms.UNSPACED,
    "vowelSigns": terms.VOWEL_SIGNS,
    "accents": terms.ACCENTS,
    "plainLetters": terms.PLAIN_LETTERS,
    "signedName": terms.SIGNED_NAME,
    "maxJoined": terms.MAX_JOINED,
    "joinedMark": terms.JOINED_MARK,
    "signedMark": terms.SIGNED_MARK,
    "maxTerms": query.MAX_TERMS,
    "wordsOfAPhrase": query.WORDS_OF_A_PHRASE,
    "englishEndings": query.ENGLISH_ENDINGS.split(),
    "cyrillicEndings": query.CYRILLIC_ENDINGS.split(),
    "filler": query.FILLER.split(),
    "prefixShare": query.PREFIX_SHARE,
    "quoted": query.QUOTED,
    "minTypoLength": spelling.MIN_TYPO_LENGTH,
    "maxCorrections": spelling.MAX_CORRECTIONS,
    "spellingMark": spelling.SPELLING_MARK,
    "typoShare": index.TYPO_SHARE,
    "lateTypoShare": index.LATE_TYPO_SHARE,
    "pairBits": phrases.PAIR_BITS,
    "placeBits": phrases.PLACE_BITS,
}


def site_assets() -> dict[str, bytes | Path]:
    """Each file by its destination in the site."""
    vendored = sorted((THEME / _FOLDER / "vendor").glob("*"))
    return {
        STYLESHEET: _joined("styles", first="base.css").encode(),
        SCRIPT: _script().encode(),
        **{path.relative_to(THEME).as_posix(): path for path in vendored},
    }


def missing_libraries() -> list[str]:
    """The libraries that the install could not fetch, which pages load from a CDN instead."""
    return [name for name in _pins() if not (THEME / _vendored(name)).is_file()]


def library_address(name: str) -> str:
    """Where pages load a library: from the top of the site, or from a CDN if it is missing."""
    if name not in missing_libraries():
        return _vendored(name)
    return "https://cdn.jsdelivr.net/npm/{package}@{version}/{file}".format_map(_pins()[name])


def _vendored(name: str) -> str:
    """The path of our copy of a library, in the theme and in the site."""
    return f"{_FOLDER}/vendor/{name}{Path(_pins()[name]['file']).suffix}"


def _pins() -> dict[str, dict[str, str]]:
    """The entries of libraries.json that sites use, by name."""
    pins = json.loads((THEME / "libraries.json").read_text("utf-8-sig"))
    return {name: pin for name, pin in pins.items() if not pin.get("tests_only")}


def _script() -> str:
    """All scripts as one classic script, since a page opened from disk can load no modules."""
    missing = missing_libraries()
    # A browser can't check the integrity of a file on disk, and would refuse it.
    libraries = {
        name: {"address": library_address(name), "integrity": pin["integrity"] if name in missing else ""}
        for name, pin in _pins().items()
    }
    constants = {"LIBRARIES": libraries, "SUPERSEDED_SUFFIX": SUPERSEDED_SUFFIX, "SEARCH": _SEARCH}
    declared = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return f'(() => {{\n"use strict";\n{declared}{_joined("scripts", first="core.js")}}})();\n'


def _joined(folder: str, *, first: str) -> str:
    """The files of a folder as one text: `first`, then the others by name."""
    paths = (THEME / _FOLDER / folder).glob(f"*{Path(first).suffix}")
    ordered = sorted(paths, key=lambda path: (path.name != first, path.name))
    return "\n".join(compacted(path.read_text("utf-8")) for path in ordered)


def compacted(source: str) -> str:
    """A script or stylesheet without its indentation and its lines of comments. Lines keep their numbers."""
    return _UNNEEDED.sub(lambda found: "\n" * found[0].count("\n"), source)
