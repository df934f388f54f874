"""markdown-it's rules for math, and for a vault's highlights and block names."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

# "From $5 to $10" and "$HOME/$USER" are no formulas.
_MATH = re.compile(
    r"\$\$(?P<display>(?:\\.|[^$\\`]){1,4000}?)\$\$|\$`(?P<quoted>[^`\n]{1,1000})`\$"
    r"|(?<![A-Za-z0-9$])\$(?![\s$])(?P<inline>(?:\\.|[^$\\`\n]){1,1000}?)(?<!\s)\$(?![A-Za-z0-9_{($])",
    re.DOTALL,
)
_MAX_FORMULA_LINES = 200
_HIGHLIGHT = re.compile(r"(?<!=)==(?![\s=])(?:[^=]|=(?!=)){1,2000}?(?<!\s)==(?!=)")
_BLOCK_NAME = re.compile(r"(?<![^\s\]])\^[A-Za-z0-9-]{1,100}$")


def math_rule(state: StateInline, silent: bool) -> bool:
    if not (found := _MATH.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content, token.markup = found[found.lastgroup or 0].strip(), found.lastgroup or ""
    state.pos = found.end()
    return True


def math_block_rule(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """The lines between `$$` and `$$`, as a fence whose language is `math`."""
    start = state.bMarks[first] + state.tShift[first]
    if not state.src.startswith("$$", start) or state.is_code_block(first):
        return False
    lines: list[str] = []
    for line in range(first, min(limit, first + _MAX_FORMULA_LINES)):
        text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
        if text and state.sCount[line] < state.blkIndent:
            return False
        tex, closing, rest = text[2 * (line == first) :].partition("$$")
        lines.append(tex)
        if closing:
            if not (rest or silent):
                state.line, token = line + 1, state.push("math_block", "", 0)
                token.content, token.map = "\n".join(lines).strip() + "\n", [first, line + 1]
            return not rest
    return False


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


def block_name_rule(state: StateInline, silent: bool) -> bool:
    if not (found := _BLOCK_NAME.match(state.src, state.pos)):
        return False
    if not silent:
        state.pending = state.pending.rstrip()
        state.push("anchor", "", 0).content = found[0]
    state.pos = found.end()
    return True
