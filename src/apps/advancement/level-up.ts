import { localize, t } from "../../platform/localize.ts";
import type { Advance } from "../../rules/advancement/advance.ts";
import { sheetChanges, planLevelUp, type SheetChange } from "../../rules/advancement/level-up.ts";
import { templateParts } from "./actor-window.ts";
import { AdvanceWindow, problemsView } from "./advance-window.ts";
import { characterOf } from "./save.ts";

function rowOf({ kind, label, from, to }: SheetChange) {
  const unit = kind === "skill" ? "%" : "";
  const change = t("Builder.Change", { from: from === undefined ? "–" : from + unit, to: `${to}${unit}` });
  return { label: localize(label), change: kind === "gained" ? t("Builder.New") : change };
}

export class LevelUp extends AdvanceWindow<Advance> {
  static override DEFAULT_OPTIONS = { ...super.DEFAULT_OPTIONS, position: { width: 760, height: 640 } };
  static override PARTS = templateParts("level-up", "picks", "picker");

  /** The character's level when the window opened. The window closes if the level changes. */
  readonly #from = characterOf(this.actor).system.level;

  override get title(): string {
    return t("Builder.LevelTitle", { name: this.actor.name, level: this.#from + 1 });
  }

  /** Shrinks the window when there is nothing to pick, as it then holds only the list of changes. */
  protected override async _onFirstRender(context: never, options: never): Promise<void> {
    await super._onFirstRender(context, options);
    if (!this.plan().slots.length) this.setPosition({ height: 380 });
  }

  protected override plan(): Advance {
    const character = characterOf(this.actor);
    return planLevelUp(this.buildContext, { ...character, system: { ...character.system, level: this.#from } });
  }

  protected override due({ pendingRolls: wanted }: Advance) {
    return wanted;
  }

  protected override rollNotes(): string[] {
    return [];
  }

  protected override summary(plan: Advance) {
    const listed = sheetChanges(this.buildContext.book, plan).filter(
      ({ kind }) => kind === "figure" || kind === "gained",
    );
    const changes = listed.map(rowOf).map(({ label, change }) => `${label} ${change}`);
    const names = plan.items.map(({ name }) => name).join(", ");
    return {
      title: t("Builder.Reached", { name: this.actor.name, level: this.#from + 1 }),
      lines: [...changes, names && t("Builder.Learned", { names })].filter(Boolean),
    };
  }

  protected override async _prepareContext(options: never) {
    const plan = this.plan();
    const differences = sheetChanges(this.buildContext.book, plan);
    const dice = plan.pendingRolls.map(({ label, dice }) => ({ label: localize(label), change: `+${dice}` }));
    return {
      ...(await super._prepareContext(options)),
      id: this.id,
      rows: [...dice, ...differences.map(rowOf)],
      view: plan.slots.length > 0 && this.picksView(plan),
      problems: problemsView(plan.problems.filter(({ message }) => message.key !== "Builder.Fault")),
      due: plan.pendingRolls.length > 0,
      finish: this.finishView(plan),
    };
  }

  protected override async _onRender(context: never, options: never): Promise<void> {
    if (characterOf(this.actor).system.level !== this.#from) return void this.close();
    await super._onRender(context, options);
  }
}
