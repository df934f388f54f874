"""markdown-it's rules for what only a vault has: highlights, block names, inline footnotes and task marks."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

_HIGHLIGHT = re.compile(r"(?<!=)==(?![\s=])(?:[^=]|=(?!=)){1,2000}?(?<!\s)==(?!=)")
_BLOCK_NAME = re.compile(r"(?<![^\s\]])\^[A-Za-z0-9-]{1,100}$")
# `^[[name]]` is a link after a caret.
_FOOTNOTE_START = re.compile(r"\^\[(?!\[[^\[\]]{1,800}\]\](?!\])|\s*\])(?=[^\]]{0,4000}+\])")
# A digit in brackets is far more often a citation, whose number must not be lost.
_TASK_MARK = re.compile(r"\[([^\s\d\[\]\\])\][ \t]+")


def highlight_rule(state: StateInline, silent: bool) -> bool:
    """`==text==`, as the two tags of a `mark` element."""
    ends: set[int] = vars(state).setdefault("highlight_ends", set())
    found = None if state.pos in ends else _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if silent or not (found or state.pos in ends):
        return False
    ends |= {found.end() - 2} if found else set()
    state.push("tag", "mark", 0).content = "<mark>" if found else "</mark>"
    state.pos += 2
    return True


def caret_rule(state: StateInline, silent: bool) -> bool:
    """`^name` at the end of a block, or `^[a footnote]`."""
    if state.src[state.pos] != "^":
        return False
    if not (found := _BLOCK_NAME.match(state.src, state.pos)):
        return not silent and _inline_footnote(state)
    if not silent:
        state.pending = state.pending.rstrip()
        state.push("anchor", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _inline_footnote(state: StateInline) -> bool:
    start, limit = state.pos, state.posMax
    if (
        state.linkLevel
        or "is_in_footnote" in vars(state)
        or not _FOOTNOTE_START.match(state.src, start, limit)
    ):
        return False
    end = state.md.helpers.parseLinkLabel(state, start + 1)
    # These signs make the brackets a link's, or those of a regular expression.
    if end < 0 or state.src.startswith(("(", "+", "{"), end + 1):
        return False
    state.push("inline_footnote_open", "", 1).meta = {"start": start, "end": end + 1}
    state.pos, state.posMax, vars(state)["is_in_footnote"] = start + 2, end, True
    state.md.inline.tokenize(state)
    del vars(state)["is_in_footnote"]
    state.push("inline_footnote_close", "", -1)
    state.pos, state.posMax = max(end + 1, state.pos), limit
    return True


def task_marks_rule(state: StateCore) -> None:
    """Any sign between a task's brackets ticks it, as in `- [?] asked`."""
    for index, item in enumerate(state.tokens):
        if item.type != "list_item_open" or "checked" in item.meta:
            continue
        if state.tokens[index + 1].type == "paragraph_open":
            inline = state.tokens[index + 2]
            found = _TASK_MARK.match(inline.content)
            if found and found[1].upper() not in state.env.get("references", ()):
                item.meta |= {"checked": True, "mark": found[1]}
                inline.content = inline.content[found.end() :]
