import { describe, expect, test } from "vitest";
import { allOptions, allPresets, rulebook } from "../../src/rules/registry.ts";
import { TECHNOLOGIES } from "../../src/rules/shooting/fields.ts";
import { armor, coreFight, forcefield, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { sentenceFor } from "../support/english.ts";

const row = (stat, amount) => ({ [stat]: { stat, amount } });
const style = { name: "Style", type: "style", system: { grants: { ...row("knockout", 19), ...row("deathBlow", 19) } } };
const ann = person("Ann", {
  traits: ["pairedWeapons", "backflipEscape", "legHook"],
  items: [
    style,
    weapon("Knife", { contact: true }),
    weapon("Axe", { durability: { value: 50, max: 50 } }),
    gun("Gun", { damage: "30 M.D.", range: 50, safeRounds: 2 }),
    gun("Strange gun", { proficiency: "unknown" }),
    gun("Rack", { frame: "launcher", volley: 4, profile: { blast: 10 } }),
  ],
});
const shield = weapon("Shield", { kind: "shield", durability: { value: 50, max: 50 } });
const actors = [
  ann,
  person("Bob", { items: [shield, forcefield("low", 400), armor(200)] }),
  person("Cat", { items: [armor(200)] }),
  person("Dan"),
];

/** Every input, choice, button, defence, term and line that a spread of attacks shows. */
function traces(options) {
  const found = new Set();
  const collect = (data) => {
    if (typeof data !== "object" || data === null) return;
    for (const name of ["id", "key"]) if (typeof data[name] === "string") found.add(data[name]);
    Object.values(data).forEach(collect);
  };
  const attacks = [
    [{ target: "Dan" }, {}],
    [{ item: "Knife" }, { defence: "parry:Shield" }],
    [{ item: "Gun", feet: 90, given: { mode: "aimed" } }, {}],
    [{ item: "Gun", target: "Cat", given: { mode: "short" } }, {}],
    [{ item: "Gun", given: { mode: "long" } }, {}],
    [{ item: "Strange gun", given: { mode: "wild" } }, {}],
    [{ item: "Rack", origin: { x: 0, y: 0 } }, {}],
  ];
  for (const [sketch, script] of attacks) {
    const table = coreFight(actors, { options });
    collect(table.preview(sketch).fields);
    const { opening, questions, lines, outcome } = table.attack(sketch, { strike: 19, ...script }, MAX_ROLLS);
    collect([opening.report, questions, lines, outcome.map((key) => ({ key }))]);
    for (const item of [undefined, "Gun"]) for (const kind of table.buttons("Ann", item)) found.add(kind);
    collect([table.book.conditions, table.book.traits]);
  }
  return found;
}

describe("a group of rules that is switched off leaves no trace", () => {
  const all = traces({});

  test.each(
    Object.entries({
      simultaneousStrikes: ["simultaneous"],
      specialMoves: ["disarm", "entangle", "legHook", "pull", "paired", "backflip", "held", "pairedWeapons"],
      finishers: ["DeathBlow", "Knockout"],
      locks: ["seekLock", "lock:Shield", "locked"],
      itemDamage: ["Line.ItemTakes"],
      shieldStrength: ["Term.Shield"],
      slowStrikes: ["slowStrike"],
      extraAiming: ["aiming"],
      pastRange: ["Term.PastRange"],
      proficiencyNeeded: ["Term.NoProficiency"],
      dodgeShots: ["dodgeShot"],
      parryShots: ["parryShot:Shield"],
      spraying: ["spray"],
      situationModifiers: [
        "movement",
        "posture",
        "cover",
        "light",
        "weather",
        "exertion",
        "unbraced",
        "kneeling",
        "thermal",
      ],
      mishandling: ["mishandle"],
      overheating: ["Line.Overheats"],
      fieldFaults: ["Chance.fieldFailure"],
      penetration: ["Line.Penetrates"],
      knockdown: ["KnockedDown"],
      blasts: ["spot", "dive", "Line.Blast"],
      volleys: ["volley"],
      flavour: ["Flavour.laser"],
    }),
  )("%s", (option, marks) => {
    const left = traces({ [option]: false });
    expect(marks.filter((mark) => all.has(mark))).toEqual(marks);
    expect(marks.filter((mark) => left.has(mark))).toEqual([]);
  });
});

test("everything that is named by its id has its English", () => {
  const book = rulebook();
  const named = (entries, ...patterns) =>
    entries.flatMap(({ id }) => patterns.map((pattern) => pattern.replace("*", id)));
  const keys = [
    ...named(book.commands, "Command.*"),
    ...named(book.conditions, "Condition.*", "ConditionHint.*"),
    ...named(book.traits, "Trait.*"),
    ...named(book.manoeuvres, "Move.*"),
    ...named(book.fireModes, "Mode.*"),
    ...named(book.modifiers, "Modifier.*"),
    ...named(allOptions(), "Option.*.name", "Option.*.hint"),
    ...named(allPresets(), "Preset.*.name", "Preset.*.hint"),
    ...book.traits.map(({ group }) => `TraitGroup.${group}`),
    ...book.modifiers.map(({ family }) => `Family.${family}`),
    ...allOptions().flatMap(({ id, group, choices = [] }) => [
      `OptionGroup.${group}`,
      ...choices.map((choice) => `Option.${id}.choices.${choice}`),
    ]),
    ...Object.keys(coreFight(actors).fighter("Ann").derived.stats).flatMap((stat) => [
      `Stat.${stat}`,
      `StatName.${stat}`,
    ]),
    ...TECHNOLOGIES.map((technology) => `Flavour.${technology}`),
  ];
  expect(keys.filter((key) => !sentenceFor(key))).toEqual([]);
});
