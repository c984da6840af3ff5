import { updatePaths } from "../../platform/documents.ts";
import { localize, t } from "../../platform/localize.ts";
import { isBuilt, planBuild, type Build } from "../../rules/advancement/build.ts";
import type { Scores } from "../../rules/advancement/columns.ts";
import { BUILD_STEPS, type BuildStep } from "../../rules/advancement/fields.ts";
import { ATTRIBUTES, isOneOf } from "../../rules/stats.ts";
import { RuleError } from "../../rules/errors.ts";
import { templateParts } from "./actor-window.ts";
import { AdvanceWindow, problemsView } from "./advance-window.ts";
import { characterOf } from "./save.ts";
import { attributesView, classView, isColumnSettled, natureView, raceView, summaryView } from "./steps-view.ts";

const VIEWS = { race: raceView, attributes: attributesView, nature: natureView, class: classView, finish: summaryView };

function scoresLine(scores: Scores): string {
  return ATTRIBUTES.map((attribute) => `${t(`Stat.${attribute}`)} ${scores[attribute]}`).join(", ");
}

export class CharacterBuilder extends AdvanceWindow<Build> {
  static override DEFAULT_OPTIONS = { ...super.DEFAULT_OPTIONS, position: { width: 820, height: 680 } };
  static override PARTS = templateParts("builder", "origins", "attributes", "nature", "picks", "picker", "summary");

  override get title(): string {
    return t("Builder.Title", { name: this.actor.name });
  }

  protected override plan(): Build {
    return planBuild(this.buildContext, characterOf(this.actor));
  }

  /** The last step's dice cannot be rolled until the earlier steps' choices, which decide them, are made. */
  protected override due({ pendingRolls: wanted, problems }: Build) {
    const { step } = this.storedBuild;
    const early = step === "finish" && problems.some((problem) => problem.kind === "gap" && problem.step !== step);
    return early ? [] : wanted.filter((each) => each.step === step);
  }

  protected override rollNotes({ columns }: Build): string[] {
    if (this.storedBuild.step !== "attributes") return [];
    return columns.map(({ scores }, index) => `${t("Builder.Column", { number: index + 1 })}: ${scoresLine(scores)}`);
  }

  protected override summary({ race, career, columns, scores, after, notes }: Build) {
    const origins = [race?.name, career?.name].filter(Boolean).join(" ");
    const number = columns.findIndex((column) => column.scores === scores) + 1;
    const source = number ? t("Builder.Column", { number }) : t("Builder.Typed");
    return {
      title: t("Builder.Built", { name: after.name, level: after.system.level, origins }),
      lines: [...(scores ? [`${source}: ${scoresLine(scores)}`] : []), ...notes.map((note) => localize(note))],
    };
  }

  protected override async _prepareContext(options: never) {
    const plan = this.plan();
    const { step } = this.storedBuild;
    const at = BUILD_STEPS.indexOf(step);
    const problemsAt = (id: BuildStep) => plan.problems.filter((problem) => problem.step === id);
    // On the skills step, faults and unspent picks are shown beside their slots, so the list leaves them out.
    const shown = problemsAt(step).filter(({ message }) => step !== "skills" || !/Fault|Unspent/.test(message.key));
    return {
      ...(await super._prepareContext(options)),
      id: this.id,
      steps: BUILD_STEPS.map((id, index) => ({
        id,
        label: t(`Builder.Step.${id}`),
        current: id === step,
        broken: index < at && problemsAt(id).some(({ kind }) => kind !== "note"),
        done: index < at && !problemsAt(id).length,
      })),
      at: { [step]: true },
      guide: t(`Builder.Guide.${step}`),
      images: Object.fromEntries(
        this.buildContext.catalogue.flatMap((entry) =>
          entry.type === step ? [[entry.id, this.library.documentOf(entry)?.img]] : [],
        ),
      ),
      view: step === "skills" ? this.picksView(plan) : VIEWS[step](this.buildContext, plan),
      problems: problemsView(step === "finish" ? plan.problems : shown),
      due: this.due(plan).length > 0,
      back: BUILD_STEPS[at - 1],
      next: BUILD_STEPS[at + 1],
      finish: this.finishView(plan),
    };
  }

  protected override async _onRender(context: never, options: never): Promise<void> {
    // Another user has finished building this character.
    if (isBuilt(characterOf(this.actor))) return void this.close();
    await super._onRender(context, options);
    for (const input of this.element.querySelectorAll<HTMLInputElement>("input[name]")) {
      input.addEventListener("change", () => this.enqueue(() => this.#store(input)));
    }
  }

  async #store(input: HTMLInputElement): Promise<void> {
    if (input.type === "checkbox") return void (await updatePaths(this.actor, { [input.name]: input.checked }));
    if (input.value && input.checkValidity()) {
      return void (await updatePaths(this.actor, { [input.name]: input.valueAsNumber }));
    }
    await this.render();
    throw new RuleError("Refusal.OutOfRange", { field: input.ariaLabel ?? "", min: input.min, max: input.max });
  }

  protected override handlers() {
    return {
      ...super.handlers(),
      go: ({ dataset: { step = "" } }: HTMLElement) => {
        if (!isOneOf(BUILD_STEPS, step)) return undefined;
        const seesClasses = step === "class" && !game.user.isGM && this.plan().scores !== undefined;
        this.picker.reset();
        return this.save({ step, sawClasses: this.storedBuild.sawClasses || seesClasses });
      },
      race: ({ dataset }: HTMLElement) => this.save({ race: dataset.id ?? "" }),
      class: ({ dataset }: HTMLElement) => this.save({ class: dataset.id ?? "" }),
      column: ({ dataset }: HTMLElement) =>
        !isColumnSettled(this.buildContext, this.plan()) &&
        updatePaths(this.actor, { "system.build.column": dataset.id }),
      kit: ({ dataset: { slot = "", id = "" } }: HTMLElement) =>
        this.save({
          picks: [...this.storedBuild.picks.filter((pick) => pick.slot !== slot), { slot, id, subject: "" }],
        }),
      alignment: ({ dataset }: HTMLElement) => updatePaths(this.actor, { "system.alignment": dataset.id }),
    };
  }
}
