export interface Answer {
  /** Null when no response came. */
  status: number | null;
  retryAfter?: string | null;
  badFilter?: boolean;
}

export type Next = { verdict: "delivered" | "rejected" | "pause" } | { verdict: "retry"; delayMs: number };

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const WAIT_SECONDS = [10, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 12 * HOUR];
const REJECTIONS = [400, 413, 422];

export function decide(answer: Answer, failures: number, random = Math.random): Next {
  const status = answer.status ?? 0;
  if (status >= 200 && status < 300) return { verdict: "delivered" };
  if (answer.badFilter || REJECTIONS.includes(status)) return { verdict: "rejected" };

  const wait = WAIT_SECONDS[failures];
  if (status === 410 || wait === undefined) return { verdict: "pause" };

  const jittered = wait * (0.8 + 0.4 * random());
  const asked = Math.min(Number(answer.retryAfter) || 0, 12 * HOUR);
  return { verdict: "retry", delayMs: Math.round(1000 * Math.max(jittered, asked)) };
}
