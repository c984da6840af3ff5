import { readFileSync } from "node:fs";

/** The guide's examples for one host, with each `value; // → expected` turned into a call of `check`. */
export function examplesFor(host) {
  const guide = readFileSync(new URL("../../docs/extending.md", import.meta.url), "utf8");
  const blocks = [...guide.matchAll(new RegExp(`\`\`\`js ${host}\\n([^]*?)\`\`\``, "g"))];
  return blocks.map(([, code]) => code.replace(/^(.+); \/\/ → (.+)$/gm, "check($1, $2);"));
}
