import { describe, expect, test } from "vitest";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { resolveLanding, resolveOpening } from "../../src/rules/engine/resolve.ts";
import { full } from "../support/actors.ts";
import { coreFight, gun, MAX_ROLLS, person, weapon } from "../support/core-fight.ts";
import { PRESETS, randomFight, unlessRefused } from "./random-plays.js";

const [HALVE, DOUBLE, NOTHING] = [{ times: 0.5 }, { times: 2 }, { amount: 0 }];

describe("a stopped blow", () => {
  const duel = (shield = full(100), items = [weapon("Axe", { damage: "12", durability: full(100) })]) =>
    coreFight([
      person("Ann", { items }),
      person("Bob", { bonuses: { parry: 20 }, items: [weapon("Bar", { damage: "5", durability: shield })] }),
    ]);
  const wear = (table, id, name) => 100 - table.item(id, name).durability.value;

  test.each([
    ["block", HALVE, 6, 5],
    ["block", DOUBLE, 24, 5],
    ["block", { amount: 7 }, 7, 5],
    ["block", NOTHING, 0, 5],
    ["lock", HALVE, 6, 5],
    // A parry takes a third of the 12.
    ["parry", HALVE, 2, 0],
    ["parry", { amount: 9 }, 9, 0],
    ["parry", NOTHING, 0, 0],
  ])(
    "a %s corrected by %j wears the defender's weapon by %i, and the attacker's by %i",
    (rule, correction, bar, axe) => {
      const table = duel();
      const script = { strike: 10, defence: `${rule}:Bar`, [rule === "parry" ? "parry" : "block"]: 15 };
      const played = table.attack({ item: "Axe" }, script, { correction });
      expect([wear(table, "Bob", "Bar"), wear(table, "Ann", "Axe")]).toEqual([bar, axe]);
      expect(played.working).toContain(`Corrected to ${bar} S.D.C.`);
      expect(played.landings[0].report.harmful).toBe(true);
      expect(played.landings[0].report.uncorrectable).toBeUndefined();
    },
  );

  test("has nothing to correct when only the attacker's weapon wears", () => {
    const played = duel(full(0)).attack({ item: "Axe" }, { strike: 10, defence: "block:Bar", block: 15 });
    expect(played.landings[0].report).toMatchObject({ harmful: true, uncorrectable: true });
  });

  test("a typed amount goes to the rounds that hit, not to the one that was parried", () => {
    const table = duel(full(100), [gun("Gun", { damage: "4", technology: "ballistic", range: 100 })]);
    const script = { strike: 18, defence: "parryShot:Bar", parry: 20 };
    const burst = { item: "Gun", given: { mode: "short" } };
    const { outcome } = table.attack(burst, script, { ...MAX_ROLLS, correction: { amount: 9 } });
    expect([outcome.includes("ParriedOne"), wear(table, "Bob", "Bar"), table.hurt("Bob")]).toEqual([true, 0, 9]);
  });
});

test("a strike to subdue has nothing to correct", () => {
  const table = coreFight([person("Ann"), person("Bob")], { options: { deadlySituations: true } });
  const played = table.attack({ given: { deadly: "subdue" } }, { strike: 10 }, MAX_ROLLS);
  expect(played.landings[0].report).toMatchObject({ harmful: true, uncorrectable: true });
});

describe.each(PRESETS)("in any harmful landing under %s", (preset) => {
  const POINTS = /^system\.(hp|sdc|mdc|durability|capacity|locations\.\w+|ship\.crew)\.value$/;
  const ROLLS = /^(Roll\.(strike|parry|block|dodge|roll|order|answerOrder)|Line\.Strike.*)$/;

  test("Set 0 takes nothing, Halve no more and Double no less, with the same dice", { timeout: 60_000 }, () => {
    let checked = 0;
    for (let seed = 1; seed <= 2; seed++) {
      const { table, unscripted, randomCommand } = randomFight(preset, seed);
      const finish = (resolve, answers) => {
        for (let result = resolve(answers); ; result = resolve(answers)) {
          if (!result.need) return (answers.push(...result.kept), result);
          const { key, ask } = result.need;
          if (ask.choices) answers.push({ key, choice: unscripted(ask) });
          else answers.push({ key, ...ask, faces: Array.from({ length: ask.count }, () => unscripted(ask)) });
        }
      };
      for (let step = 0; step < 60; step++) {
        const command = makeCommand(randomCommand(({ kind }) => ["attack", "cast", "damage"].includes(kind)));
        const opening = unlessRefused(() =>
          finish((known) => resolveOpening(table.book, table.world, command, known), []),
        );
        for (const reach of opening?.reaches ?? []) {
          const answers = [];
          const land = (correction) =>
            finish(
              (known) => resolveLanding(table.book, table.world, { ...reach, kind: command.kind, correction }, known),
              answers,
            );
          const plain = land();
          if (!plain.report.harmful) continue;
          const side = [reach.target, ...(table.actor(reach.target).system.crew ?? []).map(({ actor }) => actor)];
          const lost = ({ changes }, whose = side) =>
            changes
              .filter(({ actor, path }) => whose.includes(actor) && POINTS.test(path))
              .reduce((sum, { by }) => sum - by, 0);
          const where = JSON.stringify({ seed, step, command, outcome: plain.report.outcome.map(({ key }) => key) });
          const [none, half, double] = [NOTHING, HALVE, DOUBLE].map(land);
          expect(lost(none), where).toBe(0);
          expect(lost(half), where).toBeLessThanOrEqual(lost(plain));
          expect(lost(double), where).toBeGreaterThanOrEqual(lost(plain));
          const rolls = ({ report }) => report.lines.filter(({ key }) => ROLLS.test(key)).slice(0, 2);
          for (const corrected of [none, half, double]) {
            const isShown = corrected.report.lines.some(({ key }) => key === "Line.Corrected");
            expect([corrected.report.harmful, isShown], where).toEqual([true, !plain.report.uncorrectable]);
            expect(rolls(corrected), where).toEqual(rolls(plain));
          }
          expect(land(), where).toMatchObject({ report: plain.report, changes: plain.changes });
          checked += Number(lost(half) < lost(plain));
        }
      }
    }
    expect(checked).toBeGreaterThan(10);
  });
});
