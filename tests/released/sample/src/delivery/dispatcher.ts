import { WorkerEntrypoint } from "cloudflare:workers";

export { Mailbox } from "./mailbox/mailbox";
export { Reshaper } from "./reshaper/container";

export default class Dispatcher extends WorkerEntrypoint<DeliveryEnv> {
  async queue(batch: MessageBatch<EventMessage>): Promise<void> {
    // One at a time, so that a batch reaches each mailbox in the order it came.
    for (const message of batch.messages) {
      try {
        await this.#fanOut(message.body);
        message.ack();
      } catch (error) {
        console.error("fan-out failed", message.body.id, error);
        message.retry({ delaySeconds: 30 });
      }
    }
  }

  async resume(endpointId: string): Promise<number> {
    return this.env.MAILBOX.getByName(endpointId).resume();
  }

  async #fanOut(event: EventMessage): Promise<void> {
    const { results } = await this.env.LEDGER.prepare(
      "SELECT id FROM endpoints WHERE tenant = ? AND event_type IN (?, '*')",
    )
      .bind(event.tenant, event.type)
      .all<{ id: string }>();
    await Promise.all(results.map(({ id }) => this.env.MAILBOX.getByName(id).post(id, event.id)));
  }
}
