import { defineConfig } from "vitest/config";

/** The tests that `npm run mutate` runs. */
export default defineConfig({
  test: {
    include: ["test/rules/**/*.test.js", "test/data-models.test.js"],
    // Random play reaches every line and takes longer than all the other tests together, so it gets no say.
    exclude: ["test/rules/{combining,invariants,loading}.test.js", "**/properties.test.js"],
    testTimeout: 120_000,
  },
});
