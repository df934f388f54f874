"""What a command asks about, so that the slow work for the rest is left out."""

from enum import Flag, auto


class Scope(Flag):
    """A base's own files are always read. Each member adds its checks, and reads what those need."""

    NOTHING = 0
    NOTES = auto()  # Reads the history.
    MAP = auto()  # Reads the code.
    WORKFLOWS = auto()
    CHANGES = auto()  # Reads the revision that `compare_to` names.
    DIFFS = auto()  # Keeps the diff of each note's code, for a review.
    PLACES = auto()  # Finds every place that shows a connection, which pages list and checks don't need.
    CHECKS = NOTES | MAP | WORKFLOWS | CHANGES
    ALL = CHECKS | PLACES
