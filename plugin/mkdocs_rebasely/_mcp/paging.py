"""Cuts a long answer into pages, since clients refuse large ones."""

import json
from collections.abc import Collection
from typing import Annotated
from zlib import crc32

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from .._write.records import Record

DEFAULT_LIMIT = 50
CHARACTERS_PER_ENTRY = 200

Limit = Annotated[int | None, Field(ge=1, description="The most entries of each list. Default: no limit.")]
Cursor = Annotated[str | None, Field(description="The `next_cursor` of the last page, to get the next.")]


def page_of(
    answer: Record,
    parts: Collection[str],
    only: Collection[str] | None,
    limit: int | None,
    cursor: str | None,
) -> Record:
    """The answer with just one page of each of its long `parts`, and without those that `only` leaves out."""
    answer = {key: value for key, value in answer.items() if not only or key in only or key not in parts}
    if not (limit or cursor):
        return answer
    # An offset into another answer would skip or repeat entries in silence.
    checksum = f"{crc32(json.dumps(answer).encode()):08x}"
    start, _, issued_for = (cursor or f"0-{checksum}").partition("-")
    if issued_for != checksum or not (start.isdecimal() and len(start) < 10):
        raise ToolError(
            "That cursor is for other arguments, or the files have changed. Start again without it."
        )
    end = int(start) + (limit or DEFAULT_LIMIT)
    page: Record = answer | {"totals": {}, "next_cursor": None}
    for key in (part for part in parts if part in answer):
        unit = CHARACTERS_PER_ENTRY if isinstance(answer[key], str) else 1
        page[key] = answer[key][int(start) * unit : end * unit]
        page["totals"][key] = len(answer[key])
        if len(answer[key]) > end * unit:
            page["next_cursor"] = f"{end}-{checksum}"
    return page
