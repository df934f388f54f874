"""Finds the comments that the parser leaves in a text, and blots them out."""

import re
from collections.abc import Iterable, Iterator

from ..._model.body import Body
from ..._model.format import Syntax
from ..._model.nodes import CodeBlock, leaves
from .comment_marks import Comment, Range, marked_comments
from .positions import Positions

FILLER = "\ufdd1"
"""Stands in for a comment within a line, so that the rest keeps its columns. No text holds it."""

_HTML_OPENING = re.compile(r"(?<!\\)<!--")
_MARK_OPENS_LINE = re.compile(r"\n[ \t>]*(?:%%|<!--)")
_TAG = re.compile(r"<[a-zA-Z?/]")
_WHOLE_LINE = re.compile(rf"^([ \t>]*)({FILLER}[ \t{FILLER}]*)$", re.MULTILINE)


def may_have_comments(text: str, syntax: Syntax) -> bool:
    return not syntax.is_site_page and ("<!--" in text or (_has_marks(syntax) and "%%" in text))


def find_comments(body: Body, syntax: Syntax) -> list[Comment]:
    """The `%% comments %%` of a vault or, once there are none, the HTML comments that the parser missed."""
    source, positions = body.source, Positions(body.source, body.first_line)
    blocks = [positions.offsets(leaf.span) for leaf in leaves(body.blocks) if isinstance(leaf, CodeBlock)]
    hidden = (positions.offsets(span) for span in body.hidden)
    spans = (positions.offsets(code.span) for code in body.code_spans if code.span.line)
    # Two lone backticks make no code of a comment on a line between them.
    skipped = [span for span in spans if not _MARK_OPENS_LINE.search(source, *span)]
    skipped += (piece for piece in hidden if source.startswith("<!--", piece[0]))
    # People indent prose too, so only a fence is sure to be code. In a vault, nothing else counts as that.
    skipped += (block for block in blocks if source.startswith(("```", "~~~"), block[0]))
    indented = [block for block in blocks if not source.startswith(("```", "~~~", "$$"), block[0])]
    samples = [] if syntax.is_vault else indented
    if _has_marks(syntax) and (marked := list(marked_comments(source, sorted(skipped + samples)))):
        return marked
    return list(_html_comments(source, skipped + [block for block in samples if _TAG.search(source, *block)]))


def _has_marks(syntax: Syntax) -> bool:
    return syntax.is_vault or syntax.has_vault_comments


def without_comments(text: str, syntax: Syntax) -> tuple[str, bool]:
    """A value of the frontmatter less its comments, and whether one of them was in doubt."""
    marked = list(marked_comments(text)) if _has_marks(syntax) else []
    comments = [*marked, *_html_comments(text, ())]
    return blotted(text, comments).replace(FILLER, ""), any(comment.is_doubtful for comment in comments)


def blotted(text: str, comments: Iterable[Comment]) -> str:
    """The text with filler in place of each comment, and all else where it was."""
    covered = _covered(text, (comment[:2] for comment in comments))
    filled = (FILLER if is_in and char != "\n" else char for char, is_in in zip(text, covered, strict=True))
    return _WHOLE_LINE.sub(lambda line: line[1] + " " * len(line[2]), "".join(filled))


def merged(comments: Iterable[Comment]) -> list[Comment]:
    """The comments in order, with those that overlap joined."""
    joined: list[Comment] = []
    for comment in sorted(comments):
        if joined and comment.start < joined[-1].end:
            start, end, is_doubtful = joined[-1]
            joined[-1] = Comment(start, max(end, comment.end), is_doubtful or comment.is_doubtful)
        else:
            joined.append(comment)
    return joined


def _html_comments(text: str, code: Iterable[Range]) -> Iterator[Comment]:
    """Those in a formula, those that span blocks, and one that opens a line and never ends.

    Within a line, a `<!--` that never ends is text: its author sees it in every preview.
    """
    is_code, last_closing, end = _covered(text, code), text.rfind("-->"), 0
    for opening in _HTML_OPENING.finditer(text):
        start = opening.start()
        if start < end or is_code[start]:
            continue
        if start + 2 <= last_closing:
            end = text.index("-->", start + 2) + 3
            yield Comment(start, end, is_doubtful="\n\n" in text[start:end])
        elif not text[max(start - 100, 0) : start].rpartition("\n")[2].strip(" \t>"):
            end = len(text)
            yield Comment(start, end, is_doubtful=True)


def _covered(text: str, pieces: Iterable[Range]) -> bytearray:
    """For each character of the text, whether it is in one of the pieces."""
    covered = bytearray(len(text))
    for start, end in pieces:
        covered[start:end] = b"\1" * len(covered[start:end])
    return covered
