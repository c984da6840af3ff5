import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "../shared/objects.ts";

export const isSystemError = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && "syscall" in error;

const REASONS: Record<string, (path: string) => string> = {
  EACCES: (path) => `you do not have permission to use ${path}`,
  EPERM: (path) => `you do not have permission to use ${path}`,
  EROFS: (path) => `${path} is on a read-only disk`,
  EISDIR: (path) => `${path} is a folder, not a file`,
  ENOTDIR: (path) => `${nearestExisting(path)} is a file, not a folder`,
  ENOENT: (path) => `${path} is missing, or cannot be made`,
  ELOOP: (path) => `${path} leads through links that go round in a circle`,
  ENAMETOOLONG: () => "the name is too long",
};

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

/** Why something failed, with the operating system's codes put into words. */
export function reasonOf(error: unknown): string {
  if (!isSystemError(error)) return messageOf(error);
  const { code = "", errno = 0, path } = error;
  const described = getSystemErrorMap().get(errno)?.[1] ?? error.message;
  return `${REASONS[code]?.(path ?? "it") ?? (path ? `${described}: ${path}` : described)}.`;
}
