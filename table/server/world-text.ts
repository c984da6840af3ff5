import type { Operation, World } from "../shared/protocol.ts";

const indented = (value: unknown, indent: string) => JSON.stringify(value, null, 2).replaceAll("\n", `\n${indent}`);

/** A world as indented JSON. The chat log only grows, so each message's text is kept until that message changes. */
export class WorldText {
  readonly #messages = new Map<unknown, Buffer>();

  constructor(private readonly world: World) {}

  /** With no operation, anything may have changed. */
  forget(operation?: Operation): void {
    if (!operation) this.#messages.clear();
    else if (operation.type === "ChatMessage") for (const { _id } of operation.data) this.#messages.delete(_id);
  }

  pieces(): Buffer[] {
    // No other key is at this depth, and a line break in a string is escaped.
    const [before = "", after = ""] = indented({ ...this.world, messages: [] }, "").split(/(?<=\n {2}"messages": \[)/);
    const messages = this.world.messages.map((message, index) => {
      let text = this.#messages.get(message._id);
      if (!text) this.#messages.set(message._id, (text = Buffer.from(`,\n    ${indented(message, "    ")}`)));
      return index ? text : text.subarray(1);
    });
    return [Buffer.from(before), ...messages, Buffer.from(`${messages.length ? "\n  " : ""}${after}\n`)];
  }
}
