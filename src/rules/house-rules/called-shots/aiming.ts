import type { Attack } from "../../attack/attack-context.ts";
import { hasTag } from "../../attack/tags.ts";
import { choiceOption, type When } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { total, type Term } from "../../message.ts";
import type { Fighter, ItemData, ItemSystem } from "../../fighter.ts";
import { firesSingly, type FireMode } from "../../shooting/fire-modes.ts";
import { isFirearm } from "../../shooting/guns.ts";
import { isRunaway } from "../../shooting/heat.ts";
import type { ProficiencyBonus } from "../../skills/fields.ts";
import { FIREARM_BONUSES, proficiencyFor, proficiencyTerms } from "../../skills/proficiency.ts";

type Gun = ItemSystem<"gun">;

export const aiming = choiceOption({ id: "aiming", group: "calledShots" }, ["paid", "default"]);
export const aimsByDefault: When = (options) => aiming.of(options) === "default";

function isHeavy({ frame, technology, proficiency }: Gun): boolean {
  return ["machinegun", "heavy", "launcher"].includes(frame) || technology === "rail" || /^heavy/.test(proficiency);
}

const AIMED = {
  kind: "single",
  rounds: () => 1,
  ladder: "aimed",
  tags: ["aimed", "careful"],
} satisfies Partial<FireMode>;

const MODES: FireMode[] = [
  {
    ...AIMED,
    id: "aimed",
    override: true,
    actions: 1,
    usual: true,
    fits: (gun, profile) => firesSingly(gun, profile) && !isHeavy(gun),
  },
  { ...AIMED, id: "aimedHeavy", actions: 2, fits: (gun, profile) => firesSingly(gun, profile) && isHeavy(gun) },
];

/** The later W.P. tables add 1 at odd levels for a handgun and at even levels for other guns. A burst gets half. */
export function laterTableBonus({ frame }: Gun, ladder: ProficiencyBonus, level: number): number {
  const cappedLevel = Math.min(15, Math.max(0, level));
  const steps = frame === "pistol" || frame === "revolver" ? Math.ceil(cappedLevel / 2) : Math.floor(cappedLevel / 2);
  return FIREARM_BONUSES[ladder].start + (ladder === "burst" ? Math.floor(steps / 2) : steps);
}

/** The W.P. bonus from the later tables. A proficiency whose steps have been edited keeps its own. */
function laterBonusTerms(shooter: Fighter, gun: ItemData<"gun">, ladder: ProficiencyBonus): Term[] {
  const user = shooter.derived.operator ?? shooter;
  const known = proficiencyFor(user, gun)?.system;
  const terms = proficiencyTerms(shooter, gun, ladder);
  const [own, stock] = [known?.ladders[ladder], FIREARM_BONUSES[ladder]];
  if (own && (own.start !== stock.start || String(own.levels) !== String(stock.levels))) return terms;
  const value = laterTableBonus(gun.system, ladder, user.system.level - (known?.learnedAt ?? 1) + 1);
  return terms.map(({ label }) => ({ label, value }));
}

/** A burst is aimed too, unless it sprays, the gun is heavy or running away, or the shooter cannot aim. */
function aimBurst({ shot, blow, limits, area }: Attack): void {
  if (shot?.mode.kind !== "burst" || area || limits.length) return;
  if (!isHeavy(shot.gun.system) && !isRunaway(shot.gun.system)) blow.tags.push("aimed", "careful");
}

/** Swaps the W.P. bonus for that of the later tables. A shot past the gun's range has no such bonus to swap. */
function useLaterTables({ attacker, shot, blows }: Attack): void {
  const ladder = shot?.mode.ladder;
  if (!shot || !ladder || shot.mode.muscle) return;
  const { gun } = shot;
  const [given] = proficiencyTerms(attacker, gun, ladder);
  if (!given) return;
  const swap = (terms: Term[], to: ProficiencyBonus) => {
    const at = terms.findIndex(({ label }) => JSON.stringify(label) === JSON.stringify(given.label));
    return at < 0 ? terms : terms.with(at, { ...given, value: total(laterBonusTerms(attacker, gun, to)) });
  };
  for (const blow of blows) {
    if (gun.system.range && blow.feet > gun.system.range) continue;
    blow.terms = swap(blow.terms, hasTag(blow, "aimed") ? "aimed" : ladder);
    if (isFirearm(gun.system)) blow.burstTerms = swap(blow.burstTerms, "burst");
  }
}

export const aimingRules: RuleSet = {
  id: "defaultAim",
  when: aimsByDefault,
  options: [aiming],
  fireModes: MODES,
  attack: [
    { id: "aimedBurst", stage: "means", run: aimBurst },
    { id: "laterTables", stage: "modifiers", run: useLaterTables },
  ],
};
