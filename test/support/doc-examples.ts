import { readFileSync } from "node:fs";

/** Today's guide, and its examples as they were released, which must go on running unchanged. */
const GUIDES = ["../../docs/extending.md", "../fixtures/release-1/guide-examples.md"];

/**
 * The guides' code blocks that are tagged with `host`, the place where they run. Each line of the form
 * `value; // → expected` becomes `check(value, expected)`.
 */
export function examplesFor(host: string): string[] {
  const text = GUIDES.map((guide) => readFileSync(new URL(guide, import.meta.url), "utf8")).join("\n");
  const blocks = [...text.matchAll(new RegExp(`\`\`\`js ${host}\\n([^]*?)\`\`\``, "g"))];
  return [...new Set(blocks.map(([, code = ""]) => code.replace(/^(.+); \/\/ → (.+)$/gm, "check($1, $2);")))];
}
