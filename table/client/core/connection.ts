import type { Request, ServerMessage, Welcome } from "../../shared/protocol.ts";
import { track } from "./activity.ts";
import { ui } from "./state.ts";

type Handler = (message: ServerMessage) => unknown;

const waiting = new Map<number, { resolve: (result: unknown) => void; reject: (error: Error) => void }>();
const backlog: ServerMessage[] = [];
let socket: WebSocket;
let handler: Handler | undefined;
let lastId = 0;

function receive(message: ServerMessage): void {
  if (message.kind !== "reply" && !handler) return void backlog.push(message);
  const id = "replyTo" in message ? (message.replyTo ?? 0) : 0;
  const asker = waiting.get(id);
  waiting.delete(id);
  if (message.kind === "reply")
    return message.error ? asker?.reject(new Error(message.error)) : asker?.resolve(message.result);
  let result: unknown = [];
  try {
    result = handler?.(message);
  } finally {
    asker?.resolve(result);
  }
}

export function connect(): Promise<Welcome> {
  socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  return new Promise((resolve, reject) => {
    socket.addEventListener("message", ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      if (message.kind === "welcome") resolve(message);
      else receive(message);
    });
    socket.addEventListener("close", ({ reason }) => {
      reject(new Error(reason || "The table is not running."));
      const text = "The table has stopped, so nothing more is saved. Start it again and reload this page.";
      ui.notifications?.error(text, { permanent: true, console: false });
    });
  });
}

/** Passes the listener the messages that arrived during boot, and all later ones. */
export function listen(listener: Handler): void {
  handler = listener;
  for (const message of backlog.splice(0)) receive(message);
}

function send(body: Request): Promise<unknown> {
  return new Promise((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) throw new Error("The table has stopped.");
    socket.send(JSON.stringify({ ...body, id: ++lastId }));
    waiting.set(lastId, { resolve, reject });
  });
}

export const request = (body: Request): Promise<unknown> => track(send(body));

/** Resolves once all that the server had sent before has arrived. */
export const ping = (): Promise<unknown> => send({ kind: "ping" });
