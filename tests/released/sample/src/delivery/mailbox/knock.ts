import type { Answer } from "../../retry";
import { signatureHeaders } from "../../signing";

const TIMEOUT_MS = 15_000;

/** One attempt. Throws only when the fault is ours. */
export async function knock(env: DeliveryEnv, endpoint: Endpoint, eventId: string): Promise<Answer> {
  const payload = await env.PAYLOADS.get(eventId);
  if (!payload) throw new Error(`${eventId} has no payload`);
  const body = await reshape(env, endpoint, await payload.text());
  if (body === null) return { status: null, badFilter: true };

  const signed = await signatureHeaders(endpoint.secret, eventId, body, Date.now());
  try {
    const response = await fetch(endpoint.url, {
      method: "POST",
      headers: { "content-type": "application/json", ...signed },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return { status: response.status, retryAfter: response.headers.get("retry-after") };
  } catch {
    return { status: null };
  }
}

async function reshape(env: DeliveryEnv, endpoint: Endpoint, payload: string): Promise<string | null> {
  if (endpoint.filter === null) return payload;
  const response = await env.RESHAPER.getByName(endpoint.tenant).fetch("http://reshaper/", {
    method: "POST",
    body: JSON.stringify({ filter: endpoint.filter, payload }),
  });
  if (response.status === 422) return null;
  if (!response.ok) throw new Error(`the reshaper answered ${response.status}`);
  return response.text();
}
