"""Reads the files in .rebasely-reviews/, each of which records that a note was checked against its code."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from ...._model.findings import Finding
from ...._model.history import Fingerprint, Review, SeenFile
from ...._model.notes import Note
from ...._repo.problems import Problems, UnreadableError
from ...._repo.text import MIB, YAML_SUFFIXES, files_ending, read_text
from ...._repo.tree import Tree
from ...formats.note_files import read_date
from ...yaml.fields import Fields
from ...yaml.nodes import parse_yaml

FOLDER = ".rebasely-reviews"
VERSION = 2
MAX_BYTES = 16 * MIB

_SEEN_FILE = re.compile(r"([0-9a-f]{12}) ([0-9a-f]{12})(?: ([0-9a-f]{12}) ([0-9a-f]{12}) ([0-9a-f]{12}))?")


def review_folder(note_id: str) -> str:
    return f"{FOLDER}/{note_id}"


def read_reviews(tree: Tree, notes: Sequence[Note]) -> tuple[dict[str, tuple[Review, ...]], list[Finding]]:
    """The sound reviews by their note's path, the latest last, and a finding for each other one."""
    by_folder: dict[str, list[Review]] = defaultdict(list)
    findings: list[Finding] = []
    for path in files_ending(tree.files, FOLDER, YAML_SUFFIXES):
        folder = posixpath.dirname(path)
        try:
            by_folder[unicodedata.normalize("NFC", folder)].append(_read_review(tree, path))
        except UnreadableError as error:
            message = f"the review does not count: {error.message}"
            hint = "Delete the file, and record the review again with `mkdocs-rebasely review ID --ok`."
            findings.append(
                Finding("unreadable", path, error.line, folder.removeprefix(f"{FOLDER}/"), message, hint)
            )
    if not by_folder:
        return {}, findings
    found = ((note, by_folder.get(review_folder(note.id))) for note in notes)
    by_note = {
        note.path: tuple(sorted(reviews, key=lambda review: review.day)) for note, reviews in found if reviews
    }
    return by_note, findings


def _read_review(tree: Tree, path: str) -> Review:
    problems = Problems(path, "")
    fields = Fields(parse_yaml(read_text(tree, path, MAX_BYTES), problems), problems, "a review")
    if (version := fields.text("version")) not in ("1", "2"):
        message = "its `version` is not 1 or 2, so it is damaged or from a newer mkdocs-rebasely"
        raise UnreadableError(fields.line_of("version"), message, "")
    reviewer, day = fields.text("reviewer"), read_date(fields, "date")
    if problems.findings:
        raise UnreadableError(problems.findings[0].line, problems.findings[0].message, "")
    if not reviewer or not day:
        raise UnreadableError(1, "it needs a `reviewer` and a `date`", "")
    if version == "1":
        return Review(path, reviewer, day)
    if not (nonce := fields.text("nonce")) or "files" not in fields.values:
        raise UnreadableError(1, "it needs a `nonce` and `files`", "")
    files = tuple(_seen_file(line, fields.line_of("files")) for line in fields.text("files").splitlines())
    return Review(path, reviewer, day, fields.text("commit"), nonce, files)


def _seen_file(line: str, number: int) -> SeenFile:
    if not (match := _SEEN_FILE.fullmatch(line.strip())):
        raise UnreadableError(number, "its `files` are damaged", "")
    key, blob, *hashes = match.groups()
    fingerprint = Fingerprint(*(int(digits, 16) for digits in hashes)) if hashes[0] else None
    return SeenFile(int(key, 16), int(blob, 16), fingerprint)


def seen_file_line(file: SeenFile) -> str:
    """A file as a line of a review's `files`."""
    line = f"{file.key:012x} {file.blob:012x}"
    if hashes := file.fingerprint:
        line += f" {hashes.pairs:012x} {hashes.text:012x} {hashes.syntax:012x}"
    return line
