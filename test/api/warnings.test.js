import { expect, test } from "vitest";
import { freshRules } from "./module-host.js";

const run = () => {};
const step = { id: "mine", stage: "heat", run };

test.each([
  ["a misspelt pipeline", { attacks: [step] }, "“attacks”"],
  ["a misspelt key of a step", { attack: [{ ...step, alway: true }] }, "“alway”"],
  ["a misspelt key of another entry", { conditions: [{ id: "mine", icon: "a", breif: true }] }, "“breif”"],
  ["replacing what is not there", { attack: [{ ...step, replaces: ["nosuch"] }] }, "“nosuch”"],
  ["replacing another pipeline's step", { attack: [{ ...step, replaces: ["hitTest"] }] }, "“hitTest”"],
  ["wrapping what is not there", { attack: [{ id: "mine", wrap: "strikeRol", run }] }, "“strikeRol”"],
  ["following what is not there", { attack: [{ id: "mine", after: "amo", run }] }, "“amo”"],
  ["overriding what is not there", { attack: [{ ...step, override: true }] }, "“override”"],
  ["reusing a step's id", { attack: [{ ...step, id: "ammunition" }] }, "“ammunition”"],
  ["using one id twice", { attack: [step, { ...step, stage: "cost" }] }, "reuses the id “mine”"],
  ["reusing a command's id", { commands: [{ id: "reload", icon: "a", open: run }] }, "“reload”"],
  ["reusing the id of a step that is switched off", { attack: [{ ...step, id: "deadly" }] }, "“deadly”"],
  ["a preset with an unknown option", { presets: [{ id: "mine", options: { lokcs: false } }] }, "“lokcs”"],
  ["two anchors", { attack: [{ id: "mine", wrap: "strikeRoll", before: "strikeRoll", run }] }, "wrap, before"],
  ["an async step", { attack: [{ ...step, run: async () => {} }] }, "async"],
  ["a set with no id", { id: undefined }, "no “id”"],
  ["an id that is kept for Leyfall", { attack: [{ ...step, id: "lf-mine" }] }, "“lf-mine”"],
])("%s is registered, with one warning that names it", async (_what, entries, named) => {
  const { registerRules, rulebook, warnings } = await freshRules();
  registerRules({ id: "module", ...entries });
  rulebook();
  expect(warnings).toEqual([expect.stringContaining(named)]);
});

test("a reused id still takes the earlier step's place, and in silence once that is declared", async () => {
  for (const [declared, count] of [
    [{}, 1],
    [{ override: true }, 0],
  ]) {
    const { registerRules, rulebook, shoot, ann, warnings } = await freshRules();
    registerRules({ id: "module", attack: [{ ...step, id: "ammunition", ...declared }] });
    shoot(rulebook(), {}, { mode: "long" });
    expect([ann.items[0].system.ammo.value, warnings.length]).toEqual([20, count]);
  }
});

test("an entry that replaces itself is told how to override instead", async () => {
  const { registerRules, warnings } = await freshRules();
  registerRules({ id: "module", attack: [{ ...step, id: "ammunition", replaces: ["ammunition"] }] });
  expect(warnings.at(-1)).toMatch(/left out too.*override: true/);
});

test("one module is warned of reusing another's id, but not of its own variants or another kind's id", async () => {
  const { registerRules, warnings } = await freshRules();
  registerRules({ id: "first", attack: [step, { ...step, when: () => false }], landing: [{ ...step, stage: "hit" }] });
  expect(warnings).toEqual([]);
  registerRules({ id: "second", attack: [{ ...step }] });
  expect(warnings).toEqual([expect.stringContaining("second: attack.mine reuses")]);
});

test("an unknown option, and a value that an option does not take, are named and change nothing", async () => {
  const { rulebook, warnings } = await freshRules();
  const book = rulebook({ lokcs: false, locks: "no" });
  expect(book.defences.map(({ id }) => id)).toContain("lock");
  expect(warnings).toEqual([expect.stringContaining("“lokcs”"), expect.stringContaining('“locks” cannot be "no"')]);
});

