import { execFile } from "node:child_process";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const LIMITS = { timeout: 2000, killSignal: "SIGKILL", maxBuffer: 1024 * 1024, env: {} };

createServer(async (request, response) => {
  const job = await json(request).catch(() => null);
  if (!job) return response.writeHead(400).end();

  // The parentheses keep a filter that starts with "-" from being read as an option.
  const jq = execFile("/usr/bin/jq", ["--compact-output", `(${job.filter}\n)`], LIMITS, (error, output) => {
    const isOneValue = output.split("\n").length === 2;
    if (error || !isOneValue) response.writeHead(422).end();
    else response.writeHead(200).end(output.trimEnd());
  });
  // jq exits without reading its input when the filter does not compile.
  jq.stdin.on("error", () => {}).end(job.payload);
}).listen(8080);
