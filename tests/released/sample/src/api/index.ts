import { createEndpoint, resumeEndpoint } from "./endpoints";
import { acceptEvent } from "./events";
import { problem, sha256 } from "./util";

export default {
  async fetch(request, env) {
    const tenant = await authenticate(request, env);
    if (!tenant) return problem(401, "Send a valid API key as a bearer token.");
    if (request.method !== "POST") return problem(405, "Every route takes POST.");

    const [, collection, name, action] = new URL(request.url).pathname.split("/");
    if (collection === "events" && name && !action) return acceptEvent(request, env, tenant, name);
    if (collection === "endpoints" && !name) return createEndpoint(request, env, tenant);
    if (collection === "endpoints" && name && action === "resume") return resumeEndpoint(env, tenant, name);
    return problem(404, "No such route.");
  },
} satisfies ExportedHandler<ApiEnv>;

async function authenticate(request: Request, env: ApiEnv): Promise<string | null> {
  const key = request.headers.get("authorization")?.match(/^Bearer (.+)$/)?.[1];
  return key ? env.API_KEYS.get(await sha256(key)) : null;
}
