import type { Attack } from "../../attack/attack-context.ts";
import type { Landing } from "../../attack/landing-context.ts";
import { hasTag } from "../../attack/tags.ts";
import { scaledScore } from "../../character/attribute-scale.ts";
import { choicesOf } from "../../engine/form.ts";
import { numberOption } from "../../engine/options.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { term } from "../../message.ts";
import { statOf } from "../../fighter.ts";
import { points } from "../../protection/damage.ts";
import type { Spread } from "./fields.ts";
import { blastsByDamage } from "./high-explosive.ts";
import { firePatterns, firesInPatterns } from "./options.ts";
import { damageTypeOf, weaponSkillRank, spreadIn, typeIn } from "./weapon-kinds.ts";

type Shot = NonNullable<Attack["shot"]>;

const optionInfo = { group: "hitLocations", ours: true, shown: firesInPatterns };
const steadyStrength = numberOption({ id: "steadyStrength", ...optionInfo }, 20, 1, 100);
const flechetteRange = numberOption({ id: "flechetteRange", ...optionInfo }, 50, 1, 100);

const FULL_AUTO = 5;
const LIGHT_GUN = { penalty: -2, locations: 3, skill: 5 };
const LOADS = choicesOf("Load", ["single", "shot", "flechette"]);
const BEAMS = choicesOf("Beam", ["single", "shot"]);

function usualSpread({ play }: Attack, { gun: { system }, profile }: Shot): Spread {
  const type = damageTypeOf(system);
  const piercing = profile.warhead === "piercing" || profile.warhead === "sabot";
  if (piercing && system.frame === "launcher") return "buster";
  if (profile.blast) return blastsByDamage.of(play.book.options) ? "highExplosive" : "single";
  if (type === "hiLaser") return "sweep";
  if (type === "particle") return "splash";
  return system.frame === "shotgun" && !/slug/i.test(profile.name) ? "shot" : "single";
}

/** A shotgun's shells and a sonic weapon's setting are chosen with each shot. */
function spreadOf(attack: Attack, shot: Shot): Spread {
  const { system } = shot.gun;
  const initial = system.pattern.spread === "usual" ? usualSpread(attack, shot) : system.pattern.spread;
  const choices = damageTypeOf(system) === "sonic" ? BEAMS : system.frame === "shotgun" ? LOADS : [];
  if (!choices.some(({ id }) => id === initial)) return initial;
  return attack.play.form.select("spread", choices, { buttons: true, initial }).id;
}

function chooseSpread(attack: Attack): void {
  const { play, shot, blow } = attack;
  if (!shot) return;
  const spread = spreadOf(attack, shot);
  blow.tags.push(`spread:${spread}`);
  if (spread === "mine") blow.tags.push("knockdown");
  if (spread !== "flechette") return;
  blow.tags.push("noPenetration");
  blow.notes.range = Math.ceil(((blow.notes.range ?? 0) * flechetteRange.of(play.book.options)) / 100);
}

function isHardToControl({ play, attacker }: Attack, { gun }: Shot): boolean {
  const { frame, pattern } = gun.system;
  const { options } = play.book;
  if ((frame !== "smg" && frame !== "pistol") || pattern.compensated) return false;
  const strong = statOf(attacker, "ps") >= scaledScore(play.book, steadyStrength.of(options));
  return !strong && weaponSkillRank(attacker, gun) < LIGHT_GUN.skill;
}

/** A burst of five rounds or more hits several locations, unless the gun has no recoil or has its own spread. */
function fireFullAuto(attack: Attack): void {
  const { shot, blow } = attack;
  if (!shot || !hasTag(blow, "burst") || blow.rounds < FULL_AUTO || spreadIn(blow) !== "single") return;
  if (typeIn(blow) === "laser" || typeIn(blow) === "pulse") return;
  const hardToControl = isHardToControl(attack, shot);
  blow.notes.locations = hardToControl ? LIGHT_GUN.locations : Math.floor(blow.rounds / 2);
  if (hardToControl) blow.terms.push(term("Term.LightFullAuto", LIGHT_GUN.penalty));
}

/** Someone at the back of a cone or the edge of a blast takes a part of the damage. */
function reduceFringeDamage(landing: Landing): void {
  const { play, blow } = landing;
  const { fringe: percent } = blow.notes;
  if (typeof percent !== "number" || !blow.dice) return;
  landing.amount = Math.floor((landing.amount * percent) / 100);
  const key = hasTag(blow, "blast") ? "Line.OuterRing" : "Line.InCone";
  play.say(key, { percent, points: points(landing.amount, blow.scale) });
}

export const patternRules: RuleSet = {
  id: "firePatterns",
  when: firesInPatterns,
  options: [firePatterns, steadyStrength, flechetteRange],
  attack: [
    { id: "spread", stage: "means", after: "damageType", run: chooseSpread },
    { id: "fullAuto", stage: "means", after: "spread", run: fireFullAuto },
  ],
  landing: [{ id: "fringe", stage: "damage", run: reduceFringeDamage }],
};
