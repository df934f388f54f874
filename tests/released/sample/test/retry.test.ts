import { expect, test } from "vitest";
import { decide } from "../src/retry";

const noJitter = () => 0.5;

test.each([
  [204, "delivered"],
  [301, "retry"],
  [401, "retry"],
  [410, "pause"],
  [422, "rejected"],
  [503, "retry"],
  [null, "retry"],
])("a first answer of %s means %s", (status, verdict) => {
  expect(decide({ status }, 0).verdict).toBe(verdict);
});

test("the eighth failure pauses", () => {
  expect(decide({ status: 500 }, 6, noJitter)).toEqual({ verdict: "retry", delayMs: 43_200_000 });
  expect(decide({ status: 500 }, 7)).toEqual({ verdict: "pause" });
});

test("Retry-After lengthens a wait but never shortens it", () => {
  expect(decide({ status: 429, retryAfter: "120" }, 0, noJitter)).toMatchObject({ delayMs: 120_000 });
  expect(decide({ status: 429, retryAfter: "1" }, 0, noJitter)).toMatchObject({ delayMs: 10_000 });
});
