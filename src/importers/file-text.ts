import { ImportError } from "./messages.ts";

const SIGNATURES = {
  PDF: "%PDF-",
  ZIP: "PK\x03\x04",
  Office: "\xd0\xcf\x11\xe0",
  RTF: "{\\rtf",
  PNG: "\x89PNG",
  JPEG: "\xff\xd8\xff",
};

function refuseDocuments(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  for (const [format, signature] of Object.entries(SIGNATURES)) {
    if (start.startsWith(signature)) throw new ImportError("Document", { format });
  }
}

/** A binary file has control codes throughout. If it passed for UTF-16, it has next to no English letters or spaces. */
function refuseBinary(sample: string, hasNul: boolean): void {
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  const few = sample.length / 20;
  if (count(/[^\P{Cc}\s]/gu) > Math.max(2, few) || (hasNul && count(/[\s -~]/g) < few)) throw new ImportError("Binary");
}

/** The text of any file that a user gives us. Throws an `ImportError` if it is not plain text. */
export async function fileText(bytes: Uint8Array): Promise<string> {
  refuseDocuments(bytes);
  // The decoder is loaded on demand: its libraries are larger than most of the windows that can open a file.
  const { decode } = await import("./decode.ts");
  const text = decode(bytes);
  // Exports leave a stray NUL or a run of padding.
  const plain = text.replaceAll("\0", "");
  refuseBinary(text.slice(0, Math.min(plain.length, 2000)), bytes.includes(0));
  return plain;
}
