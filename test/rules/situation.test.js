import { describe, expect, test } from "vitest";
import optics from "../../packs/armory/optics.ts";
import { MODIFIERS } from "../../src/rules/situation/modifier-tables.ts";
import { coreFight, gun, MAX_ROLLS, person, skill } from "../support/core-fight.ts";
import { bout, holding } from "./bout.js";

const scene = ({ ann = {}, bob = {}, arm, ...setting } = {}) =>
  coreFight(
    [person("Ann", { ...ann, items: [gun("Gun", arm), ...(ann.items ?? [])] }), person("Bob", bob), person("Cat")],
    setting,
  );
const shot = (given = {}, feet = 40) => ({ item: "Gun", feet, given });
const under = (...conditions) => ({ conditions });
const EVERY = "snap aimed three short long clip wild";
const UNAIMED = "snap three short long clip wild";

describe("Thomas in the passage", () => {
  const surroundings = { light: "dim" };

  test("walking, at a man lying 40 ft off in poor light, he has -4", () => {
    expect(scene({ ann: under("walking"), bob: under("prone"), surroundings }).preview(shot()).bonus).toBe(-4);
  });

  test("kneeling, at a runner, he has -4", () => {
    expect(scene({ ann: under("kneeling"), bob: under("running"), surroundings }).preview(shot()).bonus).toBe(-4);
  });

  test("with thermal optics on, he has -1", () => {
    const visor = optics.find(({ system }) => system.effects["trait-thermal"]);
    const table = scene({ ann: { conditions: ["kneeling"], items: [visor] }, bob: under("running"), surroundings });
    expect(table.preview(shot()).bonus).toBe(-1);
    table.item("Ann", visor.name).equipped = false;
    expect(table.preview(shot()).bonus).toBe(-4);
  });
});

describe("the attacker", () => {
  test.each([
    [{ movement: "evading" }, -6, EVERY],
    [{ movement: "jumping" }, -6, "wild"],
    [{ movement: "running" }, -4, UNAIMED],
    [{ movement: "walking" }, -1, UNAIMED],
    [{ movement: "crawling" }, 0, UNAIMED],
    [{ movement: "slowVehicle" }, -4, "called three short long clip wild"],
    [{ movement: "fastVehicle" }, -6, "wild"],
    [{ posture: "awkward" }, -6, "wild"],
    [{ posture: "kneeling" }, 1, EVERY],
    [{ posture: "prone" }, 2, EVERY],
    [{ sight: "indirect" }, -10, EVERY],
    [{ sight: "indirectFeed" }, -8, EVERY],
    [{ nerve: "stressed" }, -1, EVERY],
    [{ nerve: "terrified" }, -6, "wild"],
    [{ exertion: 3 }, -6, EVERY],
    [{ movement: "walking", nerve: "terrified" }, -7, "wild"],
  ])("%j is %i, and leaves %s", (given, bonus, modes) => {
    const seen = scene().preview(shot(given));
    expect([seen.bonus, seen.open("mode").join(" ")]).toEqual([bonus, modes]);
  });

  test("a called shot from a vehicle needs 12, with no aiming bonus", () => {
    expect(scene({ ann: under("slowVehicle") }).preview(shot({ mode: "called" }))).toMatchObject({
      bonus: -4,
      blow: { needs: 12 },
    });
  });

  test("over the shoulder only a natural 20 hits, and is no critical", () => {
    const blind = shot({ sight: "overShoulder", modifier: 30 });
    expect(scene().attack(blind, { strike: 19 }).result).toBe("miss");
    expect(scene().attack(blind, { strike: 20, defence: "none", damage: 3 }).result).toBe("hit: 3 S.D.C.");
  });

  test.each([
    [{ movement: "slowVehicle" }, 2],
    [{ movement: "fastVehicle" }, 3],
    [{ posture: "prone" }, -3],
  ])("firing with %j picked in the dialog leaves its own dodges at %i", (given, dodge) => {
    const table = scene();
    table.attack(shot(given), { strike: 1 });
    expect(table.preview({ actor: "Bob", target: "Ann" }).dodge).toBe(dodge);
  });

  test("a gun that needs bracing has -6 unless its user kneels, lies down or steadies it", () => {
    const bonus = (ann, script) =>
      scene({ arm: { needsBrace: true }, ann }).attack(shot(), { strike: 1, ...script }).bonus;
    const [nimble, acrobat] = [{ attributes: { pp: 20 } }, { items: [skill("acrobatics", 60)] }];
    expect([bonus({}), bonus(under("kneeling")), bonus(under("prone"))]).toEqual([-6, 1, 2]);
    expect([bonus(nimble, { steady: 8 }), bonus(nimble, { steady: 9 })]).toEqual([0, -6]);
    expect([bonus(acrobat, { balance: 50 }), bonus(acrobat, { balance: 51 })]).toEqual([0, -6]);
  });

  test("firing over the shoulder is wild, and only a lasting stance is kept from the dialog", () => {
    const table = bout(holding(gun("Gun")));
    const { bonus } = table.attack(
      { item: "Gun", given: { sight: "overShoulder", movement: "walking" } },
      { strike: 1 },
    );
    expect([bonus, table.conditions("Ann")]).toEqual([-7, []]);
  });
});

