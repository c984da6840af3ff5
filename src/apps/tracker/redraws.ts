import { isByTheRules } from "../../platform/documents.ts";

/** If the end of the referee's work is not seen, as when its tab has closed, the tracker is redrawn after this long. */
const LONGEST_HOLD_MS = 2000;

let hold: ReturnType<typeof setTimeout> | undefined;
/** The redraw that each tracker, in the sidebar or popped out, was last asked for and has not made. */
const stale = new Map<object, () => unknown>();

function holdRedraws(): void {
  clearTimeout(hold);
  hold = setTimeout(redraw, LONGEST_HOLD_MS);
}

function release(): void {
  clearTimeout(hold);
  hold = undefined;
}

function redraw(): void {
  release();
  for (const render of [...stale.values()]) render();
}

/** One card can change forty combatants, each of which would redraw the tracker. It waits until all are written. */
export function batchTrackerRedraws(): void {
  const { CombatTracker } = foundry.applications.sidebar.tabs;
  CONFIG.ui.combat = class LeyfallCombatTracker extends CombatTracker {
    override async render(...args: unknown[]): Promise<this> {
      // Only a plain redraw can wait. One that opens the tracker, or shows another combat, has work to do.
      const [first] = args;
      const isPlain = first !== true && !["force", "combat"].some((key) => Object(first)[key]);
      if (hold && isPlain && this.rendered) {
        stale.set(this, () => this.render(...args));
        return this;
      }
      stale.delete(this);
      // The arguments are passed on as they came, in whichever of Foundry's forms that is.
      return super.render(...(args as []));
    }
  };

  const onWrite = (options: object) => void (isByTheRules(options) && holdRedraws());
  Hooks.on("updateActor", (_actor, _changed, options) => onWrite(options));
  Hooks.on("updateCombatant", (_combatant, _changed, options) => onWrite(options));
  Hooks.on("createActiveEffect", (_effect, options) => onWrite(options));
  Hooks.on("deleteActiveEffect", (_effect, options) => onWrite(options));
  Hooks.on("updateCombat", () => {
    // Foundry redraws for this itself, either just before the hook or just after it.
    release();
    setTimeout(redraw);
  });
  Hooks.on("deleteChatMessage", ({ type }) => void (type === "request" && redraw()));
}
