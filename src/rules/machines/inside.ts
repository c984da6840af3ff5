/** What comes through a machine's hull goes on to those inside, who meet it with their own protection. */
import { hasTag } from "../attack/tags.ts";
import type { Scale } from "../dice/parse.ts";
import type { Play } from "../engine/play.ts";
import type { Fighter } from "../fighter.ts";
import { layersAt } from "../effects/layers.ts";
import { wearsParts } from "../protection/armor.ts";
import { leakInto } from "../protection/body.ts";
import { amountIn, bruiseFelt, passOn, type Damage, type LocationDamage } from "../protection/damage.ts";
import { raisedForcefield } from "../protection/forcefields.ts";
import { hasLayersByPart } from "../protection/plates.ts";
import { worstOnly, type Share } from "../protection/shares.ts";
import { occupantsOf } from "./boarding.ts";
import type { Machine } from "./crew.ts";
import { bodyPartIn, hullPool, MAIN_BODY, type Part } from "./locations.ts";

declare module "../protection/damage.ts" {
  interface Damage {
    /** @internal What has come through the hull for each person inside. */
    inside?: Map<Fighter, Share[]>;
    /** @internal The hit that wrecked the machine penetrated it too. */
    wreckPierced?: boolean;
  }
}

/** The parts of a suit that have some of the wearer in them. */
const WORN: readonly Part["role"][] = ["body", "head", "arm", "leg"];

/** Whoever is inside that part of a suit of power armour. */
export function wearerAt(play: Play, machine: Machine, { role }: Part): Fighter | undefined {
  return machine.system.kind === "powerArmor" && WORN.includes(role) ? occupantsOf(play, machine)[0] : undefined;
}

/** Those whom the rest of a hit on a robot or vehicle reaches. A blast catches those on an open one by itself. */
function crewBehind({ play, damage, taken }: LocationDamage, machine: Machine, part: Part): Fighter[] {
  const wrecks = part.id === MAIN_BODY && (taken > 0 || damage.losses.has(part.pool));
  const caughtToo = !machine.system.enclosed && (hasTag(damage, "blast") || hasTag(damage, "splash"));
  return wrecks && !caughtToo ? occupantsOf(play, machine) : [];
}

/** Mega-damage that has been through an S.D.C. hull is counted in S.D.C., so that no fraction is lost. */
function scaleInside({ scale }: Damage, machine: Machine): Scale {
  return hullPool(machine) === "sdc" ? "sdc" : scale;
}

/** Notes what has come through one part: the rest of the hit, and for a suit's wearer what penetrates or bruises. */
export function letThrough(locationDamage: LocationDamage, machine: Machine, part: Part, pierced: number): void {
  const { play, damage, share, toughness = 1 } = locationDamage;
  const wearer = wearerAt(play, machine, part);
  const scale = scaleInside(damage, machine);
  const rest = amountIn(locationDamage, scale) * toughness;
  const most =
    share.overlap && amountIn({ play, damage, amount: share.overlap.most, scale: share.overlap.scale }, scale);
  const amount = Math.min(rest, most ?? rest);
  const leak = wearer ? leakInto(wearer, pierced * toughness) : 0;
  const bruise = wearer && bruiseFelt({ play, victim: wearer }, locationDamage.bruise) ? locationDamage.bruise : 0;
  if (!amount && !leak && !bruise) return;
  const inside = (damage.inside ??= new Map<Fighter, Share[]>());
  const through = { ...share, location: bodyPartIn(machine, part), amount, leak, bruise };
  for (const person of wearer ? [wearer] : crewBehind(locationDamage, machine, part))
    inside.set(person, [...(inside.get(person) ?? []), through]);
}

/** Each person is dealt one hit, however many parts it came through. */
export function hurtThoseInside(damage: Damage, machine: Machine): void {
  for (const [person, shares] of damage.inside ?? []) {
    const byParts =
      (wearsParts(person) || hasLayersByPart(person)) && !raisedForcefield(person) && !layersAt(person, "field").length;
    passOn(damage, person, byParts ? shares : worstOnly(shares), scaleInside(damage, machine));
  }
}
