// The fixture was written by the first release: a psychic of level 3, and what each of seven commands did to her.
import { expect, test } from "vitest";
import { applyChanges, derive, hasTrait, makeActor, playCommand } from "../../../src/rules/index.ts";
import { resolveLanding, rulebook, statOf } from "../../../src/rules/index.ts";
import { reversed } from "../../../src/rules/engine/changes.ts";
import { migrate } from "../../../src/rules/shapes/migrate.ts";
import { start, steps } from "../../fixtures/powers-format-1.json";

const book = rulebook({ knockdown: false });
const kept = () => structuredClone(start);

/** As she was saved after some commands. */
function savedAfter(count) {
  const { conditions, ...system } = structuredClone(steps[count - 1]?.after ?? { conditions: [] });
  return { ...kept(), conditions, system: { ...kept().system, ...system } };
}

const castOn = ({ conditions, system: { boons, ward, timers } }) => ({ boons, ward, timers, conditions });

test.each([
  ["kept as plain data", kept],
  ["made afresh", () => makeActor(kept())],
])("an actor %s has her grants and unlocks", (_name, make) => {
  const ann = derive(book, make());
  const stats = ["actions", "strike", "parry", "spd"].map((stat) => statOf(ann, stat));
  expect([stats, hasTrait(ann, "autoDodge")]).toEqual([[4, 2, 0, 48], true]);
});

test("her powers play as they did, and the old fields can still be read", () => {
  const ann = makeActor(kept());
  for (const { command, after } of steps) {
    const given = command.kind === "endBoon" ? { boon: "Might" } : command.given;
    // A hindrance no longer falls on its caster for want of a target.
    const targets = command.item === "Hush" ? [{ id: "Ann" }] : [];
    playCommand(book, [ann], { actor: "Ann", targets, ...command, given });
    const { boons, ward, conditions } = castOn(ann);
    expect({ boons, ward, conditions }).toEqual({ boons: after.boons, ward: after.ward, conditions: after.conditions });
  }
  expect(ann.items[1].system.grants).toEqual(start.items[1].system.grants);
  expect(ann.items[0].system.unlocks).toEqual(start.items[0].system.unlocks);
});

test("plain data that was saved in mid-fight goes on", () => {
  const ann = savedAfter(4);
  playCommand(book, [ann], { kind: "damage", actor: "Ann", given: { damage: "18 MD" } });
  expect([statOf(ann, "ps"), ann.system.hp.value]).toEqual([20, 20]);
  playCommand(book, [ann], { kind: "wait", actor: "Ann", given: { minutes: 2 } });
  expect([statOf(ann, "ps"), ann.conditions, ann.system.running]).toEqual([10, [], []]);
});

test("bonuses and a field whose conditions were taken off by hand stay off", () => {
  const ann = makeActor({ ...savedAfter(2), conditions: [] });
  playCommand(book, [ann], { kind: "cast", actor: "Ann", item: "Hush", targets: [{ id: "Ann" }] });
  expect([statOf(ann, "ps"), ann.system.running.map(({ name }) => name)]).toEqual([10, ["Hush"]]);
});

test.each(steps.map((step, index) => [index + 1, step]))("old receipt %i applies and reverses", (count, step) => {
  const [before, after] = [count - 1, count].map((each) => makeActor(savedAfter(each)));
  const byName = ({ system }) => system.running.toSorted((first, second) => first.id.localeCompare(second.id));
  const forward = makeActor(savedAfter(count - 1));
  applyChanges(forward, step.changes);
  expect(byName(forward)).toEqual(byName(after));
  applyChanges(after, reversed(step.changes));
  expect(byName(after)).toEqual(byName(before));
});

test("a power that was still on its way lands", () => {
  const ann = makeActor(kept());
  for (const { reaches } of steps.slice(0, 3))
    applyChanges(ann, resolveLanding(book, { actor: () => ann }, { ...reaches[0], kind: "cast" }, []).changes);
  expect([ann.system.ward.value, statOf(ann, "ps"), ann.conditions]).toEqual([24, 20, ["warded", "altered", "dazed"]]);
});

test.each([
  ["one cell", { grants: { a: { amount: 3 } } }, { a: { amount: 3 } }],
  ["a deletion", { unlocks: { "-=a": null } }, { "-=trait-a": null }],
  ["a new row", { grants: { a: { stat: "ps", sets: true } } }, { a: { kind: "stat", how: "set", when: "always" } }],
])("an update of %s becomes the same update of a row", (_name, update, effects) => {
  const migrated = migrate(structuredClone(update), "gear");
  expect(migrated).toMatchObject({ effects });
  expect(Object.keys(migrated)).toEqual(["effects"]);
  expect("kind" in Object(Object.values(migrated.effects)[0])).toBe("kind" in Object(Object.values(effects)[0]));
});

test("a token's old field, once converted, is not brought back by the keys that its difference still holds", () => {
  const { ward } = steps[0].after;
  expect(migrate({ ward }, "npc", 1).running).toMatchObject([{ name: "Shell" }]);
  expect(migrate({ format: 2, ward, running: [] }, "npc")).toEqual({ format: 2, running: [] });
});
