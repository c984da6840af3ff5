import type { Tag } from "../attack/tags.ts";
import { parseDice, type Scale } from "../dice/parse.ts";
import type { TargetedHit } from "../engine/command.ts";
import { choicesOf } from "../engine/form.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { stopAtHulls, withRiders } from "../machines/sealed.ts";
import { phrase } from "../message.ts";
import { SCALES } from "../shapes/common.ts";
import { dealDamage, points } from "./damage.ts";
import { BODY_PARTS } from "./fields.ts";

interface Hazard {
  amount: number;
  scale: Scale;
  location: string;
  tags: Tag[];
  kinds?: string;
}

/** The tags for each kind of hazard, which say what protection it bypasses. A forcefield is no help in a collision. */
const KINDS: Record<string, Tag[]> = {
  hit: [],
  blast: ["splash", "knockdown"],
  collision: ["bypassField", "noPenetration"],
  internal: ["bypassField", "bypassArmor", "noKnockdown"],
  hitPoints: ["bypassField", "bypassArmor", "noKnockdown", "toHitPoints"],
};
/** The kinds of damage that go without saying. */
const IMPLIED: Record<string, string> = { blast: "explosion", collision: "kinetic" };
const KIND_CHOICES = Object.entries(KINDS).map(([id, tags]) => ({ id, tags, label: phrase(`Hazard.${id}`) }));

/** Damage from a fall, a trap or the GM's say-so, through the same pipeline as any other. */
export const hazardRules: RuleSet = {
  id: "hazards",
  commands: [
    {
      id: "damage",
      icon: "fa-solid fa-heart-crack",
      offered: (_fighter, item) => !item && [{ minor: true }],
      open(play, command): TargetedHit<Hazard>[] {
        const { form } = play;
        const dice = form.dice("damage", "2D6", { remember: true });
        const { scale: printed, max } = parseDice(dice);
        if (max < 0) throw new RuleError("Refusal.NegativeDamage", { text: dice });
        const scale = printed ?? form.select("scale", choicesOf("Scale", SCALES), { remember: true }).id;
        const { id: hazard, tags } = form.select("hazard", KIND_CHOICES, { remember: true });
        const kinds = [form.text("kinds").trim(), IMPLIED[hazard]].filter(Boolean).join(",");
        const location = form.select("location", choicesOf("Location", BODY_PARTS), { fold: "more" }).id;
        const rolled = play.roll("damage", { id: command.actor }, dice);
        const amount = Math.max(0, rolled.value);
        play.show({ key: "Line.DamageRoll", data: { points: points(amount, scale) }, terms: [rolled] });
        const victims = command.targets.length ? command.targets : [{ id: command.actor }];
        // Any other hazard is named for its victim, so it is already past the hull.
        const caught = tags.includes("splash") ? stopAtHulls(play, withRiders(play, victims), "id") : victims;
        return caught.map(({ id }) => ({
          target: id,
          data: { amount, scale, location, tags, ...(kinds && { kinds }) },
        }));
      },
      land(play, { target, data }: TargetedHit<Hazard>) {
        const lead = phrase("Outcome.Hurt");
        if (target) dealDamage(play, { ...data, victim: play.fighter(target), lead });
        else play.conclude("Outcome.Damage", { lead, points: points(data.amount, data.scale) });
      },
    },
  ],
};
