"""Reads the files in .rebasely-reviews/, each of which records that a note was checked against its code."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from ..._model.findings import Finding
from ..._model.history import Review
from ..._model.notes import Note
from ..._repo.problems import Problems, UnreadableError
from ..._repo.text import KIB, YAML_SUFFIXES, files_ending, read_text
from ..._repo.tree import Tree
from ..formats.note_files import read_date
from ..yaml.fields import Fields
from ..yaml.nodes import parse_yaml

FOLDER = ".rebasely-reviews"
VERSION = "1"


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
    found = ((note, by_folder.get(review_folder(note.id))) for note in (notes if by_folder else ()))
    return {note.path: tuple(sorted(each, key=lambda one: one.day)) for note, each in found if each}, findings


def _read_review(tree: Tree, path: str) -> Review:
    problems = Problems(path, "")
    fields = Fields(parse_yaml(read_text(tree, path, 64 * KIB), problems), problems, "a review")
    if fields.text("version") != VERSION:
        message = f"its `version` is not {VERSION}, so it is damaged or from a newer mkdocs-rebasely"
        raise UnreadableError(fields.line_of("version"), message, "")
    reviewer, day = fields.text("reviewer"), read_date(fields, "date")
    if problems.findings:
        raise UnreadableError(problems.findings[0].line, problems.findings[0].message, "")
    if not reviewer or not day:
        raise UnreadableError(1, "it needs a `reviewer` and a `date`", "")
    return Review(path, reviewer, day)
