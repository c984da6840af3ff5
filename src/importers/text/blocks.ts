import { isOneOf } from "../../rules/stats.ts";
import { ATTRIBUTES } from "../draft.ts";
import { checkCount } from "../limits.ts";
import { HAS_DICE } from "../values/amounts.ts";
import { scoredIn } from "../values/attributes.ts";
import { LOCATION_LINE } from "../values/locations.ts";
import { isNothing } from "../values/numbers.ts";
import { looseStats } from "../values/pools.ts";
import { GearHeading } from "./heading.ts";
import type { Piece } from "./pieces.ts";
import { isPartHeading, isTitle, isTwoPartTitle } from "./titles.ts";

/** The pieces of one entry, with the labels and attributes found in them. */
export interface Block {
  pieces: Piece[];
  signs: Set<string>;
}

interface Chunk extends Block {
  first: Piece;
  titled: boolean;
}

const ONCE_PER_ACTOR = ["alignment", "iq", "hp", "race", "occupation", "attributes", "requirements", "model", "crew"];
const OF_ACTORS = [
  ...ONCE_PER_ACTOR,
  ...ATTRIBUTES,
  "actions",
  "horrorFactor",
  "hpSdc",
  "sdcHp",
  "skills",
  "weaponSystems",
  "modifiers",
  "speed",
  "attacks",
];
const OF_ITEMS = [
  "damage",
  "megaDamage",
  "range",
  "payload",
  "rateOfFire",
  "duration",
  "savingThrow",
  "baseSkill",
  "locations",
];
const OF_EITHER = ["name", "level", "sdc", "mdc", "ppe", "isp", "armorRating", "weight", "cost"];
const ENTRY_LABELS = new Set([...OF_ACTORS, ...OF_ITEMS, ...OF_EITHER]);
/** Labels that a sheet may have above its first stats. */
const INTRODUCES = /^(?:player|otherName|race|occupation|general)$/;
const CORE_STATS = ["iq", "hp", "hpSdc", "sdcHp", "mdc", "requirements", "locations", "actions"];
/** `RECURS` lists labels that one block may well have twice, and `CLOSES` those that come late in a block. */
const RECURS = ["spd", "speed", "weight", "skills", "damage", "range"];
const CLOSES = ["actions", "skills", "attacks", "requirements", "weaponSystems"];
const CLASS_TITLE = /\b[orp]\.?c\.?c\b\.?\)?$/i;
const LEVEL_IN_PROSE = /\b(?:is|are) an? (?:\w{3,10}[ -]level|level \d)/i;

export const isActor = (signs: Set<string>): boolean => OF_ACTORS.some((sign) => signs.has(sign));

const isBeing = (signs: Set<string>) => ["iq", "hp", "hpSdc", "sdcHp", "requirements"].some((sign) => signs.has(sign));
const isMachine = (signs: Set<string>) =>
  !isBeing(signs) &&
  (signs.has("crew") ||
    (signs.has("locations") && ["model", "weaponSystems", "speed"].some((sign) => signs.has(sign))));
const hasScores = (signs: Set<string>) => ["iq", "attributes", "requirements"].some((sign) => signs.has(sign));

/** Whether a block is short lines that each give an item's stats. These make entries though they have no labels. */
function listsItems({ pieces }: Block): boolean {
  const rows = pieces.slice(0, 40).filter(({ text }) => text.length < 120 && (HAS_DICE.test(text) || /\d%/.test(text)));
  return rows.length > 1 && rows.length * 2 > Math.min(pieces.length, 40);
}

const isLeftOpen = (piece?: Piece) => Boolean(piece?.head.text && !piece.value.text && piece.label !== "general");
const namesSomething = ({ titled, first }: Chunk) => titled && (first.label === "name" || !isPartHeading(first));

function signsOf(piece: Piece, inRequirements: boolean): string[] {
  const { label } = piece;
  const scores = () => (inRequirements ? [] : scoredIn(piece.text));
  if (label === "attribute" || label === "attributes") return [label, ...scores()];
  if (label) return isNothing(piece.value.text) && piece.value.text ? [] : [label];
  if (/^main body/i.test(piece.text) && LOCATION_LINE.test(piece.text)) return ["locations"];
  if (isTitle(piece)) return [];
  const found = scores();
  const figures = looseStats(piece).map(({ figure }) => figure);
  if (figures.length && LEVEL_IN_PROSE.test(piece.text)) return ["level", "occupation", ...found, ...figures];
  const own = found.length > 1 || figures.includes("hp") || piece.text.length < 14;
  return own ? [...found, ...figures] : [];
}

