export type * from "./draft.ts";
export { KINDS, WEAPON_TYPES } from "./draft.ts";
export { checkSize, MAX_ENTRIES, MAX_SIZE } from "./limits.ts";
export { type SkillMatch, skillMatcher } from "../rules/advancement/likeness.ts";
export { ImportError, type Message } from "./messages.ts";
export { decodeFile, readFile, readSteps, readText } from "./read.ts";
export { type ItemDraft, writeCsv } from "./csv/write.ts";
