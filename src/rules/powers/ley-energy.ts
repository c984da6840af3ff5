/** Ley lines as a source of P.P.E. */
import type { Command } from "../engine/command.ts";
import type { Derivation } from "../engine/derive.ts";
import { numbersOption, type Option, type RuleOptions } from "../engine/options.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import type { World } from "../engine/world.ts";
import { RuleError } from "../errors.ts";
import { statOf, type Fighter } from "../fighter.ts";
import { addMark, hasMark } from "../marks.ts";
import { who } from "../message.ts";
import { isMage } from "./caster.ts";
import { gainPpe } from "./drawing.ts";
import { FAMILY, leyLines } from "./ley-lines.ts";

declare module "../fighter.ts" {
  interface Derived {
    /** @internal The scene has a ley line or a nexus to draw on. */
    nearLeyLine?: boolean;
  }
}

declare module "../marks.ts" {
  interface Marks {
    /** It has drawn on a ley line. */
    drewOnLeyLine: true;
  }
}

const SITES = ["leyLine", "nexus"];
const COLUMNS = ["Powers.LeyLine", "Powers.Nexus"];
const info = { group: "powers", ours: true, shown: leyLines.of };

const leyDraw = numbersOption({ id: "lf-leyDraw", ...info }, COLUMNS, [10, 20], { min: 0 });
const leyRest = numbersOption({ id: "lf-leyRest", ...info }, COLUMNS, [10, 20], { min: 0 });

/** An option's figure for the scene's ley line or nexus; 0 with neither. */
function figureHere(option: Option<number[]>, options: RuleOptions, { surroundings }: World): number {
  const site = surroundings?.[FAMILY];
  return site && leyLines.of(options) ? Math.floor(option.of(options)[SITES.indexOf(site)] ?? 0) : 0;
}

/** The P.P.E. that the scene adds to each hour of a mage's rest. */
export function leyRecovery(play: Play, fighter: Fighter): number {
  const ppe = isMage(fighter) ? figureHere(leyRest, play.book.options, play.world) : 0;
  if (ppe) play.say("Line.LeyRest", { who: who(fighter), ppe });
  return ppe;
}

function noteLeyLine({ fighter, options, world }: Derivation): void {
  if (figureHere(leyDraw, options, world) > 0) fighter.derived.nearLeyLine = true;
}

/** No more than one draw is held beyond the pool, or a mage with time to spare could gather any amount. */
function draw(play: Play, command: Command): undefined {
  const mage = play.fighter(command.actor);
  const [most, data] = [figureHere(leyDraw, play.book.options, play.world), { who: who(mage) }];
  if (!isMage(mage)) throw new RuleError("Refusal.NotAMage", data);
  if (most <= 0) throw new RuleError("Refusal.NoLeyLine");
  if (hasMark(mage, "drewOnLeyLine")) throw new RuleError("Refusal.DrewAlready", data);
  const room = Math.max(0, statOf(mage, "ppe") - mage.system.ppe.value) + Math.max(0, most - mage.system.surplus);
  if (!room) throw new RuleError("Refusal.PoolFull", data);
  addMark(mage, "drewOnLeyLine");
  gainPpe(play, mage, Math.min(most, room));
}

export const leyEnergyRules: RuleSet = {
  id: "lf-leyEnergy",
  when: leyLines.of,
  options: [leyDraw, leyRest],
  derive: [{ id: "lf-leyLine", stage: "base", run: noteLeyLine }],
  commands: [
    {
      id: "lf-drawLeyLine",
      icon: "fa-solid fa-bolt",
      quick: true,
      offered: (fighter, item) => !item && fighter.derived.nearLeyLine === true && isMage(fighter),
      open: draw,
    },
  ],
};
