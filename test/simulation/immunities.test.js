import { expect, test } from "vitest";
import { sampleLines } from "../../src/simulation/format.ts";
import { carrier, layer, takes } from "../rules/protection/rows.js";
import { full } from "../support/actors.ts";
import { gun, npc, run } from "./actors.js";

const LASER = gun("Laser", "6D6", { rateOfFire: "aimedOnly" });
const profiles = (kinds) => ({ main: { damage: "2D6", scale: "sdc", kinds } });
const SILVER = gun("Silver", "", { rateOfFire: "aimedOnly", technology: "ballistic", profiles: profiles("silver") });

/** The guns that a hunter fires at someone who never fights back. */
function gunsUsedOn(guns, ...rows) {
  const hunter = npc("Hunter", { hp: full(30), bonuses: { actions: 4 } }, guns);
  const system = { hp: full(60), attributes: { spd: 0 }, bonuses: { actions: 1, dodge: -20 } };
  const result = run([hunter], [npc("Mark", system, [carrier("race", "Nature", ...rows)])], { fights: 2, melees: 2 });
  const log = sampleLines(result)
    .map(({ text }) => text)
    .join(" ");
  return ["Laser", "Silver"].filter((name) => log.includes(name));
}

test("the simulator fires what does the most to its target, and never what does nothing", () => {
  expect(gunsUsedOn([LASER, SILVER])).toEqual(["Laser"]);
  expect(gunsUsedOn([LASER, SILVER], takes("only", "silver"))).toEqual(["Silver"]);
  expect(gunsUsedOn([LASER], takes("only", "silver"))).toEqual([]);
  expect(gunsUsedOn([SILVER], layer("under", 20))).toEqual([]);
  // 21 M.D. halved is 10 hit points, and 7 S.D.C. doubled is 14.
  const rows = [takes("asHitPoints"), takes("half", "energy"), takes("double", "silver")];
  expect(gunsUsedOn([LASER, SILVER], ...rows)).toEqual(["Silver"]);
});
