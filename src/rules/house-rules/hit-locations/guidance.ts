import type { Attack } from "../../attack/attack-context.ts";
import { isOnTarget, type Strike } from "../../attack/strike.ts";
import { helplessCondition } from "../../character/conditions.ts";
import { numberOption } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, term, type Term } from "../../message.ts";
import { itemsOf, termsOf, type Fighter, type ItemData, type ItemSystem } from "../../fighter.ts";
import { isMachine } from "../../machines/crew.ts";
import { whyCannotAct } from "../../machines/stats.ts";
import { whyCannotFire } from "../../machines/mounts.ts";
import { loadedIn } from "../../shooting/guns.ts";
import { fliesShips } from "./options.ts";
import { chargesIn, spendCharges } from "./power-packs.ts";
import { isAdrift } from "./spacecraft.ts";

type Gun = ItemData<"gun">;
type Ordnance = ItemSystem<"gun">["pattern"];

const interceptNumber = numberOption(
  { id: "interceptNumber", group: "spacecraft", ours: true, shown: fliesShips },
  12,
  1,
  40,
);

const INTERCEPT_MODIFIERS = { none: 0, missile: -2, torpedo: 0 };
/** Point defence gets no more shots than this at one volley. */
const MOST_SHOTS = 20;

function addGuidanceBonus({ shot, blow }: Attack): void {
  const ordnance = shot?.gun.system.pattern;
  if (ordnance && ordnance.guidance !== "none") blow.terms.push(term("Term.Guidance", ordnance.techLevel));
}

/** The target's point-defence gun that can fire and has the highest tech level. */
function pointDefenceOf({ book }: Play, target: Fighter): Gun | undefined {
  if (helplessCondition(book, target) || isAdrift(target) || (isMachine(target) && whyCannotAct(book, target)))
    return undefined;
  const ready = ({ system }: Gun) =>
    system.pattern.pointDefence &&
    system.equipped &&
    !system.dropped &&
    system.fault === "none" &&
    loadedIn(system) > 0 &&
    chargesIn(system, book.options) > 0;
  return itemsOf(target, "gun")
    .filter((gun) => ready(gun) && !(isMachine(target) && whyCannotFire(target, gun)))
    .sort((first, second) => second.system.pattern.techLevel - first.system.pattern.techLevel)[0];
}

function interceptTerms(target: Fighter, gun: Gun, incoming: Ordnance): Term[] {
  return [
    ...termsOf(target, "shoot"),
    { label: gun.name, value: gun.system.strike },
    term("Term.SmallAndFast", INTERCEPT_MODIFIERS[incoming.guidance]),
    term("Term.TechLevels", gun.system.pattern.techLevel - incoming.techLevel),
    term("Term.Flak", target.system.ship.flak),
  ];
}

function intercept(play: Play, blow: Strike, incoming: Ordnance): void {
  const target = play.find(blow.target);
  const gun = target && isOnTarget(blow) ? pointDefenceOf(play, target) : undefined;
  if (!target || !gun) return;
  const [terms, targetNumber] = [interceptTerms(target, gun, incoming), interceptNumber.of(play.book.options)];
  const shots = Math.min(blow.rounds, loadedIn(gun.system), chargesIn(gun.system, play.book.options), MOST_SHOTS);
  const rolls = Array.from({ length: shots }, () => play.check("intercept", target, terms, { needs: targetNumber }));
  const count = rolls.filter(({ natural, total }) => natural === 20 || total >= targetNumber).length;
  if (gun.system.ammo.max) gun.system.ammo.value -= shots;
  spendCharges(play, target, gun, shots);
  if (count === blow.rounds) {
    blow.foiled = phrase("Outcome.AllShotDown");
    blow.tags.push("intercepted");
  } else if (count) {
    blow.hits = blow.rounds - count;
    play.conclude("Outcome.ShotDown", { count });
  }
}

/** Point defence runs before the blast is placed, so that a missile which is shot down catches nobody. */
function firePointDefence({ play, shot, blows }: Attack): void {
  const incoming = shot?.gun.system.pattern;
  if (incoming && incoming.guidance !== "none") for (const blow of blows) intercept(play, blow, incoming);
}

export const guidanceRules: RuleSet = {
  id: "guidance",
  when: fliesShips,
  options: [interceptNumber],
  attack: [
    { id: "guidance", stage: "means", run: addGuidanceBonus },
    { id: "pointDefence", stage: "roll", run: firePointDefence },
  ],
};
