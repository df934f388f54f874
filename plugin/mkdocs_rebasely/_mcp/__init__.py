"""The MCP server. Only this package needs the `mcp` extra."""

from collections.abc import Callable
from importlib.metadata import version
from inspect import getdoc

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

from .._model.knowledge import Knowledge
from .._model.scope import Scope
from .._project import Project
from .tools import Tools

_INSTRUCTIONS = (
    "This repository's notes, decisions and architecture. Before you change a file, call kb.context with its "
    "path and read the notes that it names. Follow the decisions in force. A stale note may no longer match "
    "the code. When you change behaviour, update the notes and system.yaml in the same change."
)
_READ_ONLY = ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


def make_server(
    project: Project, load: Callable[[Scope], Knowledge], *, underscores: bool
) -> MCPServer[None]:
    def with_tool_names(text: str) -> str:
        return text.replace("kb.", "kb_").replace("arch.get", "arch_get") if underscores else text

    server: MCPServer[None] = MCPServer(
        "rebasely",
        instructions=with_tool_names(_INSTRUCTIONS),
        version=version("mkdocs-rebasely"),
        log_level="WARNING",
    )
    tools = Tools(project, load)
    for name, title, function in (
        ("kb.list", "List the notes", tools.list_notes),
        ("kb.read", "Read a note", tools.read_note),
        ("kb.search", "Search the notes", tools.search_notes),
        ("kb.context", "What to read before changing a file", tools.context),
        ("arch.get", "Get the architecture", tools.architecture),
    ):
        description = with_tool_names(" ".join((getdoc(function) or "").split()))
        server.add_tool(function, with_tool_names(name), title, description, _READ_ONLY)
    return server