/** A paragraph that runs on into the fields which open a block, as in a flattened page. */
function opensFlattened(pieces: Piece[], index: number): boolean {
  const first = pieces[index];
  if (!first || first.label || first.gap === "none" || first.gap === "inline") return false;
  const rest = pieces.slice(index + 1, index + 8);
  const end = rest.findIndex(({ gap }) => gap !== "inline");
  const line = end < 0 ? rest : rest.slice(0, end);
  return line.filter(({ label = "" }) => ONCE_PER_ACTOR.includes(label)).length > 1;
}

function* chunksOf(pieces: Piece[]): Generator<Chunk> {
  let chunk: Chunk | undefined;
  let inRequirements = false;
  for (const [index, piece] of pieces.entries()) {
    if (piece.label !== "attribute" && (piece.label || piece.gap !== "inline"))
      inRequirements = /^(?:requirements|modifiers)$/.test(piece.label ?? "");
    const signs = signsOf(piece, inRequirements);
    const startsLine = piece.gap !== "inline";
    const namedRun =
      startsLine &&
      !piece.label &&
      signs.length > 1 &&
      (signs.includes("iq") || signs.includes("hp")) &&
      !/^(?:[a-z]\.? ?){2,3}\b[.:]{0,2} ?\d|^\d|^hit|^level/i.test(piece.text);
    // A label in a run of blank fields is not a title.
    const isBlankField =
      piece.gap === "none" && isLeftOpen(piece) && [pieces[index - 1], pieces[index + 1]].some(isLeftOpen);
    const leadsIn = isLeftOpen(piece) && isPartHeading(piece) && pieces[index + 1]?.gap === "inline";
    const titled =
      opensFlattened(pieces, index) ||
      (isTitle(piece) && !isBlankField && !leadsIn) ||
      (piece.gap === "blank" && isTwoPartTitle(piece) && /^(?:level|range)$/.test(pieces[index + 1]?.label ?? "")) ||
      (piece.label === "name" && (startsLine || !chunk?.titled || chunk.signs.has("name"))) ||
      namedRun;
    const repeats = startsLine && signs.includes("iq") && chunk?.signs.has("iq");
    if (!chunk || titled || repeats || piece.gap === "blank" || piece.gap === "rule") {
      if (chunk) yield chunk;
      chunk = { first: piece, titled, pieces: [], signs: new Set() };
    }
    chunk.pieces.push(piece);
    for (const sign of signs) chunk.signs.add(sign);
  }
  if (chunk) yield chunk;
}

/** The labels from a title up to the next one, since blank lines may stand between all of a block's fields. */
function signsAhead(chunks: Chunk[], index: number): Set<string> {
  const signs = new Set<string>();
  const first = chunks[index];
  const isNamed = first !== undefined && namesSomething(first);
  for (const [offset, chunk] of chunks.slice(index, index + 40).entries()) {
    // A line or two of words straight under a title are its subtitle.
    const isSubtitle = chunk.first.gap === "none" && !signs.size && offset < 3 && first?.first.gap !== "none";
    const isPart = isNamed && !namesSomething(chunk);
    if (offset && ((chunk.titled && !isSubtitle && !isPart) || !first?.titled)) break;
    for (const sign of chunk.signs) if (ENTRY_LABELS.has(sign)) signs.add(sign);
  }
  return signs;
}

/** Whether a title with a being's or a machine's fields under it starts a new entry after another actor. */
function startsActor(block: Block, chunk: Chunk, ahead: Set<string>, repeated: string[]): boolean {
  const apart = chunk.first.gap !== "none";
  if (repeated.length > 1 || repeated.includes("name")) return true;
  if (apart && ahead.has("alignment") && ahead.has("iq") && block.signs.has("locations")) return true;
  if (!namesSomething(chunk) || chunk.first.numbered) return false;
  if (CLASS_TITLE.test(chunk.first.text)) return true;
  // Under a label with no value yet, a short line is that value.
  if (!CORE_STATS.some((sign) => block.signs.has(sign)) || isLeftOpen(block.pieces.at(-1))) return false;
  // A footnote or a heading may stand above more of the same block, but not above what opens one.
  if (isLeftOpen(chunk.first) || !ONCE_PER_ACTOR.some((sign) => ahead.has(sign))) return false;
  if (!apart && chunk.first.text.endsWith(".") && isTitle(chunk.first)) return false;
  if (repeated.some((sign) => !RECURS.includes(sign))) return ahead.size > 1;
  return CLOSES.some((sign) => block.signs.has(sign)) && ahead.size > (apart ? 2 : 4);
}

