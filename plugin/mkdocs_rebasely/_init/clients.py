"""Connects code to the stores and models whose client libraries its manifest lists."""

import re
from collections import defaultdict
from collections.abc import Mapping

from .._model.services import folded
from .._read.code.files.paths import ancestors
from .draft import DraftComponent, DraftMap
from .inventory import RepoInventory

# The images of a server, its clients on npm, PyPI and crates.io, and the `via` of a connection to it.
_SERVERS = (
    ("postg|pgvec|timescale", "pg postgres psycopg psycopg2 psycopg2-binary asyncpg tokio-postgres", "sql"),
    ("mysql|mariadb|percona", "mysql mysql2 mariadb pymysql mysqlclient aiomysql", "sql"),
    ("mongo", "mongodb mongoose pymongo motor", "tcp"),
    ("redis|valkey|keydb|dragonfly", "redis ioredis iovalkey valkey bull bullmq rq", "redis"),
    ("rabbitmq", "amqplib pika aio-pika lapin", "amqp"),
    ("(cp-)?kafka|redpanda", "kafkajs kafka-python aiokafka confluent-kafka rdkafka", "kafka"),
    ("nats", "nats nats-py async-nats", "nats"),
    ("meilisearch", "meilisearch meilisearch-sdk", "http"),
    ("elasticsearch", "elasticsearch @elastic/elasticsearch", "http"),
    ("minio", "minio boto3 @aws-sdk/client-s3", "http"),
)
# Clients on Maven Central and NuGet, by the name above that each stands for.
_EQUIVALENTS = {
    "pg": "postgresql r2dbc-postgresql npgsql npgsql.entityframeworkcore.postgresql",
    "mysql": "mysql-connector-j mysql-connector-java mariadb-java-client mysqlconnector mysql.data",
    "mongodb": "mongodb-driver-sync spring-boot-starter-data-mongodb mongodb.driver",
    "redis": "jedis lettuce-core redisson spring-boot-starter-data-redis stackexchange.redis",
    "amqplib": "amqp-client spring-boot-starter-amqp rabbitmq.client masstransit.rabbitmq",
    "kafkajs": "kafka-clients spring-kafka confluent.kafka",
}
_STANDS_FOR = {client: name for name, clients in _EQUIVALENTS.items() for client in clients.split()}
# What no compose file shows: its name and kind on the map, its clients, and the `via`.
_WITHOUT_A_SERVICE = (
    ("sqlite", "d1", "better-sqlite3 sqlite3 aiosqlite rusqlite", "sql"),
    ("llm", "external", "openai async-openai anthropic @anthropic-ai/sdk ollama @google/genai", "https"),
)
# What a .NET Aspire app host starts. Each has its name and kind on the map, the package that hosts it and a
# pattern for the packages of its clients, both after `aspire.`, and the `via`.
_STARTED_BY_ASPIRE = (
    ("postgres", "d1", "hosting.postgresql", "npgsql", "sql"),
    ("mysql", "d1", "hosting.mysql", "mysqlconnector|pomelo", "sql"),
    ("sql-server", "d1", "hosting.sqlserver", r"microsoft\.\w+\.sql(client|server)", "sql"),
    ("mongodb", "d1", "hosting.mongodb", "mongodb", "tcp"),
    ("redis", "kv", "hosting.redis", r"stackexchange\.redis", "redis"),
    ("rabbitmq", "queue", "hosting.rabbitmq", "rabbitmq", "amqp"),
    ("kafka", "queue", "hosting.kafka", r"confluent\.kafka", "kafka"),
)


def add_clients(repo: RepoInventory, draft: DraftMap) -> None:
    """Connects components to the stores and models whose client libraries they depend on.

    It does nothing without compose services or an Aspire app host, since a library's drivers show only what
    its users may choose.
    """
    services = [(c, c.service) for c in draft.components.values() if c.service]
    listed = {dependency for folder in repo.builds for dependency in repo.dependencies(folder)}
    started = [server for server in _STARTED_BY_ASPIRE if f"aspire.{server[2]}" in listed]
    if not (services or started):
        return
    users: dict[str, list[DraftComponent]] = defaultdict(list)
    for folder in sorted({".", *repo.packages}):
        owners = {draft.owner(path) for path in repo.files.below(folder) if path in repo.code_paths}
        if folder in repo.builds and len(owners) > 1:
            # A server that was divided by its packages still holds the connections of its project.
            owners = {owner for owner in owners if owner and owner.kind == "container"}
        # A manifest does not say which of several components has the client.
        if len(owners) == 1 and (owner := owners.pop()):
            for dependency in repo.dependencies(folder):
                users[_STANDS_FOR.get(dependency, dependency)].append(owner)
    for images, clients, via in _SERVERS:
        servers = {c: s.home for c, s in services if c.kind != "container" and re.match(images, s.image)}
        for user in _direct_users(clients, users):
            folders = {
                above
                for path, owner in draft.claims.items()
                if owner is user
                for above in ancestors(f"{path}/x")
            }
            if len(nearby := [server for server, home in servers.items() if home in folders]) == 1:
                _connect(user, nearby[0], via)
    for name, kind, _, clients, via in started:
        own = [
            user for client in users if re.match(rf"aspire\.({clients})", client) for user in users[client]
        ]
        if own and name not in map(folded, draft.components):
            target = draft.add(kind, name, description="Started by the Aspire app host.")
            for user in own:
                _connect(user, target, via)
    for name, kind, clients, via in _WITHOUT_A_SERVICE:
        used = [client for client in clients.split() if users[client]]
        if used and name not in map(folded, draft.components):
            target = draft.add(kind, name, description=f"Reached through {', '.join(used)}.")
            for user in _direct_users(clients, users):
                _connect(user, target, via)


def _direct_users(clients: str, users: Mapping[str, list[DraftComponent]]) -> list[DraftComponent]:
    """The components that list one of the clients, less those that import another such component.

    An app often lists the driver of a library that it imports, only so that its bundler finds it.
    """
    listing = [user for client in clients.split() for user in users[client]]
    return [
        user for user in listing if all(user.talks_to.get(other) != "import" for other in listing)
    ] or listing


def _connect(source: DraftComponent, target: DraftComponent, via: str) -> None:
    if source.talks_to.get(target, "depends_on") in ("depends_on", "tcp"):
        source.talks_to[target] = via
