"""The services of compose files, and what their images say about them."""

import re

from msgspec import Struct

_KINDS_BY_IMAGE = {
    "d1": "postgres(?:ql)?|postgis|pgvector|pgvecto-rs|timescaledb|mysql|mariadb|percona|mssql|azure-sql-edge"
    "|oracle|cockroach(?:db)?|yugabyte|tidb|sqlite|libsql|mongo(?:db)?|ferretdb|couchdb|couchbase|cassandra"
    "|scylla(?:db)?|dynamodb|neo4j|arangodb|surrealdb|rethinkdb|clickhouse|influxdb|questdb|elasticsearch"
    "|opensearch|solr|meilisearch|typesense|qdrant|weaviate|milvus|chroma",
    "kv": "redis|valkey|keydb|dragonfly|memcached|etcd",
    "queue": "rabbitmq|lavinmq|(?:cp-)?kafka|redpanda|nats|pulsar|activemq|nsq|(?:eclipse-)?mosquitto|emqx"
    "|elasticmq|beanstalkd",
    "r2-bucket": "minio|seaweedfs|garage|rustfs|azurite",
}
# `redis-stack` is Redis, but `redis-commander` and `mongo-express` are tools that talk to a store.
_EDITION = r"(?:-(?:server|stack|local|community|enterprise|ha|xe|free|native|streaming|classic|artemis))*"


class ServiceUse(Struct, frozen=True):
    """A place where one service names another."""

    path: str
    line: int
    description: str
    via: str = "depends_on"


class Service(Struct, eq=False):
    """One thing that the compose files run, in however many files it is defined."""

    name: str
    path: str
    line: int
    project: str = ""
    home: str = "."
    """The folder that its project is about."""
    id: str = ""
    """The name of a component for it, which no other service has."""
    image: str = ""
    """The image's name, without its registry and tag. For a service that is built, it is the base image."""
    folder: str = ""
    """Where its code or its build context is, if that is in the repository."""
    is_auxiliary: bool = False
    """It runs tests, or a job that ends before the system starts. A map may leave it out."""
    aliases: tuple[str, ...] = ()
    uses: dict["Service", ServiceUse] = {}


class VanishedService(Struct, frozen=True):
    """A service that a component stood for, and that no compose file has now."""

    component: str
    name: str
    path: str
    sha: str
    """The commit that removed it. Empty if that is not committed."""


def kind_of_image(image: str) -> str:
    """The format's kind for a database, a cache, a broker or an object store; for the rest, `container`."""
    kinds = (kind for kind, names in _KINDS_BY_IMAGE.items() if re.fullmatch(f"(?:{names}){_EDITION}", image))
    return next(kinds, "container")


def folded(name: str) -> str:
    """A name without its letter case and punctuation."""
    return re.sub(r"[\W_]", "", name.casefold())
