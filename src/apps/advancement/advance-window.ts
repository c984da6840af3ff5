import { updatePaths } from "../../platform/documents.ts";
import { localize, t } from "../../platform/localize.ts";
import { canFinish, type Advance, type Character, type Problem } from "../../rules/advancement/advance.ts";
import type { PendingRoll } from "../../rules/advancement/saved-rolls.ts";
import { whyCannotLearn, learnedIn } from "../../rules/advancement/learned-items.ts";
import { randomPicks } from "../../rules/advancement/random-picks.ts";
import type { Slot } from "../../rules/advancement/slots.ts";
import { RuleError } from "../../rules/errors.ts";
import { ActorWindow } from "./actor-window.ts";
import { pickedAt } from "./picker.ts";
import { characterOf, saveAdvance, rollAndSave, whisperToGM } from "./save.ts";
import { candidatesFor, isFull, slotsView } from "./slots-view.ts";

const TONES = { gap: "lf-accent", rule: "lf-danger", note: "lf-muted" };

export function problemsView(problems: readonly Problem[]) {
  return problems.map(({ message, kind }) => ({ text: localize(message), tone: TONES[kind] }));
}

/** What the builder and a level-up share: picks, dice, and finishing. */
export abstract class AdvanceWindow<Plan extends Advance> extends ActorWindow {
  #slot = "";

  protected abstract plan(): Plan;
  /** The dice that the Roll button rolls now. */
  protected abstract due(plan: Plan): PendingRoll[];
  /** The lines whispered to the GM along with those dice. */
  protected abstract rollNotes(plan: Plan): string[];
  protected abstract summary(plan: Plan): { title: string; lines: string[] };

  protected get storedBuild(): Character["system"]["build"] {
    return characterOf(this.actor).system.build;
  }

  protected async save(changes: Partial<Character["system"]["build"]>): Promise<void> {
    await updatePaths(this.actor, { "system.build": changes });
  }

  /** The slot being filled: the one last clicked, else the first with room. */
  #currentSlot(plan: Advance): Slot | undefined {
    const open = plan.slots.filter(({ fixed }) => !fixed);
    const fillable = (slot: Slot) => this.buildContext.catalogue.some((entry) => slot.bonusFor(entry) !== undefined);
    const next = open.find((slot) => !isFull(plan, slot) && fillable(slot));
    return open.find(({ id }) => id === this.#slot) ?? next ?? open.at(-1);
  }

  protected picksView(plan: Advance) {
    const slot = this.#currentSlot(plan);
    const picker = slot && this.picker.context(candidatesFor(plan, slot, this.buildContext.catalogue));
    return {
      groups: slotsView(this.buildContext.book, plan, slot),
      picker,
      powers: slot?.kind === "powers" && !game.user.isGM,
      room: plan.slots.some((each) => !isFull(plan, each)),
    };
  }

  protected finishView(plan: Advance) {
    const waived = !canFinish(plan, false) && canFinish(plan, game.user.isGM);
    return { ready: canFinish(plan, game.user.isGM), label: t(waived ? "Builder.FinishAnyway" : "Builder.Finish") };
  }

  protected override handlers() {
    return {
      roll: () => this.#roll(),
      pick: (target: HTMLElement) => this.#pick(target),
      finish: () => this.#finish(),
      slot: ({ dataset }: HTMLElement) => {
        this.#slot = dataset.slot ?? "";
        this.picker.reset();
        return this.render();
      },
      unpick: ({ dataset }: HTMLElement) => {
        const { picks } = this.storedBuild;
        const at = picks.findLastIndex(
          ({ slot, id, subject }) => slot === dataset.slot && id === dataset.id && subject === dataset.topic,
        );
        this.#slot = dataset.slot ?? "";
        return at >= 0 && this.save({ picks: picks.toSpliced(at, 1) });
      },
      fillIn: () => {
        const picks = randomPicks(this.plan(), this.buildContext.catalogue, CONFIG.Dice.randomUniform);
        return this.save({ picks: [...this.storedBuild.picks, ...picks] });
      },
    };
  }

  async #pick(target: HTMLElement): Promise<void> {
    const [plan, picked] = [this.plan(), pickedAt(target)];
    const slot = this.#currentSlot(plan);
    const entry = this.buildContext.catalogue.find(({ id }) => id === picked?.id);
    if (!picked || !slot || !entry || slot.bonusFor(entry) === undefined || isFull(plan, slot)) return;
    const item = learnedIn(slot, entry, picked.subject);
    const fault = whyCannotLearn({ slot, item, faults: [] }, plan.learnedItems, plan.before.items);
    if (fault) throw new RuleError("Builder.Fault", { name: item.name, fault });
    const last = plan.learnedItems.filter((learned) => learned.slot === slot).length + 1 === slot.count;
    this.#slot = last ? "" : slot.id;
    this.picker.added = true;
    if (last) this.picker.reset();
    await this.save({ picks: [...this.storedBuild.picks, { slot: slot.id, ...picked }] });
  }

  /** Rolls until no dice are due, since one roll may call for another, as a high score does for its bonus die. */
  async #roll(): Promise<void> {
    const rolls = [];
    for (let due = this.due(this.plan()); due.length;) {
      rolls.push(...(await rollAndSave(this.actor, due)));
      const asked = JSON.stringify(due);
      due = this.due(this.plan());
      // The same dice are still due, so something, such as a module, has stopped the write.
      if (JSON.stringify(due) === asked) throw new RuleError("Refusal.RollsNotSaved");
    }
    if (rolls.length) await whisperToGM(this.actor, this.title, this.rollNotes(this.plan()), rolls);
  }

  async #finish(): Promise<void> {
    const plan = this.plan();
    if (!canFinish(plan, game.user.isGM)) return;
    const { title, lines } = this.summary(plan);
    await this.close();
    await saveAdvance(this.actor, plan, this.library);
    await whisperToGM(this.actor, title, lines);
  }
}
