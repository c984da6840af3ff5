import type { Attack } from "../attack/attack-context.ts";
import { isOnTarget, type Strike } from "../attack/strike.ts";
import { rollDefence, type DefenceRule } from "../attack/defence.ts";
import type { Landing } from "../attack/landing-context.ts";
import { aimAtSpot } from "../attack/spot.ts";
import { hasTag, type Tag } from "../attack/tags.ts";
import { dodgeOffer } from "../close-combat/defences.ts";
import { printDice } from "../dice/parse.ts";
import { copy } from "../engine/changes.ts";
import { toggleOption } from "../engine/options.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import type { Point } from "../engine/world.ts";
import { phrase } from "../message.ts";
import { loadedIn } from "./guns.ts";
import { withRiders } from "../machines/sealed.ts";

export const blasts = toggleOption({ id: "blasts", group: "shooting" });
export const volleys = toggleOption({ id: "volleys", group: "shooting" });

const UNDODGEABLE_VOLLEY = 4;

export function setBlastCentre({ notes }: Strike, { x, y, z }: Point): void {
  notes.x = x;
  notes.y = y;
  if (z) notes.z = z;
}

/** Undefined when there is no scene to place it on. */
export function blastCentre({ notes: { x, y, z } }: Strike): Point | undefined {
  return x === undefined || y === undefined ? undefined : { x, y, ...(z && { z }) };
}

function markExplosive({ shot, blow }: Attack): void {
  if (!shot) return;
  const { frame } = shot.gun.system;
  if (frame !== "launcher" && frame !== "grenade" && !shot.profile.blast) return;
  blow.tags.push("knockdown");
  if (blow.warhead === "none") blow.warhead = "other";
}

/** One strike roll sends a whole volley, and every missile in it does damage. */
function chooseVolley({ play, shot, blow }: Attack): void {
  if (!shot) return;
  const { system } = shot.gun;
  const most = Math.min(system.volley, loadedIn(system));
  if (system.frame !== "launcher" || most < 2) return;
  blow.rounds = play.form.number("volley", Math.min(blow.rounds, most), { min: 1, max: most });
  if (blow.rounds === 1) return;
  blow.tags = [...blow.tags.filter((tag) => tag !== "burst"), "volley"];
  if (blow.rounds >= UNDODGEABLE_VOLLEY) blow.tags.push("noDodge");
  play.report.title = phrase("Title.With", { name: blow.name, mode: phrase("Mode.volley", { count: blow.rounds }) });
}

/** A blast is aimed at the first target, which takes the direct hit, or at a spot on the scene. */
function aimBlast(attack: Attack): void {
  const { play, command, shot, blow } = attack;
  if (shot?.profile.blast) blow.notes.blast = shot.profile.blast;
  if (!blow.notes.blast || attack.counter) return;
  const spot = aimAtSpot(play, command);
  const at = spot?.at ?? attack.aims[0]?.at;
  if (at) setBlastCentre(blow, at);
  // The dialog tells who is in the blast, whether or not its trial throw hits.
  if (at && play.form.lenient) play.report.areas.push({ at, radius: blow.notes.blast });
  attack.aims = spot ? [{ id: "", feet: spot.feet }] : attack.aims.slice(0, 1);
  attack.area = true;
  blow.tags.push("area", "blast");
}

function catchBystanders(attack: Attack): void {
  const { play, command, attacker, blows } = attack;
  const [direct] = blows;
  if (!direct || !hasTag(direct, "blast") || !isOnTarget(direct)) return;
  direct.rolled = play.roll("damage", attacker, direct.dice);
  const radius = direct.notes.blast ?? 0;
  const at = blastCentre(direct);
  if (at) play.report.areas.push({ at, radius });
  const caught = ((at && play.world.within?.(at, radius)) ?? withRiders(play, command.targets)).filter(
    ({ id }) => id !== direct.target,
  );
  const tags: Tag[] = [...direct.tags.filter((tag) => tag !== "called"), "splash", "noCritical"];
  const splash = { ...direct, location: "body", dodgeTerms: [], tags };
  play.say("Line.Blast", { radius });
  if (at && !direct.target) attack.blows = caught.length ? [] : [splash];
  attack.blows.push(...caught.map(({ id }) => ({ ...copy(splash), target: id })));
}

/** The Core rules have no scatter, so a miss reports the damage and radius for the GM to place the blast by hand. */
function reportMissedBlast({ play, blow, onTarget }: Landing): void {
  if (onTarget || !hasTag(blow, "blast") || hasTag(blow, "intercepted")) return;
  const damage = phrase(`Points.${blow.scale}`, { amount: printDice(blow.dice) });
  play.conclude("Outcome.Astray", { damage, radius: blow.notes.blast ?? 0 });
}

/** Diving for cover halves a blast's damage, and turns a direct hit into a splash. */
const dive: DefenceRule = {
  id: "dive",
  evasive: true,
  offers: (landing, defender) =>
    hasTag(landing.blow, "blast")
      ? [{ ...dodgeOffer(landing, defender), label: phrase("Defence.dive"), worth: 0.6 }]
      : [],
  run(landing, defender, defence) {
    if (!rollDefence(landing, defender, "dive", defence.terms)) return;
    landing.share /= 2;
    landing.critical = false;
    landing.blow.tags.push("splash");
    landing.play.conclude("Outcome.Dives");
  },
};

export const explosiveRules: RuleSet = {
  id: "explosives",
  options: [blasts, volleys],
  attack: [
    { id: "explosive", stage: "means", run: markExplosive },
    { id: "volley", stage: "means", when: volleys.of, run: chooseVolley },
    { id: "aimBlast", stage: "means", when: blasts.of, run: aimBlast },
    { id: "blast", stage: "area", when: blasts.of, run: catchBystanders },
  ],
  landing: [{ id: "strayBlast", stage: "effects", always: true, when: blasts.of, run: reportMissedBlast }],
  defences: [{ ...dive, when: blasts.of }],
};