/** Whether a title with an item's fields under it starts a new entry, instead of belonging to the actor above. */
function startsItem(chunk: Chunk, ahead: Set<string>, repeated: string[], heading: GearHeading): boolean {
  if (chunk.first.numbered) return false;
  if (chunk.first.gap === "rule") return ahead.size > 1;
  if (heading.owns(ahead)) return false;
  if (repeated.includes("name")) return true;
  // A range alone may be a sensor's.
  const isFull = ahead.size > 1 && OF_ITEMS.some((sign) => sign !== "range" && ahead.has(sign));
  // With no blank line above it, it takes a catalogue's weight or price to set it apart.
  if (chunk.first.gap === "none") return isFull && ahead.size > 2 && (ahead.has("cost") || ahead.has("weight"));
  return (
    isFull ||
    repeated.some((sign) => sign === "mdc" || sign === "sdc") ||
    ahead.has("baseSkill") ||
    (ahead.has("mdc") && ahead.has("weight"))
  );
}

function startsEntry(block: Block, chunk: Chunk, ahead: Set<string>, heading: GearHeading): boolean {
  const apart = chunk.first.gap !== "none";
  if (![...block.signs].some((sign) => ENTRY_LABELS.has(sign))) return apart && chunk.titled && listsItems(block);
  const isWeapon = !isActor(block.signs) && ["range", "payload", "duration"].some((sign) => block.signs.has(sign));
  if (apart && isWeapon && isBeing(ahead)) return true;
  const repeated = [...ahead].filter((sign) => block.signs.has(sign));
  if (!chunk.titled)
    return repeated.filter((sign) => isOneOf(ATTRIBUTES, sign)).length > 2 && !chunk.first.head.text.includes("(");
  if (repeated.some((sign) => ONCE_PER_ACTOR.includes(sign))) return true;
  if (!isActor(block.signs)) {
    const isNewActor =
      isActor(ahead) &&
      (apart || ahead.size > 4 || OF_ITEMS.some((sign) => sign !== "locations" && block.signs.has(sign)));
    return (
      repeated.length > 0 ||
      ((!chunk.first.head.text || chunk.first.label === "name") && (isNewActor || (apart && ahead.size > 1)))
    );
  }
  const beingAndMachine = (being: Set<string>, machine: Set<string>) => isBeing(being) && isMachine(machine);
  if (apart && (beingAndMachine(ahead, block.signs) || beingAndMachine(block.signs, ahead))) return true;
  if (apart && ahead.has("locations") && ahead.has("speed")) return true;
  if (apart && hasScores(block.signs) && hasScores(ahead)) return true;
  return isActor(ahead) ? startsActor(block, chunk, ahead, repeated) : startsItem(chunk, ahead, repeated, heading);
}

/** Divides a paste into entries. One starts at a title whose fields the entry above already has, or could not have. */
export function splitBlocks(pieces: Piece[]): Block[] {
  const chunks = [...chunksOf(pieces)];
  let block: Block = { pieces: [], signs: new Set() };
  const blocks = [block];
  let heading = new GearHeading();
  /** Where the titles and prose above the next fields begin, and the signs of the entry above as they were there. */
  let preamble: { at: number; signs: Set<string> } | undefined;
  chunks.forEach((chunk, index) => {
    const ahead = signsAhead(chunks, index);
    const opening = preamble && block.pieces[preamble.at];
    const candidate =
      opening && chunk.titled && chunk.first.gap === "none"
        ? { ...chunk, first: { ...chunk.first, gap: opening.gap } }
        : chunk;
    if (ahead.size && startsEntry(block, candidate, ahead, heading)) {
      const takesPreamble =
        chunk.first.gap === "none" || opening?.text === chunk.first.text || chunk.first.label === "name";
      const taken = preamble && takesPreamble ? block.pieces.splice(preamble.at) : [];
      if (preamble && takesPreamble) block.signs = preamble.signs;
      block = { pieces: taken, signs: new Set(taken.flatMap(({ label }) => label ?? [])) };
      blocks.push(block);
      checkCount(blocks.length);
      heading = new GearHeading();
      preamble = undefined;
    }
    const opens = chunk.first.gap !== "none" && (chunk.titled || /^(?:player|general)$/.test(chunk.first.label ?? ""));
    if ([...chunk.signs].some((sign) => !INTRODUCES.test(sign))) preamble = undefined;
    else if (opens && !isLeftOpen(block.pieces.at(-1)))
      preamble = { at: block.pieces.length, signs: new Set(block.signs) };
    for (const piece of chunk.pieces) {
      block.pieces.push(piece);
      heading.pass(piece);
    }
    for (const sign of chunk.signs) block.signs.add(sign);
  });
  return blocks;
}
