import type { Attack } from "../../attack/attack-context.ts";
import { usualTargetNumber, type Strike } from "../../attack/strike.ts";
import type { Landing } from "../../attack/landing-context.ts";
import { hasTag } from "../../attack/tags.ts";
import { addCondition, removeCondition } from "../../character/conditions.ts";
import type { Command } from "../../engine/command.ts";
import { choicesOf } from "../../engine/form.ts";
import { toggleOption, type When } from "../../engine/options.ts";
import { runSteps } from "../../engine/pipeline.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { hasKey, phrase, term, who } from "../../message.ts";
import { hasCondition, type ActorData, type Fighter } from "../../fighter.ts";
import { convertScale, points } from "../../protection/damage.ts";
import { spendActions } from "../../round/actions.ts";
import { SCALES } from "../../shapes/common.ts";
import { SITUATION_CONDITIONS } from "../../situation/modifier-tables.ts";
import { coverRule } from "../shared-options.ts";
import { wastesAction } from "../../machines/control.ts";

const byThreshold: When = (options) => coverRule.of(options) === "threshold";
const byPercent: When = (options) => coverRule.of(options) === "percent";
const coverBraces = toggleOption({ id: "coverBraces", group: "cover" }, false);

/** Each level of cover is a condition. Three share the Core rules' ids, so tokens keep them if the option changes. */
const COVERS = [
  { id: "quarterCover", icon: "stone-pile", percent: 25, needs: 12 },
  { id: "cover", icon: "barrier", percent: 50, needs: 13, braces: true },
  { id: "threeQuarterCover", icon: "stone-wall", percent: 75, needs: 14, braces: true },
  { id: "heavyCover", icon: "broken-wall", percent: 90, needs: 16 },
  { id: "totalCover", icon: "brick-wall", percent: 100, needs: 0 },
].map((cover) => ({ ...cover, label: phrase(`Cover.${cover.id}`) }));
type Cover = (typeof COVERS)[number];

const NO_COVER = { id: "", label: phrase("Field.None") };
const INPUT_OPTIONS = { label: phrase("Family.cover"), fold: "target" };
const BRACE_BONUS = 1;

export function coverOf(actor: ActorData | undefined): Cover | undefined {
  return actor && COVERS.find(({ id }) => hasCondition(actor, id));
}

export function leaveCover(play: Play, fighter: Fighter): void {
  for (const { id } of COVERS) removeCondition(play, fighter, id);
}

/** Reads each target's cover from its token. With a single target, the dialog can overrule it. */
function coverAgainst<Value>(attack: Attack, read: (cover?: Cover) => Value, ask: (noticed: Value) => Value) {
  const { play, aims, blow: pattern, blows } = attack;
  const noticed = (blow: Strike) => read(coverOf(play.find(blow.target)));
  const [first] = blows;
  if (!pattern.ranged || !first) return [];
  const asked = aims.length <= 1 ? ask(noticed(first)) : undefined;
  return blows.map((blow) => ({ blow, value: asked ?? noticed(blow) }));
}

function subtractCover(attack: Attack): void {
  const ask = (noticed: number) => attack.play.form.number("coverPercent", noticed, { max: 100 });
  for (const { blow, value } of coverAgainst(attack, (cover) => cover?.percent ?? 0, ask)) {
    if (value === 100) blow.foiled ??= phrase("Outcome.Covered");
    else if (value) blow.notes.cover = value;
  }
}

function raiseTargetNumber(attack: Attack): void {
  const ask = (initial: string) =>
    attack.play.form.select("cover", [NO_COVER, ...COVERS], { ...INPUT_OPTIONS, initial }).id;
  for (const { blow, value } of coverAgainst(attack, (cover) => cover?.id ?? "", ask)) {
    const cover = COVERS.find(({ id }) => id === value);
    if (!cover || blow.foiled) continue;
    blow.tags.push("atCover");
    blow.needs = Math.max(blow.needs, cover.needs);
    if (!cover.needs) blow.foiled = phrase("Outcome.Covered");
    else attack.play.say("Line.CoverNeeds", { cover: cover.label, needs: cover.needs });
  }
}

