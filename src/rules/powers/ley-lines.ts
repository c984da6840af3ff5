import { toggleOption } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { phrase } from "../message.ts";
import { isMagic } from "./caster.ts";
import type { PowerUse } from "./casting-time.ts";

export const leyLines = toggleOption({ id: "leyLines", group: "powers" });
export const leyLinesForMagic = toggleOption({ id: "leyLinesForMagic", group: "powers", shown: leyLines.of }, false);

/** The multipliers that a ley line or a nexus applies to a power. */
export interface Boost {
  /** Range and duration. */
  reach: number;
  /** Damage, and a forcefield's points. */
  force: number;
}

export const FAMILY = "leyLines";
const NO_BOOST = { id: "", label: phrase("Field.None"), reach: 1, force: 1 };
const SITES = [
  { id: "leyLine", label: phrase("Modifier.leyLine"), reach: 1.5, force: 1 },
  { id: "nexus", label: phrase("Modifier.nexus"), reach: 2, force: 2 },
];

/** What the scene's ley lines do to a power, unless the dialog says otherwise. */
export function boostFor({ play, power, refuse }: PowerUse): Boost {
  const { options } = play.book;
  if (!leyLines.of(options) || (isMagic(power) && !leyLinesForMagic.of(options))) return NO_BOOST;
  if (power.standIn?.mundane) return NO_BOOST;
  const initial = play.world.surroundings?.[FAMILY];
  const inputOptions = { initial, label: phrase(`Family.${FAMILY}`), ...(initial ? {} : { fold: "more" }) };
  const site = play.form.select("leyEnergy", [NO_BOOST, ...SITES], inputOptions);
  if (site === NO_BOOST) return site;
  if (power.system.sense && !isMagic(power)) refuse("Refusal.SenseScrambled", { name: power.name });
  play.say(`Line.Boost.${site.id}`);
  return site;
}

export const leyLineRules: RuleSet = {
  id: "leyLines",
  when: leyLines.of,
  options: [leyLines, leyLinesForMagic],
  modifiers: SITES.map(({ id }) => ({ id, side: "scene", family: FAMILY, strike: 0, quiet: true })),
};