describe("the target", () => {
  test.each([
    [["crawling"], 60, 0, 0],
    [["crawling"], 61, -2, 0],
    [["walking"], 40, 0, 0],
    [["running"], 40, -2, 0],
    [["jumping"], 40, -4, 3],
    [["slowVehicle"], 40, -3, 2],
    [["fastVehicle"], 40, -6, 3],
    [["evading"], 40, -6, 3],
    [["cover"], 40, -6, 0],
    [["heavyCover"], 40, -6, 0],
    [["invisible"], 40, -6, 0],
    [["prone"], 5, 2, -3],
    [["prone"], 60, 0, -3],
    [["prone"], 61, -2, -3],
    [["prone", "crawling"], 61, -2, 0],
  ])("%j at %i ft is %i to strike and %i to dodge", (conditions, feet, bonus, dodge) => {
    expect(scene({ bob: { conditions } }).preview(shot({}, feet))).toMatchObject({ bonus, dodge });
  });

  test("a runner dodges better for each point of Spd over 50", () => {
    const dodge = (options) =>
      scene({ bob: { conditions: ["running"], attributes: { spd: 62 } }, options }).preview(shot()).dodge;
    expect([dodge({}), dodge({ speedPerDodge: 5 })]).toEqual([12, 2]);
  });

  test.each([
    ["heavyCover", {}, [skill("detectConcealment", 60)], 55],
    ["invisible", {}, [skill("detectConcealment", 60)], 40],
    ["invisible", { weather: "rain" }, [skill("detectConcealment", 60)], 70],
    ["invisible", {}, [], 5],
  ])("%s must be detected first (case %#)", (condition, surroundings, items, percent) => {
    const result = (detect) =>
      scene({ ann: { items }, bob: under(condition), surroundings }).attack(shot(), { detect, strike: 19 }, MAX_ROLLS)
        .result;
    expect([result(percent), result(percent + 1)]).toEqual(["hit: 6 S.D.C.", "cannot find the target"]);
  });

  test("seeing the invisible cancels the penalty and the roll", () => {
    expect(
      scene({ ann: { traits: ["seeInvisible"] }, bob: under("invisible") }).attack(shot(), { strike: 1 }).bonus,
    ).toBe(0);
  });

  test("total cover stops even a natural 20", () => {
    expect(scene({ bob: under("totalCover") }).attack(shot(), { strike: 20 }).result).toBe("stopped by cover");
  });

  test("each of several has its own modifiers", () => {
    const targets = ["Bob", "Cat"].map((id) => ({ id, feet: 40 }));
    const { blows } = scene({ bob: under("cover") }).attack({ item: "Gun", targets }, { strike: [1, 1] });
    expect(blows.map(({ terms }) => terms.map(({ value }) => value))).toEqual([[-6], []]);
  });
});

describe("the scene", () => {
  test.each([
    [{ light: "dim" }, [], -3, EVERY],
    [{ light: "dim" }, ["nightVision"], 0, EVERY],
    [{ light: "dark" }, ["thermal"], -6, EVERY],
    [{ smoke: "smoke" }, [], -5, EVERY],
    [{ fire: "fire" }, [], -2, EVERY],
    [{ medium: "underwater" }, [], -6, "wild"],
    [{ medium: "underwater" }, ["underwaterTraining"], 0, EVERY],
    [{ medium: "vacuum" }, ["underwaterTraining"], -6, "wild"],
    [{ medium: "vacuum" }, ["vacuumTraining"], 0, EVERY],
    [{ weather: "rain" }, [], -2, EVERY],
    [{ weather: "storm" }, [], -6, EVERY],
    [{ weather: "hurricane" }, [], -12, EVERY],
  ])("%j with %j is %i", (surroundings, traits, bonus, modes) => {
    const seen = scene({ surroundings, ann: { traits } }).preview(shot());
    expect([seen.bonus, seen.open("mode").join(" ")]).toEqual([bonus, modes]);
  });

  test("in total darkness unaided eyes need a natural 20", () => {
    const result = (strike) => scene({ surroundings: { light: "dark" } }).attack(shot(), { strike }, MAX_ROLLS).result;
    expect([result(19), result(20)]).toEqual(["miss", "hit: 6 S.D.C."]);
  });
});

describe("the dialog", () => {
  const table = scene({ ann: under("running"), bob: under("cover"), surroundings: { light: "dim" } });

  test("opens on what the scene knows, folded away, and can overrule it", () => {
    const { fields } = table.preview(shot());
    const values = Object.fromEntries(fields.map(({ id, value }) => [id, value]));
    expect(values).toMatchObject({ movement: "running", cover: "cover", light: "dim", distance: 40 });
    expect(fields.filter(({ fold }) => !fold).map(({ id }) => id)).toEqual(["mode", "distance", "modifier"]);
    expect(table.preview(shot({ movement: "", cover: "", light: "" })).bonus).toBe(0);
  });

  test("a punch takes the light, but not what only spoils a shot", () => {
    expect(table.preview().bonus).toBe(-3);
  });
});

test("these modifiers count against shots alone, and these leave their condition on whoever picks them", () => {
  const marked = (flag) => MODIFIERS.flatMap((row) => (row[flag] ? row.id : [])).join(" ");
  const shooter = "walking running crawling jumping slowVehicle fastVehicle kneeling prone awkward overShoulder";
  expect(marked("rangedOnly")).toBe(`${shooter} indirect indirectFeed cover heavyCover totalCover rain fire`);
  expect(marked("lasts")).toBe("slowVehicle fastVehicle prone");
});
