import { newSecret } from "../signing";
import { parseJson, problem } from "./util";

export async function createEndpoint(request: Request, env: ApiEnv, tenant: string) {
  const { url, eventType, filter = null } = (parseJson(await request.text()) ?? {}) as Record<string, unknown>;
  if (typeof url !== "string" || !url.startsWith("https://")) return problem(400, "url must be https.");
  if (typeof eventType !== "string") return problem(400, "eventType must be a string.");
  if (filter !== null && typeof filter !== "string") return problem(400, "filter must be a jq program.");

  const id = `ep_${crypto.randomUUID()}`;
  const secret = newSecret();
  await env.LEDGER.prepare("INSERT INTO endpoints VALUES (?, ?, ?, ?, ?, ?)")
    .bind(id, tenant, eventType, url, secret, filter)
    .run();
  return Response.json({ id, secret }, { status: 201 });
}

export async function resumeEndpoint(env: ApiEnv, tenant: string, id: string) {
  const owned = await env.LEDGER.prepare("SELECT 1 FROM endpoints WHERE id = ? AND tenant = ?")
    .bind(id, tenant)
    .first();
  if (!owned) return problem(404, "No such endpoint.");
  return Response.json({ waiting: await env.DISPATCHER.resume(id) });
}
