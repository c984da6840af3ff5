/** `npm run mutate`. It works on a copy, so the checkout is never changed. */
export default {
  mutate: ["src/rules/**/*.ts"],
  testRunner: "vitest",
  vitest: { configFile: "vitest.mutate.config.ts" },
  // Strings are mostly keys of the dictionary, which other tests check.
  mutator: { excludedMutations: ["StringLiteral"] },
  ignorePatterns: ["/dist", "/lib", "/release", "/docs", "/.cache", "/.table"],
  tempDirName: ".cache/stryker",
  cleanTempDir: "always",
  // The first run plays every test with all the changes compiled in.
  dryRunTimeoutMinutes: 30,
  reporters: ["clear-text", "progress", "html"],
  clearTextReporter: { reportTests: false, logTests: false },
  htmlReporter: { fileName: ".cache/mutation.html" },
};
