/** Someone enters an area that has stayed on the scene. */
import type { Command, TargetedHit } from "../engine/command.ts";
import type { Play } from "../engine/play.ts";
import type { RuleSet } from "../engine/rule-set.ts";
import { RuleError } from "../errors.ts";
import { isItem } from "../fighter.ts";
import { stopAtHulls, withRiders } from "../machines/sealed.ts";
import { phrase, who } from "../message.ts";
import { makeItem } from "../shapes/make.ts";
import { poolOf } from "./caster.ts";
import { landPower, type PowerHit } from "./effects.ts";
import { hitsOfZone } from "./take-effect.ts";
import { withoutFliers, zonesOf } from "./zones.ts";

export const ENTER_ZONE = "lf-enterArea";

/** The actor is the caster, who need not be able to act. The input `boon` is the id of the running effect. */
function enter(play: Play, command: Command): TargetedHit<PowerHit>[] {
  const caster = play.fighter(command.actor);
  const zones = zonesOf(caster);
  if (!zones.length) throw new RuleError("Refusal.NoArea", { who: who(caster) });
  const choices = zones.map(({ running }) => ({ id: running.id, label: running.id }));
  const picked = play.form.select("boon", choices, { label: phrase("Powers.Area") }).id;
  const found = zones.find(({ running }) => running.id === picked);
  if (!found || !command.targets.length) throw new RuleError("Refusal.NobodyEnters");
  const { running, zone } = found;
  const power = makeItem({ id: running.item, name: running.name, type: "power", system: { ...zone.does, radius: 1 } });
  if (!isItem(power, "power")) return [];
  play.report.title = phrase("Title.Enters", { name: running.name });
  const exposed = stopAtHulls(play, withRiders(play, command.targets), "id");
  const others = exposed.filter(({ id }) => id !== caster.id);
  const targets = withoutFliers(play, zone.lingers, others);
  if (!targets.length) play.conclude("Outcome.NobodyCaught");
  const standIn = { pool: poolOf(power), mundane: zone.mundane, ...(zone.level > 0 && { level: zone.level }) };
  return targets.length ? hitsOfZone({ play, caster, power: { ...power, standIn } }, targets, running, zone.force) : [];
}

export const zoneRules: RuleSet = {
  id: "lf-areas",
  commands: [
    {
      id: ENTER_ZONE,
      icon: "fa-solid fa-shoe-prints",
      gmOnly: true,
      targeted: true,
      offered: (fighter, item) => !item && zonesOf(fighter).length > 0,
      open: enter,
      land: landPower,
    },
  ],
};
