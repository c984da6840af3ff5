/** A message for a user: a key of the language file, and the values of its placeholders. */
export interface Message {
  key: string;
  data: Record<string, string | number>;
}

const LONGEST_QUOTE = 80;

export function message(name: string, data: Message["data"] = {}): Message {
  const shorten = (value: string | number) =>
    typeof value === "string" && value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value;
  return {
    key: `LEYFALL.Import.${name}`,
    data: Object.fromEntries(Object.entries(data).map(([key, value]) => [key, shorten(value)])),
  };
}

/** The input as a whole cannot be read. */
export class ImportError extends Error implements Message {
  override readonly name = "ImportError";
  readonly key: string;
  readonly data: Message["data"];

  constructor(name: string, values: Message["data"] = {}) {
    const { key, data } = message(`Error.${name}`, values);
    super(key);
    this.key = key;
    this.data = data;
  }
}
