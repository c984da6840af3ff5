import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { fileText } from "../../src/importers/file-text.ts";

const WINDOWS_1252 = { "’": "\x92", "“": "\x93", "”": "\x94", "–": "\x96", "€": "\x80" };
const latin1 = (text) => Buffer.from(text, "latin1");
const utf16 = (text) => Buffer.from(text, "utf16le");

describe.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a BOM", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16 LE", utf16],
  ["UTF-16 LE with a BOM", (text) => utf16(`\ufeff${text}`)],
  ["UTF-16 BE", (text) => utf16(text).swap16()],
  ["UTF-16 BE with a BOM", (text) => utf16(`\ufeff${text}`).swap16()],
  ["Windows-1252", (text) => latin1(text.replace(/[’“”–€]/g, (sign) => WINDOWS_1252[sign]))],
])("a file in %s", (_encoding, save) => {
  test.each([
    ["nothing", ""],
    ["one word", "Zoë"],
    ["plain ASCII", "HP: 5"],
    ["one curly quote", "Pell’s Gun\r\nDamage: 2D6 M.D."],
    ["a quote first", "“Ace” – €5\nHP: 20"],
    ["an accent last", "HP: 20\nJosé"],
    ["a terminal's colour codes", "\x1b[32mZoë’s Laser\x1b[0m\nDamage: 2D6"],
    ["mostly figures", `Name,IQ,ME,PS\n${"Þór,12,14,46\n".repeat(5)}`],
    ["a first word that some formats begin with", "MZ-5 Müller\nDamage: 2D6"],
    ["one accent after 300 KB", `${"Gun,2D6\n".repeat(40_000)}Søren,1D4`],
  ])("is read with %s", async (_name, text) => expect(await fileText(save(text))).toBe(text));

  test.each([
    ["Raider\0\nHit Points: 20", "Raider\nHit Points: 20"],
    ["a,b\n1,2\0\0", "a,b\n1,2"],
  ])("loses the early NULs of %j", async (text, read) => expect(await fileText(save(text))).toBe(read));

  test("loses a stray NUL and its padding", async () => {
    const saved = save(`Name,Damage\nZoë’s Laser\0,2D6\n${"\0".repeat(200)}`);
    expect(await fileText(saved)).toBe("Name,Damage\nZoë’s Laser,2D6\n");
  });
});

test("a byte order mark decides, whatever follows it", async () => {
  expect(await fileText(utf16("\ufeff──────\nRaider\nHP: 20"))).toBe("──────\nRaider\nHP: 20");
});

test("UTF-16 in another alphabet is not taken for binary", async () => {
  expect(await fileText(utf16("\ufeffВолкодав\nHP: 20"))).toBe("Волкодав\nHP: 20");
});

test.each([
  ["PDF", "%PDF-1.7"],
  ["ZIP", "PK\x03\x04\x14\0"],
  ["Office", "\xd0\xcf\x11\xe0\xa1\xb1"],
  ["RTF", "{\\rtf1\\ansi"],
  ["PNG", "\x89PNG\r\n"],
  ["JPEG", "\xff\xd8\xff\xe0"],
])("a %s file is refused by name", async (format, start) => {
  await expect(fileText(latin1(start))).rejects.toMatchObject({
    key: "LEYFALL.Import.Error.Document",
    data: { format },
  });
});

test.each([
  ["compressed", gzipSync(Array.from({ length: 500 }, (_, index) => index ** 3).join())],
  ["without a NUL", Uint8Array.from({ length: 255 }, (_, index) => index + 1)],
])("a binary file, %s, is refused", async (_name, bytes) => {
  await expect(fileText(bytes)).rejects.toMatchObject({ key: "LEYFALL.Import.Error.Binary" });
});
