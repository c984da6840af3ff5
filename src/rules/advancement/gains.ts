import { POOLS, type Pool } from "../stats.ts";
import { printDice } from "../dice/parse.ts";
import { phrase } from "../message.ts";
import type { ItemData, ItemSystem } from "../fighter.ts";
import type { Calling, PsionicGift } from "./fields.ts";
import type { SavedRolls } from "./saved-rolls.ts";
import type { Gain } from "./pools.ts";

/** What decides a character's pools and picks. */
export interface Background {
  race: ItemData<"race"> | undefined;
  career: ItemData<"class"> | undefined;
  gift: PsionicGift;
  age: number;
}

type Source = Omit<Gain, "level" | "amount">;

const HIT_DIE = "1D6";
const CALLING_SDC: Record<Calling, string> = {
  menAtArms: "1D4x10",
  adventurer: "4D6",
  scholar: "4D6",
  mage: "4D6",
  psychic: "3D6",
};
const PPE_BASES = { cyborg: "1D4", faerie: "6D6", elf: "5D6", beast: "4D6", other: "3D6", giant: "1D4x10", none: "" };

/** A psychic's I.S.P. and number of powers, where race and class give none. These numbers are our own. */
export const GIFTS = {
  minor: { start: "2D6", perLevel: "1D6", powers: 2 },
  major: { start: "4D6", perLevel: "2D4", powers: 4 },
  master: { start: "8D6", perLevel: "2D6", powers: 6 },
};

export function ppeBase(kind: ItemSystem<"race">["ppeBase"], age: number): string {
  if (kind !== "human") return PPE_BASES[kind];
  if (age <= 13) return "6D6+6";
  return age <= 19 ? "4D6" : "3D6";
}

function sourcesAt(first: boolean, { race, career, gift, age }: Background): Source[] {
  const common = (pool: Pool, dice: string, attribute: Gain["attribute"] = "none"): Source => ({
    pool,
    dice,
    source: "",
    attribute: first ? attribute : "none",
  });
  const origins = [race, career].filter((origin) => origin !== undefined);
  const gives = (pool: Pool) => origins.some(({ system }) => system.pools[pool].start);
  const sources = origins.flatMap(({ name, system }) =>
    POOLS.map((pool) => {
      const { start, perLevel, attribute } = system.pools[pool];
      return { ...common(pool, first ? start : perLevel, attribute), source: name };
    }),
  );
  if (!gives("mdc")) {
    const calling = career?.system.calling ?? (race?.system.psionics === "master" ? "psychic" : "adventurer");
    sources.unshift(common("sdc", first ? CALLING_SDC[calling] : ""));
    if (!origins.some(({ system }) => system.ownHitPoints)) sources.unshift(common("hp", HIT_DIE, "pe"));
  }
  if (first && race) sources.push(common("ppe", ppeBase(race.system.ppeBase, age)));
  if (gift !== "none" && !gives("isp")) sources.push(common("isp", GIFTS[gift][first ? "start" : "perLevel"], "me"));
  return sources.filter(({ dice, attribute }) => dice || attribute !== "none");
}

/** What one level adds to the pools. Dice that have not been rolled yet count as 0. */
export function gainsAt(
  level: number,
  background: Background,
  savedRolls: SavedRolls,
  skipped: readonly Pool[] = [],
): Gain[] {
  const sources = sourcesAt(level === 1, background).filter(({ pool }) => !skipped.includes(pool));
  return sources.map((source) => {
    const gain = { ...source, level, dice: source.dice && printDice(source.dice), amount: 0 };
    if (!gain.dice) return gain;
    const from = gain.source && (gain.source === background.career?.name ? "class" : "race");
    const when = phrase(from ? "Builder.Roll.levelOf" : "Builder.Roll.level", { source: gain.source, level });
    const label = phrase("Builder.Roll.gain", { stat: phrase(`Stat.${gain.pool}`), source: when });
    const rolled = savedRolls.read({ step: "finish", key: `${gain.pool}.${level}.${from}`, dice: gain.dice, label });
    return { ...gain, amount: rolled?.total ?? 0 };
  });
}
