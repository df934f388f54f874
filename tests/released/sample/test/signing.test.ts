import { expect, test } from "vitest";
import { signatureHeaders } from "../src/signing";

test("signs the worked example of the verification guide", async () => {
  expect(await signatureHeaders("whsec_a25vY2sga25vY2s=", "evt_1", '{"who":"there"}', 1_790_000_000_000)).toEqual({
    "webhook-id": "evt_1",
    "webhook-timestamp": "1790000000",
    "webhook-signature": "v1,iqSb+25Tiu9FWYs0L0HTEZj9uX9rpLM5r/hvjvuD08Q=",
  });
});
