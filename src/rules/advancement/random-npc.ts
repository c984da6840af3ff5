import { derive } from "../engine/derive.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase } from "../message.ts";
import { statOf, type ActorData, type ItemData } from "../fighter.ts";
import { ACTOR_SHAPES } from "../shapes/actors.ts";
import { HIGHEST_LEVEL } from "../shapes/common.ts";
import { byKey, fill } from "../shapes/fill.ts";
import { ATTRIBUTES, BONUSES, COMBAT_BONUSES, isOneOf, POOLS } from "../stats.ts";
import { toText } from "../localize.ts";
import { deriveCharacter, type Character, type BuildContext } from "./advance.ts";
import { planBuild } from "./build.ts";
import { entriesOf } from "./catalogue.ts";
import { minimumsOf, whyRaceBarsClass } from "./eligibility.ts";
import { rollWith } from "./saved-rolls.ts";
import { oneOf, randomPicks } from "./random-picks.ts";

export interface NpcOptions {
  career: ItemData<"class">;
  level: number;
  /** When absent, a random race that the class allows. */
  race?: ItemData<"race"> | undefined;
}

/** Converts a character to an NPC, whose sheet lists totals. Equipment is left out of them, as it still adds on top. */
export function toNpc(book: Rulebook, character: Character): ActorData<"npc"> {
  const background = character.items.filter((item) => !("equipped" in item.system));
  const bare = deriveCharacter(book, { ...character, items: background });
  const { level, strength, psychic, horrorFactor, regeneration } = character.system;
  const system = fill(ACTOR_SHAPES.npc, {
    level,
    strength,
    psychic,
    horrorFactor,
    regeneration,
    attributes: byKey(ATTRIBUTES, (attribute) => Math.max(0, statOf(bare, attribute))),
    ...byKey(POOLS, (pool) => ({ value: character.system[pool].value, max: Math.max(0, statOf(bare, pool)) })),
    bonuses: byKey(BONUSES, (bonus) => (isOneOf(COMBAT_BONUSES, bonus) ? statOf(bare, bonus) : 0)),
  });
  const npc: ActorData<"npc"> = { ...character, type: "npc", system, items: background };
  // Rules still add to some NPC totals, and attribute bonuses stop once a total is listed, so this takes two passes.
  for (let pass = 0; pass < 2; pass++) {
    const listed = derive(book, npc);
    for (const bonus of BONUSES) system.bonuses[bonus] += statOf(bare, bonus) - statOf(listed, bonus);
  }
  return { ...npc, items: character.items };
}

/** Builds a character with random choices. Scores that fall short of the class are raised to its minimums. */
export function randomCharacter(
  context: BuildContext,
  { career, level, race }: NpcOptions,
  random: () => number,
): Character {
  if (!Number.isInteger(level) || level < 1 || level > HIGHEST_LEVEL) {
    throw new RuleError("Refusal.OutOfRange", { field: phrase("Builder.Npc.level"), min: 1, max: HIGHEST_LEVEL });
  }
  const races = entriesOf(context.catalogue, "race").filter((each) => !whyRaceBarsClass(career, each).length);
  const common = races.filter(({ system }) => !system.restricted);
  const chosenRace = race ?? oneOf(common.length ? common : races, random);
  if (!chosenRace) throw new RuleError("Refusal.NoRaceFor", { name: career.name });
  const name = toText(phrase("Builder.NpcName", { race: chosenRace.name, career: career.name }));
  const system = fill(ACTOR_SHAPES.character, {
    level,
    build: { race: chosenRace.id, class: career.id, column: "first" },
  });
  const character: Character = { id: "", name, type: "character", system, items: [], conditions: [], effects: [] };
  const rollAll = () => {
    for (let plan = planBuild(context, character); ; plan = planBuild(context, character)) {
      if (!plan.pendingRolls.length) return plan;
      system.build.rolls.push(...plan.pendingRolls.map((pendingRoll) => rollWith(random, pendingRoll)));
    }
  };
  const { scores } = rollAll();
  const minimums = minimumsOf(career, context.book);
  system.attributes = byKey(ATTRIBUTES, (key) => Math.max(scores?.[key] ?? 0, minimums[key]));
  system.build.column = "sheet";
  system.build.picks = randomPicks(rollAll(), context.catalogue, random);
  const { derived: _derived, ...made } = rollAll().after;
  return made;
}

export function randomNpc(context: BuildContext, options: NpcOptions, random: () => number): ActorData<"npc"> {
  return toNpc(context.book, randomCharacter(context, options, random));
}
