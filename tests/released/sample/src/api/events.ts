import { parseJson, problem, sha256 } from "./util";

const MAX_PAYLOAD_BYTES = 1024 * 1024;

export async function acceptEvent(request: Request, env: ApiEnv, tenant: string, type: string) {
  const key = request.headers.get("idempotency-key");
  if (!key) return problem(400, "Send an Idempotency-Key header.");

  const bytes = await request.arrayBuffer();
  if (bytes.byteLength > MAX_PAYLOAD_BYTES) return problem(413, "A payload is at most 1 MiB.");
  if (parseJson(new TextDecoder().decode(bytes)) === undefined) return problem(400, "The body is not JSON.");

  const id = await eventId(tenant, type, key);
  await env.PAYLOADS.put(id, bytes, { onlyIf: new Headers({ "if-none-match": "*" }) });
  // Sent for a repeat too: the first request may have died between these two lines.
  await env.EVENTS.send({ id, tenant, type });
  return Response.json({ id }, { status: 202 });
}

async function eventId(tenant: string, type: string, key: string): Promise<string> {
  const digest = await sha256(JSON.stringify([tenant, type, key]));
  return `evt_${digest.slice(0, 32)}`;
}
