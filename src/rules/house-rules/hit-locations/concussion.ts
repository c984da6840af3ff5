import type { Landing } from "../../attack/landing-context.ts";
import type { Tag } from "../../attack/tags.ts";
import { addCondition, meleesLeft } from "../../character/conditions.ts";
import { rederive, type Derivation } from "../../engine/derive.ts";
import { numberOption } from "../../engine/options.ts";
import type { Play } from "../../engine/play.ts";
import type { RuleSet } from "../../engine/rule-set.ts";
import { phrase, who } from "../../message.ts";
import { hasCondition, statOf, type Fighter } from "../../fighter.ts";
import { PERCENT_A_POINT } from "../../numbers.ts";
import { armorAt, wornArmor } from "../../protection/armor.ts";
import { lifePool } from "../../protection/body.ts";
import { corrected } from "../../protection/damage.ts";
import { cannotHarm } from "../../protection/harmless.ts";
import { kindsOfStrike } from "../../protection/kinds.ts";
import { platesOn, stands } from "../../protection/plates.ts";
import { knockOut, UNCONSCIOUS } from "../../protection/unconscious.ts";
import { SAVE_BONUSES } from "../../stats.ts";
import { firesInPatterns } from "./options.ts";
import { spreadIn } from "./weapon-kinds.ts";

const concussionDie = numberOption(
  { id: "concussionDie", group: "hitLocations", ours: true, shown: firesInPatterns },
  4,
  1,
  100,
);

const D20_ROLLS = ["initiative", "strike", "parry", "dodge", "roll", "shoot", ...SAVE_BONUSES] as const;

/** The points that resist a concussion: the helmet's, or else the body's. Points of either scale count the same. */
function headCapacity(victim: Fighter): number {
  const helmet = armorAt(victim, "head");
  if (helmet && !helmet.armor.system.bareHead) return helmet.pool.value;
  const layer = platesOn({ victim, location: "head", tags: [] }, []).find(
    (each) => each.place !== "suit" && stands(each),
  );
  if (layer) return layer.pool.value;
  return victim.system[lifePool(victim)].value || victim.system.sdc.value;
}

function inflictConcussion(play: Play, victim: Fighter, melees: number, sealed: boolean): void {
  const [roll, endurance] = [play.die("endurance", victim, 20), statOf(victim, "pe")];
  play.say(roll <= endurance ? "Line.EndurancePassed" : "Line.EnduranceFailed", { who: who(victim), roll, endurance });
  const softened = (effect: number) => Math.max(1, sealed ? Math.floor(effect / 2) : effect);
  const [penalty, count] = [softened(roll - endurance), softened(melees)];
  victim.system.concussion = Math.max(penalty, hasCondition(victim, "concussed") ? victim.system.concussion : 0);
  addCondition(play, victim, "concussed", Math.max(count, meleesLeft(victim, "concussed")));
  rederive(play, victim);
  play.conclude("Outcome.Concussed", { penalty, count });
}

/** A concussion does no damage, so forcefields do not stop it and the landing ends here. */
function resolveConcussion(landing: Landing): void {
  const { play, blow, target, amount, share } = landing;
  if (spreadIn(blow) !== "concussion" || !target) return;
  landing.stopped = true;
  if (target.type === "machine" || hasCondition(target, "dead")) return play.conclude("Outcome.Unshaken");
  play.report.harmful = true;
  const force = corrected(play, { victim: target, amount: Math.floor(amount * share), scale: blow.scale });
  const tags: Tag[] = wornArmor(target)?.system.bareHead ? ["bypassField", "bypassArmor"] : ["bypassField"];
  const hit = { play, victim: target, amount: force, scale: blow.scale, kinds: kindsOfStrike(blow) };
  if (!force || cannotHarm({ ...hit, location: "head", tags })) return play.conclude("Outcome.Unshaken");
  const capacity = headCapacity(target);
  const sealed = wornArmor(target)?.system.sealed ?? false;
  const melees = play.die("concussion", target, concussionDie.of(play.book.options));
  if (sealed) play.say("Line.SealedAgainstConcussion");
  else play.show({ key: "Line.Concussion", data: { force, capacity }, privateTo: target.id });
  if (force > capacity && !sealed) knockOut(play, target, melees);
  else inflictConcussion(play, target, melees, sealed);
}

function applyConcussionPenalty({ fighter, add }: Derivation): void {
  if (!hasCondition(fighter, "concussed")) return;
  const [label, penalty] = [phrase("Condition.concussed"), Math.max(1, fighter.system.concussion)];
  for (const stat of D20_ROLLS) add(stat, label, stat === "coma" ? -penalty * PERCENT_A_POINT : -penalty);
  add("skills", label, -penalty * PERCENT_A_POINT);
}

export const concussionRules: RuleSet = {
  id: "concussion",
  when: firesInPatterns,
  options: [concussionDie],
  conditions: [
    UNCONSCIOUS,
    {
      id: "concussed",
      icon: "sound-waves",
      altersFigures: true,
      detail: ({ system }) => phrase("Pattern.Concussed", { penalty: Math.max(1, system.concussion) }),
      onEnd: ({ system }) => void (system.concussion = 0),
    },
  ],
  derive: [{ id: "concussion", stage: "conditions", run: applyConcussionPenalty }],
  landing: [{ id: "concussion", stage: "damage", run: resolveConcussion }],
};