test("an input that no rule reads is named, however the command is played", async () => {
  const { rulebook, shoot, makeCommand, resolveOpening, ann, warnings } = await freshRules();
  shoot(rulebook(), {}, { mode: "three", modifier: 1, light: "dim" });
  expect(warnings).toEqual([]);

  shoot(rulebook(), {}, { mdoe: "three" });
  expect(ann.items[0].system.ammo.value).toBe(20 - 3 - 1);
  const command = makeCommand({ kind: "attack", actor: "Ann", item: "Rifle", given: { mdoe: "three" } });
  const strike = { key: "strike", by: "Ann", sides: 20, faces: [9] };
  for (const answers of [[], [strike]]) resolveOpening(rulebook(), { actor: () => ann }, command, answers);
  expect(warnings).toEqual(Array(2).fill(expect.stringContaining("“mdoe”")));
});

test("a misspelt key of a command, an actor or an item is named", async () => {
  const { makeActor, makeCommand, ann, warnings } = await freshRules();
  makeActor(ann);
  makeCommand({ kind: "attack", target: "Bob" });
  makeActor({ name: "Cat", type: "npc", itmes: [], items: [{ name: "Club", type: "weapon", sytem: {} }] });
  expect(warnings.map((text) => /“(\w+)”/.exec(text)[1])).toEqual(["target", "itmes", "sytem"]);
});

test("a key that a step adds to stored data is named, with the way to keep it", async () => {
  const { registerRules, rulebook, shoot, warnings } = await freshRules();
  registerRules({ id: "module", attack: [{ ...step, run: ({ attacker }) => (attacker.system.luck = 1) }] });
  shoot(rulebook());
  expect(warnings).toEqual([expect.stringMatching(/“system.luck”.*stateOf/)]);
});

test("changing a rulebook, or the options that it was made from, changes nobody else's", async () => {
  const { rulebook } = await freshRules();
  const options = { warheadPotential: [1, 2, 3, 4] };
  const [mine, before] = [rulebook(options), JSON.stringify(rulebook(options))];
  mine.attack.length = 0;
  mine.fireModes.reverse()[0].actions = 9;
  mine.manoeuvres.find(({ tags }) => tags).tags.push("edged");
  mine.options.warheadPotential[0] = 99;
  options.warheadPotential[1] = 99;
  expect(JSON.stringify(rulebook({ warheadPotential: [1, 2, 3, 4] }))).toBe(before);
});

test("an option that is given in place of its function, or a preset in place of options, is named", async () => {
  const { registerRules, rulebook, toggleOption, warnings } = await freshRules();
  rulebook("mercury");
  registerRules({ id: "module", when: toggleOption({ id: "mine", group: "mine" }) });
  expect(warnings).toEqual([
    expect.stringMatching(/“mercury”.*presetOptions/),
    expect.stringContaining("module: “when”"),
  ]);
});

test("an unknown condition is named, and so is a value that is not a number, which is left out", async () => {
  const { registerRules, rulebook, playCommand, addCondition, ann, warnings } = await freshRules();
  const open = (play, { actor }) => {
    const fighter = play.fighter(actor);
    addCondition(play, fighter, "stuned");
    fighter.system.sdc.value -= play.roll("slip", fighter, "1D6");
    fighter.system.hp.value -= 1;
  };
  registerRules({ id: "module", commands: [{ id: "slip", icon: "", open }] });
  playCommand(rulebook(), [ann], { kind: "slip", actor: "Ann" });
  expect([ann.system.sdc.value, ann.system.hp.value]).toEqual([100, 29]);
  expect(warnings).toEqual([expect.stringContaining("“stuned”"), expect.stringContaining("“system.sdc.value”")]);
});
