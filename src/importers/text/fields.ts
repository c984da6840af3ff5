import type { Builder } from "../builder.ts";
import { after, cut, firstMatch, type Slice, split } from "../slice.ts";
import { readScores, type ScoreUse } from "../values/attributes.ts";
import { bonusesIn, readActions, readLabelledBonus } from "../values/bonuses.ts";
import { COUNT, findMeasure, findNumber, MPH, pattern } from "../values/numbers.ts";
import { readStat, readTwoPools } from "../values/pools.ts";
import {
  readClassAfterLevel,
  readExperience,
  readLevel,
  readLooseAlignment,
  readOccupation,
  readWords,
} from "./identity.ts";
import { readCost, readWeight } from "./item.ts";
import type { Piece } from "./pieces.ts";

const LEADING_COUNT = pattern(String.raw`^(?:[a-z]{1,12} ){0,3}?(${COUNT})(?!%)`);
const MEDIA = [
  ["air", /\bfl[yi]|\bair\b/i],
  ["water", /swim|water/i],
] as const;
const SPEEDS = { groundSpeed: "ground", airSpeed: "air", waterSpeed: "water" } as const;

/** Reads a field that is the actor's own, whatever stands above it. */
export function readOwnField(builder: Builder, piece: Piece, use: ScoreUse): void {
  const { draft } = builder;
  const { label, value } = piece;
  switch (label) {
    case "race":
    case "alignment":
    case "model":
      return readWords(builder, label, value);
    case "occupation":
      return draft.kind === "machine" ? undefined : readOccupation(builder, value);
    case "level":
      readLevel(builder, value);
      readLooseAlignment(builder, value);
      return readClassAfterLevel(builder, value);
    case "experience":
      return readExperience(builder, value);
    case "attribute":
      return readScores(builder, piece, use);
    case "hp":
    case "ppe":
    case "isp":
    case "horrorFactor":
    case "armorRating":
      return readStat(builder, label, value);
    case "hpSdc":
      return readTwoPools(builder, ["hp", "sdc"], value);
    case "sdcHp":
      return readTwoPools(builder, ["sdc", "hp"], value);
    case "actions":
      return readActionCount(builder, value);
    case "style": {
      readActions(builder, value);
      const style = cut(value, 0, /[,(;]|(?<=[a-z]{3})\. | or | and | - |$/.exec(value.text)?.index);
      return /^[+\d]|attacks/i.test(style.text) ? undefined : readWords(builder, "handToHand", style);
    }
    case "bonus":
      // "Strike (ranged)" has a condition.
      if (/\((?!(?:hth|h2h|hand to hand|melee|total)\))/i.test(piece.head.text)) return;
      return readLabelledBonus(builder, bonusesIn(piece.head.text), value);
    case "speed":
      if (draft.kind !== "machine" && draft.attributes?.spd === undefined) readScores(builder, piece, use);
      for (const part of split(value, /[,;] |\. (?=[A-Z])| (?:and|or) /g))
        readSpeed(builder, firstMatch(MEDIA, part.text) ?? "ground", part);
      return;
    case "groundSpeed":
    case "airSpeed":
    case "waterSpeed":
      return readSpeed(builder, SPEEDS[label], value);
    case "crew": {
      const crew = findNumber(value, LEADING_COUNT);
      return crew && builder.put(draft, "crew", crew.value, crew);
    }
    case "weight":
      // Below a list of gear, a weight is that of the last item.
      return !draft.armor && !draft.weapons?.some(({ natural }) => !natural) ? readWeight(builder, value) : undefined;
    case "cost":
      return draft.kind === "machine" ? readCost(builder, value) : undefined;
  }
}

export function readSpeed(builder: Builder, medium: "ground" | "air" | "water", value: Slice): void {
  const speed = findMeasure(builder.remaining(value), MPH);
  if (speed && builder.draft.speeds?.[medium] === undefined)
    builder.put(builder.group("speeds"), medium, speed.value, speed);
}

export function readActionCount(builder: Builder, value: Slice): void {
  const count = findNumber(value, LEADING_COUNT);
  if (!count || /\+|additional|add\b/i.test(count.text)) return;
  const columns = /^ \d{1,2}$/.test(after(value, count).text);
  if (columns) builder.warn("TwoColumns");
  builder.put(
    builder.draft,
    "actions",
    count.value,
    count,
    columns || /^(?:-| to | or )\d/.test(after(value, count).text),
  );
}
