import { setTimeout as sleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import { byId } from "../shared/lists.ts";
import { asData, asText, type Data, isData, messageOf, randomID } from "../shared/objects.ts";
import type { ClientMessage, Operation, ServerMessage, Welcome, World } from "../shared/protocol.ts";
import { ASSISTANT, RELEASES } from "../shared/protocol.ts";
import { applyOperation, completeHandWritten } from "../shared/store.ts";
import { checkAndStamp } from "./operations.ts";
import type { Pack } from "./packages.ts";

type Direction = "toServer" | "toClient";

/** Milliseconds to delay a message, or a promise to wait for. The tab's later messages in that direction wait too. */
export type Delay = (about: {
  direction: Direction;
  userId: string;
  message: ClientMessage | ServerMessage;
}) => number | Promise<unknown> | undefined;

interface Tab {
  socket: WebSocket;
  userId: string;
  queues: Record<Direction, Promise<void>>;
}

type Setup = Pick<Welcome, "generation" | "allowDeprecated" | "system" | "modules">;

/** Holds the world, takes each tab's requests in order, and tells every tab what changed. */
export class Hub {
  delay: Delay | undefined;
  readonly #tabs = new Set<Tab>();

  constructor(
    readonly world: World,
    private readonly setup: Setup,
    private readonly packs: Pack[],
    private readonly onChange: (operation?: Operation) => void,
  ) {}

  /** `who` is a user's id or name. With none, the tab joins as the first GM. */
  connect(socket: WebSocket, who: string | null): void {
    socket.on("error", () => socket.terminate());
    const user = this.world.users.find((one) =>
      who ? [one._id, one.name].includes(who) : Number(one.role) >= ASSISTANT,
    );
    if (!user) return socket.close(4004, "This world has no such user.");

    const userId = asText(user._id);
    const tab: Tab = { socket, userId, queues: { toServer: Promise.resolve(), toClient: Promise.resolve() } };
    if (!this.#activeUsers().includes(userId)) this.#broadcast({ kind: "presence", userId, active: true });
    this.#tabs.add(tab);
    const packs = this.packs.map((pack) => pack.summary);
    this.#send(tab, {
      kind: "welcome",
      ...this.setup,
      userId,
      packs,
      world: this.world,
      activeUsers: this.#activeUsers(),
    });

    socket.on("message", (bytes) => {
      const message = parse(String(bytes));
      if (!message) return socket.close(4000, "Malformed message.");
      this.#queue(tab, "toServer", message, () => this.#receive(tab, message));
    });
    socket.on("close", () => {
      void tab.queues.toServer.then(() => {
        this.#tabs.delete(tab);
        if (!this.#activeUsers().includes(userId)) this.#broadcast({ kind: "presence", userId, active: false });
      });
    });
  }

  #activeUsers(): string[] {
    return [...new Set([...this.#tabs].map((tab) => tab.userId))];
  }

  #queue(tab: Tab, direction: Direction, message: ClientMessage | ServerMessage, deliver: () => void): void {
    const wait = this.delay?.({ direction, userId: tab.userId, message });
    const due = typeof wait === "number" && wait > 0 ? sleep(wait) : wait;
    tab.queues[direction] = Promise.allSettled([tab.queues[direction], due]).then(deliver);
  }

  #send(tab: Tab, message: ServerMessage): void {
    const text = JSON.stringify(message);
    this.#queue(tab, "toClient", message, () => tab.socket.send(text));
  }

  #broadcast(message: ServerMessage, except?: Tab): void {
    for (const tab of this.#tabs) if (tab !== except) this.#send(tab, message);
  }

  #receive(tab: Tab, message: ClientMessage): void {
    try {
      if (message.kind === "operation") this.#operate(tab, message.operation, message.id);
      else this.#send(tab, { kind: "reply", replyTo: message.id, result: this.#answer(tab, message) });
    } catch (error) {
      this.#send(tab, { kind: "reply", replyTo: message.id, error: messageOf(error) });
    }
  }

  #answer(tab: Tab, message: ClientMessage): Data[] | undefined {
    if (message.kind === "pack") return this.packs.find((pack) => pack.summary.id === message.pack)?.documents;
    if (message.kind === "relay") {
      this.#broadcast({ kind: "relay", channel: message.channel, args: message.args, userId: tab.userId }, tab);
    } else if (message.kind === "complete") {
      completeHandWritten(this.world, message.sources);
      this.onChange();
    }
    return undefined;
  }

  #operate(tab: Tab, operation: Operation, replyTo: number): void {
    const { system, generation } = this.setup;
    const user = byId(this.world.users, tab.userId) ?? {};
    checkAndStamp(operation, { world: this.world, system, coreVersion: RELEASES[generation], user });
    applyOperation(this.world, operation);
    if (operation.type === "Combat") this.#advanceTime(Number(asData(operation.options.worldTime).delta), tab.userId);
    this.#broadcast({ kind: "operation", operation, userId: tab.userId }, tab);
    this.#send(tab, { kind: "operation", operation, userId: tab.userId, replyTo });
    this.onChange(operation);
  }

  /** A change of round carries the time that passed, since a player may not write the clock. Clients hear of it first. */
  #advanceTime(seconds: number, userId: string): void {
    if (!seconds) return;
    const clock = this.world.settings.find((setting) => setting.key === "core.time");
    const data = [{ _id: clock?._id ?? randomID(), key: "core.time", value: Number(clock?.value ?? 0) + seconds }];
    const operation: Operation = {
      action: clock ? "update" : "create",
      type: "Setting",
      parentUuid: null,
      data,
      options: {},
    };
    applyOperation(this.world, operation);
    this.#broadcast({ kind: "operation", operation, userId });
  }
}

function parse(text: string): ClientMessage | undefined {
  try {
    const message: unknown = JSON.parse(text);
    // The rest of the shape is checked where each kind is handled.
    return isData(message) && typeof message.id === "number" ? (message as ClientMessage) : undefined;
  } catch {
    return undefined;
  }
}
