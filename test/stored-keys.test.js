import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeKeys, encodeKeys } from "../src/data/stored-keys.ts";

const key = fc
  .array(fc.constantFrom(".", "%", "%2E", "%00", "-=", "==", "a"), { maxLength: 3 })
  .map((parts) => parts.join(""));
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    key,
    fc.array(tie("data"), { maxLength: 3 }),
    fc.dictionary(key, tie("data"), { maxKeys: 3 }),
  ),
}));

const keysIn = (value) =>
  typeof value === "object" ? Object.entries(value).flatMap(([name, inner]) => [name, ...keysIn(inner)]) : [];

test("any keys come back from storage, and none is stored that Foundry would split, drop or obey", () => {
  fc.assert(
    fc.property(data, (value) => {
      const stored = encodeKeys(value);
      expect(keysIn(stored).filter((name) => /^$|[.=]/.test(name))).toEqual([]);
      expect(decodeKeys(stored)).toEqual(value);
    }),
    { seed: 1 },
  );
});

test("ordinary keys, and all values, are stored as they are", () => {
  const card = { command: { actor: "Actor.a", given: { mode: "50%" } }, parts: [{ path: "system.hp.value" }] };
  expect(encodeKeys(card)).toBe(card);
  expect(decodeKeys(card)).toBe(card);
});
