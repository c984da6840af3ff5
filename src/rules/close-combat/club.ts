import { makeAttack, targetedHitsOf } from "../attack/attack.ts";
import { claim } from "../attack/attack-context.ts";
import type { Strike } from "../attack/strike.ts";
import { landTargetedStrike } from "../attack/landing.ts";
import type { CommandRule } from "../engine/command-rule.ts";
import { phrase } from "../message.ts";
import { isItem, termsOf } from "../fighter.ts";
import { mishandle, mishandling } from "../shooting/faults.ts";
import { isFirearm } from "../shooting/guns.ts";
import { commandedGun } from "../shooting/reload.ts";
import { setDamage } from "./arming.ts";
import { refuseIfUnusable } from "./wielding.ts";

/** These dice are our own. */
const BUTT_DAMAGE = { pistol: "1D6", other: "2D4" };

/** A strike with the butt of a gun, even an empty or faulty one. It counts as mishandling the gun. */
export const club: CommandRule<Strike> = {
  id: "club",
  icon: "fa-solid fa-gavel",
  targeted: true,
  offered: (fighter, item) =>
    fighter.type !== "machine" && isItem(item, "gun") && isFirearm(item.system) && [{ minor: true }],
  open(play, command) {
    const { fighter, gun } = commandedGun(play, command);
    refuseIfUnusable(gun);
    const small = gun.system.frame === "pistol" || gun.system.frame === "revolver";
    const attack = makeAttack(play, command, (prepared) => {
      const { blow } = prepared;
      claim(prepared, "club");
      blow.terms = [...termsOf(fighter, "strike")];
      setDamage(blow, fighter, small ? BUTT_DAMAGE.pistol : BUTT_DAMAGE.other, "sdc");
    });
    play.report.title = phrase("Title.With", { name: gun.name, mode: phrase("Move.club") });
    if (mishandling.of(play.book.options)) mishandle(play, fighter, gun);
    return targetedHitsOf(attack);
  },
  land: landTargetedStrike,
};
