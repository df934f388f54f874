"""`mcp`."""

from .._model.findings import UsageError
from .settings import Settings


def run_mcp(settings: Settings, *, underscores: bool) -> None:
    try:
        from .._mcp import make_server
    except ImportError as error:
        raise UsageError(
            f"The server needs version 2 of the MCP SDK ({error}). "
            'Install it with: pip install "mkdocs-rebasely[mcp]"'
        ) from error
    make_server(settings.project, settings.load, underscores=underscores).run()
