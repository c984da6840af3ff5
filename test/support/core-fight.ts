/** Actors, items and a fight with shorthands, for tests of the Core rules. */
import type { PackActor, PackItem } from "../../packs/entry.ts";
import type { Strike } from "../../src/rules/attack/strike.ts";
import { offersFor } from "../../src/rules/engine/command-rule.ts";
import { total } from "../../src/rules/message.ts";
import { itemById, type ItemSystem, type ItemType } from "../../src/rules/fighter.ts";
import { actionsLeft } from "../../src/rules/round/actions.ts";
import type { PartialActor, PartialItem } from "../../src/rules/shapes/make.ts";
import { full } from "./actors.ts";
import { allEnglish, english, resultLine } from "./english.ts";
import { fight, type CommandSketch, type FightOptions, type PlayOptions, type Script } from "./fight.ts";

type SystemOf<Type extends ItemType> = PackItem<Type>["system"];
type PersonSketch = PackActor<"character">["system"] & Pick<PartialActor, "items" | "conditions">;
type Profile = Partial<ItemSystem<"gun">["profiles"][string]>;
type GunSketch = SystemOf<"gun"> & Pick<Profile, "damage" | "scale"> & { profile?: Profile };

const item = <Type extends ItemType>(type: Type, name: string, system: SystemOf<Type>): PartialItem => ({
  name,
  type,
  system,
});

/** A character with no bonuses: 30 H.P., 100 S.D.C., four actions and free parries, unless `system` says otherwise. */
export function person(
  name: string,
  { items = [], conditions = [], traits = [], ...system }: PersonSketch = {},
): PartialActor {
  const usual = { hp: full(30), sdc: full(100), traits: ["trained", ...traits] };
  const bonuses = { actions: 2, ...system.bonuses };
  return { name, type: "character", system: { ...usual, ...system, bonuses }, items, conditions };
}

export const weapon = (name: string, system: SystemOf<"weapon"> = {}) => item("weapon", name, system);
export const gun = (name: string, { damage = "1D6", scale = "sdc", profile, ...system }: GunSketch = {}) =>
  item("gun", name, { profiles: { main: { damage, scale, ...profile } }, ...system });
export const armor = (points: number, system?: SystemOf<"armor">) =>
  item("armor", "Armour", { locations: { body: full(points) }, ...system });
export const forcefield = (tech: ItemSystem<"forcefield">["tech"], points: number, system?: SystemOf<"forcefield">) =>
  item("forcefield", "Field", { tech, capacity: full(points), ...system });
export const skill = (key: string, base: number) => item("skill", key, { key, base });

/**
 * A `fight` that translates every result into English, so a missing string or an unfilled placeholder fails the test.
 * The first actor acts, and attacks the second, unless a command says otherwise.
 */
export function coreFight(actors: PartialActor[], setting?: FightOptions) {
  const table = fight(actors, setting);
  const [actor = "", target] = actors.map(({ name }) => name);

  function summarize(played: ReturnType<typeof table.play>) {
    const reports = [played.opening, ...played.landings].map(({ report }) => report);
    allEnglish([reports, played.questions, played.blows]);
    const [blow] = played.blows;
    return {
      ...played,
      result: resultLine(...reports),
      working: played.lines.map(english),
      /** The names of the lines under the card's Working heading. */
      steps: played.lines.map(({ key }) => key.replace("Line.", "")),
      /** The values that fill in the line with this name. */
      said: (step: string) => played.lines.find(({ key }) => key.replace("Line.", "") === step)?.data,
      title: played.opening.report.title && english(played.opening.report.title),
      blow,
      bonus: blow?.terms && total(blow.terms),
      /** The choices in the first question, which is usually how to defend. */
      offered: played.questions[0]?.choices.map(({ id }) => id),
    };
  }

  const play = (command: CommandSketch, script?: Script, how?: PlayOptions) =>
    summarize(table.play({ actor, ...command }, script, how));
  const asAttack = (sketch: Partial<CommandSketch> = {}): CommandSketch => ({
    kind: "attack",
    actor,
    ...(sketch.targets ? {} : { target }),
    ...sketch,
  });
  const preview = (sketch?: Partial<CommandSketch>) => {
    const seen = table.preview(asAttack(sketch));
    allEnglish(seen);
    const ids = seen.fields.map(({ id }) => id);
    const field = (id: string) => seen.fields.find((each) => each.id === id);
    // Each command has its own kind of data, and tests read this only for attacks.
    const blow = seen.reaches[0]?.data as Partial<Strike> | undefined;
    return {
      ...seen,
      ids,
      blow,
      refused: seen.refusal && english(seen.refusal),
      cause: seen.refusal?.key.replace("Refusal.", ""),
      field,
      bonus: blow?.terms && total(blow.terms),
      dodge: blow?.dodgeTerms && total(blow.dodgeTerms),
      /** The choices of a dialog input that can be picked now. */
      open(id: string) {
        const input = field(id);
        if (!input || !("choices" in input)) throw new Error(`The dialog has no list of choices named ${id}`);
        return input.choices.filter(({ blocked }) => !blocked).map((choice) => choice.id);
      },
    };
  };

  return {
    ...table,
    play,
    preview,
    attack: (sketch?: Partial<CommandSketch>, script?: Script, how?: PlayOptions) =>
      play(asAttack(sketch), script, how),
    nextMelee: (script?: Script) => summarize(table.nextMelee(script)),
    endFight() {
      for (const { name } of actors) delete table.actor(name).melee;
      return play({ kind: "endFight", actor: "", targets: actors.map(({ name }) => ({ id: name })) });
    },
    /** The actions that an actor has left in this melee. */
    left: (id: string) => actionsLeft(table.fighter(id)),
    conditions: (id: string) => table.actor(id).conditions,
    /** The points that an actor has lost from S.D.C., H.P. and M.D.C. together. */
    hurt(id: string) {
      const { sdc, hp, mdc } = table.actor(id).system;
      return [sdc, hp, mdc].reduce((sum, { value, max }) => sum + max - value, 0);
    },
    /** The commands that the sheet offers for an actor, or for one of its items. */
    buttons(id: string, itemId = "") {
      const fighter = table.fighter(id);
      const offers = offersFor(table.book, fighter, itemById(fighter, itemId));
      allEnglish(offers);
      return offers.map(({ kind }) => kind);
    },
  };
}

/**
 * Fills the gaps in a script. Every die shows its highest face, so that a percentile chance such as knockdown misses.
 * Every question gets its last choice, which for a defender is no defence.
 */
export const MAX_ROLLS: PlayOptions = {
  unscripted: (ask) => ("choices" in ask ? (ask.choices.at(-1)?.id ?? "") : ask.sides),
};
