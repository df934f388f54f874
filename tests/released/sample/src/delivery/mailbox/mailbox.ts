import { DurableObject } from "cloudflare:workers";
import { decide } from "../../retry";
import { knock } from "./knock";

const REMEMBER_MS = 7 * 24 * 60 * 60 * 1000;
const OWN_FAULT_DELAY_MS = 60_000;

type Letter = { seq: number; endpoint_id: string; event_id: string; failures: number; due_at: number };

/** One per endpoint. Only the oldest waiting letter is ever tried. */
export class Mailbox extends DurableObject<DeliveryEnv> {
  #sql = this.ctx.storage.sql;

  constructor(ctx: DurableObjectState, env: DeliveryEnv) {
    super(ctx, env);
    this.#sql.exec(`
      CREATE TABLE IF NOT EXISTS letters (
        seq INTEGER PRIMARY KEY, endpoint_id TEXT, event_id TEXT UNIQUE,
        failures INTEGER DEFAULT 0, due_at INTEGER, closed_at INTEGER
      );
      CREATE INDEX IF NOT EXISTS letters_by_closing ON letters (closed_at)`);
  }

  async post(endpointId: string, eventId: string): Promise<void> {
    this.#sql.exec("DELETE FROM letters WHERE closed_at < ?", Date.now() - REMEMBER_MS);
    this.#sql.exec(
      "INSERT OR IGNORE INTO letters (endpoint_id, event_id, due_at) VALUES (?, ?, ?)",
      endpointId,
      eventId,
      Date.now(),
    );
    await this.#schedule();
  }

  async resume(): Promise<number> {
    await this.ctx.storage.delete("paused");
    const letter = this.#oldest();
    if (letter) this.#postpone(letter, 0, 0);
    await this.#schedule();
    return this.#sql.exec<{ n: number }>("SELECT count(*) n FROM letters WHERE closed_at IS NULL").one().n;
  }

  async alarm(): Promise<void> {
    const letter = this.#oldest();
    if (!letter) return;
    try {
      await this.#attempt(letter);
    } catch (error) {
      // Our outage must not use up the receiver's attempts.
      console.error("attempt failed on our side", letter.event_id, error);
      this.#postpone(letter, letter.failures, OWN_FAULT_DELAY_MS);
    }
    await this.#schedule();
  }

  async #attempt(letter: Letter): Promise<void> {
    const endpoint = await this.env.LEDGER.prepare("SELECT * FROM endpoints WHERE id = ?")
      .bind(letter.endpoint_id)
      .first<Endpoint>();
    if (!endpoint) throw new Error(`${letter.endpoint_id} is not in the ledger`);

    const answer = await knock(this.env, endpoint, letter.event_id);
    const next = decide(answer, letter.failures);
    await this.env.LEDGER.prepare("INSERT INTO attempts VALUES (?, ?, ?, ?, ?)")
      .bind(endpoint.id, letter.event_id, Date.now(), answer.status, next.verdict)
      .run();

    if (next.verdict === "retry") this.#postpone(letter, letter.failures + 1, next.delayMs);
    else if (next.verdict === "pause") await this.#pause(endpoint);
    else this.#sql.exec("UPDATE letters SET closed_at = ? WHERE seq = ?", Date.now(), letter.seq);
  }

  async #pause(endpoint: Endpoint): Promise<void> {
    await this.ctx.storage.put("paused", true);
    if (!this.env.PAGER_URL) return;
    const body = JSON.stringify({ summary: `${endpoint.id} of ${endpoint.tenant} is paused` });
    await fetch(this.env.PAGER_URL, { method: "POST", body });
  }

  async #schedule(): Promise<void> {
    const letter = this.#oldest();
    if (letter && !(await this.ctx.storage.get("paused"))) await this.ctx.storage.setAlarm(letter.due_at);
    else await this.ctx.storage.deleteAlarm();
  }

  #postpone(letter: Letter, failures: number, delayMs: number): void {
    const dueAt = Date.now() + delayMs;
    this.#sql.exec("UPDATE letters SET failures = ?, due_at = ? WHERE seq = ?", failures, dueAt, letter.seq);
  }

  #oldest(): Letter | undefined {
    return this.#sql.exec<Letter>("SELECT * FROM letters WHERE closed_at IS NULL ORDER BY seq LIMIT 1").toArray()[0];
  }
}
