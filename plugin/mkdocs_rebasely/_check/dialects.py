"""What each format calls things, so that a hint never names a key that its reader doesn't have."""

from dataclasses import dataclass, replace

from .._model.base import Base


@dataclass(frozen=True, slots=True)
class Dialect:
    reviewed: str = "reviewed"
    described: str = "the code that it describes"
    name_successor: str = "Add `superseded-by: <id>`."
    correct_successor: str = "Give the whole id of the decision that replaces it."
    match_status: str = "Write `status: superseded`, or remove `superseded-by`."
    end_loop: str = "Remove `superseded-by` from the decision that is in force."
    add_link: str = "Add `[[{id}]]` where a reader would want it."
    correct_link: str = "Write the note, correct the id, or put the brackets in backticks."


_LINKED = Dialect(correct_link="Write the note, correct the name, or put the brackets in backticks.")
_DIALECTS = {
    "rebasely": Dialect(),
    "mage": replace(
        _LINKED,
        reviewed="last_reviewed",
        described="its `sources`",
        name_successor="Under `## Relations`, add `- superseded_by [title](file.md)`.",
        correct_successor="Correct the link after `superseded_by`.",
        match_status="Write `status: superseded`; or, if only a part is replaced, use a verb like `amends`.",
        end_loop="Under `## Relations`, remove the `superseded_by` or `supersedes` that is wrong.",
        add_link="Link to it from the `## Relations` of a related note.",
    ),
    "adr": replace(
        _LINKED,
        name_successor='Make its status "Superseded by" and a link to the later record.',
        correct_successor='After "Superseded by", link to the later record\'s file.',
        match_status='Make its status "Superseded by" that record; or, for a part of it, say "Amends".',
        end_loop='Remove the "Superseded by" or "Supersedes" that is wrong.',
    ),
}


def dialect_of(base: Base | None) -> Dialect:
    return _DIALECTS.get(base.format if base else "rebasely", _LINKED)
