"""Finds the other services that the definition of a service names."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ....._model.services import ServiceUse
from .definitions import Definition, Value

_URL = re.compile(r"(?<![a-z\d+])([a-z][a-z\d+]*)://(?:[^/\s]*@)?([\w.-]+)", re.IGNORECASE)
_HOST_AND_PORT = re.compile(
    r"(?:^|[,\s])([\w.-]+):\d+(?=$|[,\s/])|\b(?:Host|Server)=([\w.-]+)", re.IGNORECASE
)
_HOLDS_A_HOST = re.compile(r"(?:host(?:name)?|server|addr(?:ess)?)$", re.IGNORECASE)
# These give a service's address to browsers, or say who may call.
_NO_CALL = re.compile(r"origin|cors|allowed|public|redirect|callback|no_proxy", re.IGNORECASE)
_VIA = {
    "sql": "postgres|mysql|maria|mssql|sqlserver",
    "https": "https",
    "http": "http",
    "websocket": "ws",
    "grpc": "grpc",
    "redis": "redis|valkey",
    "amqp": "amqp",
    "mqtt": "mqtt",
    "nats": "nats",
    "smtp": "smtp",
}


def find_uses(definition: Definition, hosts: Mapping[str, str]) -> dict[str, ServiceUse]:
    """Each service that it depends on or has the address of. `hosts` has the service of each host name."""
    uses: dict[str, ServiceUse] = {}
    for name, value in _dependencies(definition):
        uses.setdefault(name, ServiceUse(value.source.path, value.line, f"depends on the service {name}"))
    for variable, value in definition.entries("environment").items():
        # Only the variable's name is kept, since its value may hold a password.
        for host, via in _addresses(variable, value.text or value.source.variables.get(variable, "")):
            if name := hosts.get(host, ""):
                description = f"has the address of the service {name} in {variable}"
                use = uses.get(name) or ServiceUse(value.source.path, value.line, description)
                uses[name] = replace(use, via=via) if use.via in ("depends_on", "tcp") else use
    return uses


def _dependencies(definition: Definition) -> Iterator[tuple[str, Value]]:
    for attribute in ("depends_on", "links", "volumes_from"):
        for text, value in definition.entries(attribute).items():
            yield text.partition(":")[0], value
    for attribute in ("network_mode", "ipc", "pid"):
        if (text := definition.text(attribute)).startswith("service:"):
            yield text.removeprefix("service:"), definition.values[attribute,]


def _addresses(variable: str, text: str) -> Iterator[tuple[str, str]]:
    """Each host that a value may name, with the `via` of a connection to it."""
    if _NO_CALL.search(variable):
        return
    for scheme, host in _URL.findall(text):
        yield host, next((via for via, start in _VIA.items() if re.match(start, scheme.lower())), "tcp")
    if "image" not in variable.lower():
        yield from ((first or second, "tcp") for first, second in _HOST_AND_PORT.findall(text))
    if _HOLDS_A_HOST.search(variable):
        yield text, "tcp"
