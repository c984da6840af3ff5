import type { Attack } from "../attack/attack-context.ts";
import { phrase, term, total, who } from "../message.ts";
import { statOf } from "../fighter.ts";
import { percentIn } from "../skills/rating.ts";
import { rollUnder } from "../skills/skill-roll.ts";

const UNBRACED = { penalty: -6, prowessMargin: 12, balance: -10 };

/** A weapon that needs bracing can be held steady by prowess or by balance, whichever is likelier. */
function rollToHoldSteady({ play, attacker }: Attack): boolean {
  const [prowess, balance] = [statOf(attacker, "pp"), UNBRACED.balance];
  const balanceSkill = Math.max(...["acrobatics", "gymnastics"].map((key) => percentIn(play.book, attacker, key) ?? 0));
  const terms = [term("Term.Balance", balanceSkill), term("Term.Situation", balance)];
  const targetNumber = prowess - UNBRACED.prowessMargin;
  if (total(terms) > Math.max(0, targetNumber * 5)) {
    return rollUnder(play, "balance", attacker, phrase("Term.Balance"), terms).passed;
  }
  if (targetNumber < 1) return false;
  const roll = play.die("steady", attacker, 20);
  play.say(roll <= targetNumber ? "Line.Steadies" : "Line.Sways", { who: who(attacker), roll, needs: targetNumber });
  return roll <= targetNumber;
}

export function brace(attack: Attack): void {
  const { play, shot, blows } = attack;
  if (!shot) return;
  const braced = attack.situation.some(({ id }) => id === "kneeling" || id === "prone");
  // A machine's gun is braced by its mount.
  const needsBrace = shot.gun.system.needsBrace && attack.attacker.type !== "machine";
  const unbraced = play.form.toggle("unbraced", needsBrace && !braced, { fold: "attacker" });
  if (unbraced && !rollToHoldSteady(attack))
    for (const blow of blows) blow.terms.push(term("Field.unbraced", UNBRACED.penalty));
}
