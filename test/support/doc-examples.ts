import { readFileSync } from "node:fs";

/**
 * The code blocks in docs/extending.md that are tagged with `host`, the place where they run. Each line of the form
 * `value; // → expected` becomes `check(value, expected)`.
 */
export function examplesFor(host: string): string[] {
  const guide = readFileSync(new URL("../../docs/extending.md", import.meta.url), "utf8");
  const blocks = [...guide.matchAll(new RegExp(`\`\`\`js ${host}\\n([^]*?)\`\`\``, "g"))];
  return blocks.map(([, code = ""]) => code.replace(/^(.+); \/\/ → (.+)$/gm, "check($1, $2);"));
}
