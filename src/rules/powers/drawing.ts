import type { Command, TargetedHit } from "../engine/command.ts";
import { choicesOf } from "../engine/form.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { phrase, who } from "../message.ts";
import { hasCondition, isItem, itemById, statOf, type Fighter, type ItemData } from "../fighter.ts";
import { clamp } from "../numbers.ts";
import { kill } from "../protection/vitals.ts";
import { whyHelpless } from "../round/actions.ts";
import { makeSave } from "../saves/saves.ts";
import { isMage, refill } from "./caster.ts";

const METHODS = ["consent", "covert", "sacrifice"] as const;
type Method = (typeof METHODS)[number];

/** The percent that each method yields: of the subject's full pool, or for a sacrifice of what is left in it. */
const YIELD: Record<Method, number> = { consent: 70, covert: 50, sacrifice: 200 };
const COVERT = { feet: 10, perLevel: 2 };

interface Draw {
  mage: string;
  method: Method;
  /** The most P.P.E. to draw; 0 for no limit. */
  most: number;
}

/** What the mage's own pool has no room for is held as a surplus. */
export function gainPpe(play: Play, mage: Fighter, amount: number): void {
  const surplus = amount - refill(mage, "ppe", amount);
  mage.system.surplus += surplus;
  play.conclude("Outcome.Drawn", { amount });
  if (surplus) play.show({ key: "Line.Surplus", data: { who: who(mage), surplus }, privateTo: mage.id });
}

function openDraw(play: Play, command: Command): TargetedHit<Draw>[] {
  const mage = play.fighter(command.actor);
  const method = play.form.select("drawMethod", choicesOf("Draw", METHODS), { buttons: true }).id;
  const most = method === "sacrifice" ? 0 : play.form.number("drawLimit", 0);
  const subjects = [...new Map(command.targets.map((target) => [target.id, target])).values()].filter(
    ({ id }) => id !== mage.id,
  );
  if (!isMage(mage)) throw new RuleError("Refusal.NotAMage", { who: who(mage) });
  if (!subjects.length) throw new RuleError("Refusal.NoSubjects");
  if (method === "covert") {
    const count = COVERT.perLevel * mage.system.level;
    if (subjects.length > count) throw new RuleError("Refusal.TooManySubjects", { who: who(mage), count });
    const distant = subjects.find(({ feet = 0 }) => Math.round(feet) > COVERT.feet);
    if (distant) throw new RuleError("Refusal.SubjectTooFar", { who: who(distant), feet: COVERT.feet });
  }
  play.report.title = phrase("Title.Draw", { method: phrase(`Draw.${method}`) });
  return subjects.map(({ id }) => ({ target: id, data: { mage: mage.id, method, most } }));
}

/** Asks whether the draw goes ahead. The subject's owner gives consent; the GM decides a covert draw or a sacrifice. */
function askPermission(play: Play, mage: Fighter, subject: Fighter, method: Method, amount: number): boolean {
  const picked = play.choose({
    purpose: "draw",
    by: method === "consent" ? subject.id : "",
    prompt: phrase(`Prompt.Draw.${method}`, { mage: who(mage), who: who(subject), percent: YIELD[method] }),
    choices: ["yes", "no"].map((id) => ({ id, label: phrase(`DrawAnswer.${method}.${id}`) })),
    fallback: amount > 0 && method === "covert" ? "yes" : "no",
  });
  return picked === "yes";
}

/** Every draw since the subject last rested counts against the share. */
function yieldOf(subject: Fighter, method: Method): number {
  const [left, drawn] = [Math.max(0, subject.system.ppe.value), subject.system.ppeDrawn];
  const share = (pool: number) => Math.floor((pool * YIELD[method]) / 100);
  if (method === "sacrifice") return share(left);
  // A stat block may give the points and no maximum.
  return clamp(share(statOf(subject, "ppe") || left + drawn) - drawn, 0, left);
}

function landDraw(play: Play, { target, data: { method, most, ...draw } }: TargetedHit<Draw>): void {
  const [mage, subject] = [play.fighter(draw.mage), play.fighter(target)];
  const { ppe } = subject.system;
  const amount = Math.min(most || Infinity, yieldOf(subject, method));
  const enemy = mage.melee !== undefined && subject.melee !== undefined && mage.type !== subject.type;
  const barred = {
    consent: whyHelpless(play, subject),
    covert: enemy || isMage(subject) || hasCondition(subject, "dead"),
    sacrifice: false,
  }[method];
  if (barred || whyHelpless(play, mage) || !askPermission(play, mage, subject, method, amount))
    return play.conclude("Outcome.NothingDrawn");
  if (method === "covert" && makeSave(play, subject, { save: "magic" })) return;
  ppe.value -= Math.min(amount, Math.max(0, ppe.value));
  if (method !== "sacrifice") subject.system.ppeDrawn += amount;
  gainPpe(play, mage, amount);
  if (method === "sacrifice") kill(play, subject);
}

function holdsEnergy(item: ItemData | undefined): item is ItemData<"gear"> {
  if (!isItem(item, "gear")) return false;
  const { kind, value } = item.system.battery;
  return value > 0 && (kind === "battery" || kind === "artifact");
}

/** A battery only refills. An artifact can give more than the pool holds, but is ruined by giving its last point. */
function drawFromItem(play: Play, command: Command): undefined {
  const mage = play.fighter(command.actor);
  const item = itemById(mage, command.item);
  if (!holdsEnergy(item)) throw new RuleError("Refusal.NoEnergyStored");
  const { battery } = item.system;
  const room = Math.max(0, statOf(mage, "ppe") - mage.system.ppe.value);
  const artifact = battery.kind === "artifact";
  if (artifact && !isMage(mage)) throw new RuleError("Refusal.NotAMage", { who: who(mage) });
  if (!artifact && !room) throw new RuleError("Refusal.PoolFull", { who: who(mage) });
  const max = artifact ? battery.value : Math.min(room, battery.value);
  const harmless = Math.min(room, artifact ? max - 1 : max);
  const amount = play.form.number("drawAmount", Math.max(1, harmless), { min: 1, max });
  play.report.title = item.name;
  battery.value -= amount;
  gainPpe(play, mage, amount);
  if (!artifact || battery.value > 0) return;
  battery.kind = "spent";
  play.conclude("Outcome.ArtifactRuined");
}

export const drawingRules: RuleSet = {
  id: "drawing",
  commands: [
    {
      id: "drawPpe",
      icon: "fa-solid fa-hand-sparkles",
      targeted: true,
      offered: (fighter, item) => !item && isMage(fighter) && [{ minor: true }],
      open: openDraw,
      land: landDraw,
    },
    {
      id: "drawStored",
      icon: "fa-solid fa-battery-half",
      offered: (_fighter, item) => holdsEnergy(item),
      open: drawFromItem,
    },
  ],
};
