import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import Encoding from "encoding-japanese";

/** The decoder's name for each of the detector's answers. It says `false` of whatever is not Unicode. */
const LABELS: Record<string, string> = {
  UTF16BE: "utf-16be",
  UTF16LE: "utf-16le",
  UTF8: "utf-8",
  false: "windows-1252",
};

const [ESCAPE, SPACE] = [0x1b, 0x20];

/** Decodes UTF-8, UTF-16 or Windows-1252. Despite its name, the detector is asked about nothing Japanese. */
export function decode(bytes: Uint8Array): string {
  // The detector takes any NUL for UTF-16 and any escape for JIS, so padding, stray NULs and colour codes are hidden.
  const isNoise = (byte: number, at: number) =>
    byte === ESCAPE || (byte === 0 && !(bytes[at + 1] && bytes[at + 2] === 0));
  const shown = bytes.map((byte, at) => (isNoise(byte, at) ? SPACE : byte));
  return legacyHookDecode(bytes, LABELS[String(Encoding.detect(shown, ["UTF16BE", "UTF16LE", "UTF8"]))]);
}
