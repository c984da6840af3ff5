/** Builds and levels up a character on the rules core, from the compendium items. */
import { afterAll } from "vitest";
import { packEntries } from "../../../scripts/pack-documents.ts";
import { finished } from "../../../src/rules/advancement/advance.ts";
import { planBuild } from "../../../src/rules/advancement/build.ts";
import { rolledFrom } from "../../../src/rules/advancement/saved-rolls.ts";
import { planLevelUp, planUndo } from "../../../src/rules/advancement/level-up.ts";
import { parseDice } from "../../../src/rules/dice/parse.ts";
import { derive } from "../../../src/rules/engine/derive.ts";
import { total } from "../../../src/rules/message.ts";
import { statOf } from "../../../src/rules/fighter.ts";
import { rulebook } from "../../../src/rules/registry.ts";
import { makeActor, makeItem } from "../../../src/rules/shapes/make.ts";
import { ratingTerms } from "../../../src/rules/skills/rating.ts";
import { useTranslations } from "../../../src/rules/localize.ts";
import { english, sentenceFor } from "../../support/english.ts";

/** Makes the rules core translate its errors and stored text into English, until this test file ends. */
export function useEnglish() {
  useTranslations(sentenceFor);
  afterAll(() => useTranslations(() => undefined));
}

const packs = await Promise.all(["origins", "skills", "training", "armory", "powers"].map(packEntries));

/** Every shipped item, with its name for an id. */
export const SHIPPED = packs.flat().map(makeItem);

/** A copy of a shipped item, with some fields changed. */
export function shipped(name, changes = {}) {
  const item = SHIPPED.find((entry) => entry.name === name);
  return makeItem({ ...item, system: { ...item.system, ...changes } });
}

/** An unbuilt character, Wren. Dice come from `faces` by key, and otherwise show 3 (50 on percentile dice). */
export function newCharacter({ options = {}, extra = [], system = {}, items = [], build = {}, faces = {} } = {}) {
  const table = { book: rulebook(options), catalogue: [...extra.map(makeItem), ...SHIPPED] };
  const draft = { race: "Human", class: "Verge Runner", column: "first", ...build };
  const sketch = {
    name: "Wren",
    type: "character",
    system: { alignment: "scrupulous", ...system, build: draft },
    items,
  };
  const character = makeActor(sketch);
  const rollAll = (planner) => {
    for (let plan = planner(table, character); ; plan = planner(table, character)) {
      if (!plan.pendingRolls.length) return plan;
      for (const wanted of plan.pendingRolls) {
        const usual = ({ count, sides }) => Array(count).fill(sides === 100 ? 50 : Math.min(3, sides));
        const shown = faces[wanted.key] ? [faces[wanted.key]] : parseDice(wanted.dice).groups.map(usual);
        character.system.build.rolls.push(rolledFrom(wanted, shown));
      }
    }
  };
  const raise = ({ raised }) => {
    for (const { item, by } of raised) character.items.find(({ id }) => id === item).system.total += by;
  };
  const make = (plan) => {
    character.system = finished(
      plan,
      plan.items.map(({ id }) => id),
    );
    character.items.push(...plan.items);
    raise(plan);
    return plan;
  };
  const fighter = () => derive(table.book, character);
  return {
    table,
    character,
    plan: () => rollAll(planBuild),
    nextLevel: () => rollAll(planLevelUp),
    finish: () => make(rollAll(planBuild)),
    levelUp: () => make(rollAll(planLevelUp)),
    undo() {
      const undo = planUndo(table.book, character);
      character.system = undo.system;
      character.items = character.items.filter((item) => !undo.items.includes(item));
      raise(undo);
    },
    pick: (slot, id, subject = "") => character.system.build.picks.push({ slot, id, subject }),
    stat: (stat) => statOf(fighter(), stat),
    item: (name) => character.items.find((item) => item.name === name),
    percent(name, second) {
      const skill = character.items.find((item) => item.name === name);
      return total(ratingTerms(table.book, fighter(), skill, second));
    },
  };
}

/** The English for a plan's problems of one kind. By default, these are the rules that it breaks. */
export function problemsOf({ problems }, kind = "rule") {
  return problems.filter((problem) => problem.kind === kind).map(({ message }) => english(message));
}

/** A race and a class with only the given fields. */
export const folk = (system) => ({ name: "Folk", type: "race", system });
export const grunt = (system) => ({ name: "Grunt", type: "class", system: { related: 0, secondary: 0, ...system } });

/** A `newCharacter` of the race Folk and the class Grunt. `race` and `career` give their fields. */
export const recruit = ({ race, career, extra = [], build, ...rest } = {}) =>
  newCharacter({
    extra: [folk(race), grunt(career), ...extra],
    build: { race: "Folk", class: "Grunt", ...build },
    ...rest,
  });