/** A shot that would have hit in the open hits the cover instead. */
function damageCover(landing: Landing): void {
  const { play, blow, target, onTarget, total } = landing;
  const stray = hasTag(blow, "naturalMiss") || total < usualTargetNumber(blow);
  if (!hasTag(blow, "atCover") || onTarget || stray || hasTag(blow, "luckOnly") || !blow.dice) return;
  const strike = { ...landing, target: undefined, hits: Math.max(1, landing.hits), stopped: false };
  const steps = play.book.landing.filter(({ stage }) => stage === "hits" || stage === "damage");
  runSteps(steps, strike);
  play.conclude("Outcome.HitsCover", { points: points(strike.amount, blow.scale) });
  const shelter = coverOf(target) && target?.system.shelter;
  if (!target || !shelter?.value) return;
  shelter.value = Math.max(
    0,
    shelter.value - convertScale(strike.amount, blow.scale, shelter.scale, play.book.options),
  );
  play.show({ key: "Line.CoverLeft", data: { left: shelter.value }, privateTo: target.id });
  if (shelter.value > 0) return;
  leaveCover(play, target);
  play.conclude("Outcome.CoverDestroyed");
}

/** Bracing on cover does not stack with kneeling or lying prone, which also brace the gun. */
function braceOnCover({ attacker, shot, blows }: Attack): void {
  if (!shot || shot.mode.muscle || !coverOf(attacker)?.braces) return;
  for (const blow of blows) {
    blow.terms = blow.terms.filter((each) => !hasKey(each, "Field.unbraced"));
    const braced = blow.terms.some((each) => hasKey(each, "Modifier.kneeling") || hasKey(each, "Modifier.prone"));
    if (!braced) blow.terms.push(term("Term.BracedOnCover", BRACE_BONUS));
  }
}

function takeCover(play: Play, command: Command): undefined {
  const { form } = play;
  const fighter = play.fighter(command.actor);
  const { id, label } = form.select("cover", COVERS, { label: INPUT_OPTIONS.label, buttons: true, initial: "cover" });
  const wears = byThreshold(play.book.options);
  const value = wears ? form.number("coverPoints", 0) : 0;
  const scale = wears ? form.select("scale", choicesOf("Scale", SCALES)).id : "sdc";
  spendActions(play, fighter, 1);
  if (wastesAction(play, fighter)) return undefined;
  addCondition(play, fighter, id);
  fighter.system.shelter = { value, scale };
  play.conclude("Outcome.TakesCover", { who: who(fighter), cover: label });
}

const clearCoverPoints = ({ system }: Fighter) => void (system.shelter.value = 0);

export const coverRules: RuleSet = {
  id: "coverVariants",
  when: (options) => coverRule.of(options) !== "penalty",
  options: [coverRule],
  // This removes the Core rules' three cover modifiers. It names its own id too, so that it is not offered either.
  modifiers: [
    {
      id: "cover",
      override: true,
      side: "target",
      family: "cover",
      strike: 0,
      replaces: ["cover", "heavyCover", "totalCover"],
    },
  ],
  conditions: COVERS.map(({ id, icon }) => ({
    id,
    icon,
    family: "cover",
    override: SITUATION_CONDITIONS.some((core) => core.id === id),
    onEnd: clearCoverPoints,
  })),
  attack: [
    { id: "coverPercent", stage: "modifiers", when: byPercent, run: subtractCover },
    { id: "coverNumber", stage: "modifiers", when: byThreshold, run: raiseTargetNumber },
  ],
  landing: [{ id: "hitsCover", stage: "effects", always: true, when: byThreshold, run: damageCover }],
  commands: [
    {
      id: "takeCover",
      icon: "fa-solid fa-shield-halved",
      offered: (_fighter, item) => !item,
      open: takeCover,
    },
  ],
};

export const bracingRules: RuleSet = {
  id: "coverBraces",
  when: coverBraces.of,
  options: [coverBraces],
  attack: [{ id: "braceOnCover", stage: "modifiers", run: braceOnCover }],
};
