interface EventMessage {
  id: string;
  tenant: string;
  type: string;
}

interface Endpoint {
  id: string;
  tenant: string;
  url: string;
  secret: string;
  filter: string | null;
}

interface ApiEnv {
  API_KEYS: KVNamespace;
  LEDGER: D1Database;
  PAYLOADS: R2Bucket;
  EVENTS: Queue<EventMessage>;
  DISPATCHER: Service<import("./delivery/dispatcher").default>;
}

interface DeliveryEnv {
  LEDGER: D1Database;
  PAYLOADS: R2Bucket;
  MAILBOX: DurableObjectNamespace<import("./delivery/mailbox/mailbox").Mailbox>;
  RESHAPER: DurableObjectNamespace<import("./delivery/reshaper/container").Reshaper>;
  /** A secret. Without it nobody is told that an endpoint paused. */
  PAGER_URL?: string;
}
