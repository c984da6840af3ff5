import { turnOrder } from "../../chat/turn-order.ts";
import { passOf } from "../../documents/melee.ts";
import { controls } from "../../documents/world.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { renderTemplate } from "../../platform/system.ts";
import { localize, t } from "../../platform/localize.ts";
import { hasCondition, statOf, type Fighter } from "../../rules/fighter.ts";
import { actionsLeft } from "../../rules/round/actions.ts";
import { poolText } from "./action-dice.ts";
import { closeFight, LeyfallCombat, requestMove, rollForLatecomer } from "./combat.ts";
import { batchTrackerRedraws } from "./redraws.ts";

/** More actions than this are shown as a number alone. */
const MOST_PIPS = 10;

function rowView(combatant: Combatant.Implementation, fighter: Fighter) {
  const [total, left] = [statOf(fighter, "actions"), actionsLeft(fighter)];
  const spent = Math.min(fighter.melee?.now.spent ?? 0, total - left);
  const pips = Array.from({ length: total > MOST_PIPS ? 0 : total }, (_, index) =>
    index < left ? "left" : index < spent + left ? "spent" : "lost",
  );
  const details = currentRulebook().conditions.flatMap(
    (rule) => (hasCondition(fighter, rule.id) && rule.detail?.(fighter)) || [],
  );
  const isVisible = game.user.isGM || combatant.hasPlayerOwner;
  return {
    pips,
    actions: isVisible && t("Tracker.ActionsLeft", { left, total }),
    details: isVisible ? details.map((detail) => localize(detail)) : [],
  };
}

/** Adds the pass and each combatant's actions to Foundry's own tracker. */
async function decorate(element: HTMLElement, combat: Combat.Implementation | null | undefined): Promise<void> {
  const order = combat?.started ? turnOrder(combat) : [];
  const rows = await Promise.all(
    order.map(async (fighter, index) => {
      const combatant = combat?.turns[index];
      return {
        id: combatant?.id,
        html: combatant && fighter ? await renderTemplate("tracker/row", rowView(combatant, fighter)) : "",
      };
    }),
  );
  const mine = controls(game.user, combat?.combatant?.actor?.uuid ?? "");
  const bar = combat?.started
    ? await renderTemplate("tracker/bar", { melee: combat.round, pass: passOf(combat), mine, dice: poolText(combat) })
    : "";

  for (const old of element.querySelectorAll(".lf-tracker")) old.remove();
  for (const { id, html } of rows) {
    const row = element.querySelector(`[data-combatant-id="${id}"]`);
    (row?.querySelector(".token-name") ?? row)?.insertAdjacentHTML("beforeend", html);
  }
  element.querySelector(".combat-tracker")?.insertAdjacentHTML("beforebegin", bar);
  for (const button of element.querySelectorAll<HTMLElement>(".lf-tracker [data-move]")) {
    button.addEventListener(
      "click",
      () => combat && void requestMove(combat, button.dataset.move === "hold" ? "hold" : "next"),
    );
  }
}

export function registerTracker(): void {
  CONFIG.Combat.documentClass = LeyfallCombat;
  batchTrackerRedraws();
  CONFIG.Combat.initiative = { formula: "1d20", decimals: 2 };
  Hooks.on("renderCombatTracker", (tracker, element) => void decorate(element, tracker.viewed));
  Hooks.on("createCombatant", (combatant, _options, userId) => rollForLatecomer(combatant, userId));
  Hooks.on("deleteCombat", (combat, _options, userId) => void closeFight(combat, userId));
  Hooks.on("updateActor", (actor) => {
    if (actor.inCombat) void ui.combat.render();
  });
}
