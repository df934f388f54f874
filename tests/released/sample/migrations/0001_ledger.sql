CREATE TABLE endpoints (
  id         TEXT PRIMARY KEY,
  tenant     TEXT NOT NULL,
  event_type TEXT NOT NULL,
  url        TEXT NOT NULL,
  secret     TEXT NOT NULL,
  filter     TEXT
);
CREATE INDEX endpoints_by_subscription ON endpoints (tenant, event_type);

CREATE TABLE attempts (
  endpoint_id TEXT NOT NULL REFERENCES endpoints (id),
  event_id    TEXT NOT NULL,
  at          INTEGER NOT NULL, -- milliseconds since 1970
  status      INTEGER,          -- NULL when no response came
  verdict     TEXT NOT NULL CHECK (verdict IN ('delivered', 'rejected', 'retry', 'pause'))
);
CREATE INDEX attempts_by_endpoint ON attempts (endpoint_id, at);
