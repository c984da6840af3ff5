import { helplessCondition } from "../character/conditions.ts";
import type { Play } from "../engine/play.ts";
import { phrase, who } from "../message.ts";
import { termsOf, type Fighter } from "../fighter.ts";
import { dealDamage, points } from "../protection/damage.ts";
import { during } from "../effects/situational.ts";

const HARM = "2D6";
/** The roll that breaks a fall. This number is our own. */
const ROLL_WITH_FALL = 14;

/** Being ejected hurts as a collision does. The warning gives time to roll with the fall, so that takes no action. */
export function hurtByEjection(play: Play, victim: Fighter): void {
  const rolled = play.roll("ejection", victim, HARM);
  play.show({ key: "Line.DamageRoll", data: { points: points(rolled.value, "sdc") }, terms: [rolled] });
  const rolls =
    !helplessCondition(play.book, victim) &&
    play.check("fall", victim, termsOf(during(play, victim, { against: ["fall"] }), "roll"), { needs: ROLL_WITH_FALL })
      .total >= ROLL_WITH_FALL;
  dealDamage(play, {
    victim,
    amount: rolls ? Math.floor(rolled.value / 2) : rolled.value,
    scale: "sdc",
    kinds: "kinetic",
    tags: ["bypassField", "noPenetration", "noKnockdown"],
    lead: phrase("Outcome.HurtEjecting", { who: who(victim) }),
  });
}
