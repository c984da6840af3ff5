import { readFile, realpath } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".map": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** Refuses requests from another site's page, or through another host name that points at this machine. */
export function isOwnRequest({ headers, socket }: IncomingMessage): boolean {
  const hosts = ["localhost", "127.0.0.1"].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(headers.host ?? "")) return false;
  if (headers.origin !== undefined) return headers.origin === `http://${headers.host}`;
  const foreign = ["cross-site", "same-site"].includes(String(headers["sec-fetch-site"]));
  return !foreign || headers["sec-fetch-dest"] === "document";
}

/** Maps each URL prefix, such as `/systems/x/`, to its folder. */
export type Mounts = Map<string, string>;

async function locate(mounts: Mounts, url: string): Promise<string> {
  let path = decodeURIComponent(url.split("?")[0] ?? "");
  if (path === "/" || path === "/game") path = "/table/index.html";
  // Foundry's own icons are not ours to ship.
  if (path.startsWith("/icons/")) path = `/table/${path.includes("mystery-man") ? "person" : "thing"}.svg`;

  const [prefix, folder] = [...mounts].find(([start]) => path.startsWith(start)) ?? [];
  if (!prefix || !folder || /[/\\]\./.test(path)) throw new Error("Not served");
  const [root, file] = await Promise.all([realpath(folder), realpath(join(folder, path.slice(prefix.length)))]);
  if (!file.startsWith(root + sep)) throw new Error("Not served");
  return file;
}

export async function serveFile(mounts: Mounts, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const refuse = (status: number, text: string) =>
    void response.writeHead(status, { "content-type": "text/plain" }).end(text);
  if (!isOwnRequest(request)) return refuse(403, "The practice table answers only its own pages.");
  if (request.method !== "GET" && request.method !== "HEAD")
    return refuse(405, "The practice table only serves files.");
  try {
    const file = await locate(mounts, request.url ?? "");
    const body = await readFile(file);
    response.writeHead(200, {
      "content-type": TYPES[extname(file)] ?? "text/plain; charset=utf-8",
      "cache-control": "no-cache",
      "x-content-type-options": "nosniff",
      "x-frame-options": "SAMEORIGIN",
    });
    response.end(body);
  } catch {
    refuse(404, "Not found.");
  }
}
