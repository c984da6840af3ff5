import { ruleOptions, setRuleOptions } from "../../platform/settings.ts";
import { SYSTEM_ID, templatePath } from "../../platform/system.ts";
import { localize, t } from "../../platform/localize.ts";
import { same } from "../../rules/engine/changes.ts";
import type { Option, OptionValue, RuleOptions } from "../../rules/engine/options.ts";
import { RuleError } from "../../rules/errors.ts";
import { obstacles, tidied, withDefaults, withPreset } from "../../rules/presets.ts";
import { allOptions, allPresets } from "../../rules/registry.ts";
import { download } from "../kit/download.ts";
import { closestTo } from "../kit/events.ts";
import { bindTips } from "../kit/floating.ts";
import { patchParts } from "../kit/patch.ts";
import { readNumber } from "../kit/read.ts";
import { clearRefusals, refuse } from "../kit/refusal.ts";
import { LARGEST_FILE, readRulesFile, writeRulesFile } from "./rules-file.ts";
import { rulesView } from "./rules-view.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

const NUMBER_LIMITS = { min: -1_000_000_000, max: 1_000_000_000 };

function valueFrom(input: HTMLInputElement, option: Option, options: RuleOptions): OptionValue {
  switch (option.kind) {
    case "toggle":
      return input.checked;
    case "choice":
      return input.value;
    case "number":
      return readNumber(input.value, { ...option, integer: true });
    case "figures": {
      const integer = [option.initial].flat().every(Number.isInteger);
      const numbers = [option.of(options)].flat().map(Number);
      return numbers.with(Number(input.dataset.column), readNumber(input.value, { ...NUMBER_LIMITS, integer }));
    }
    case "lines":
      return input.value.split("\n").flatMap((line) => line.trim() || []);
  }
}

/** The Rules window. The GM's changes take effect only when saved. Players can look but not edit. */
class RulesWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    id: "leyfall-rules",
    classes: ["leyfall", "lf-rules"],
    window: { title: "LEYFALL.Rules.Title", icon: "fa-solid fa-scale-balanced", resizable: true },
    position: { width: 720, height: 660 },
    actions: {
      preset: RulesWindow.#pickPreset,
      reset: RulesWindow.#reset,
      save: RulesWindow.#save,
      export: RulesWindow.#export,
      import: RulesWindow.#pickFile,
    },
  };

  static override PARTS = { rules: { template: templatePath("settings/rules") } };

  #edited: RuleOptions | undefined;
  #query = "";
  #notice: { text: string; bad?: boolean } | undefined;

  get #options(): RuleOptions {
    return this.#edited ?? ruleOptions();
  }

  protected override async _prepareContext(): Promise<object> {
    const unsaved = !same(tidied(this.#options), tidied(ruleOptions()));
    const state = { editable: game.user.isGM, unsaved, searching: this.#query !== "", notice: this.#notice };
    return { ...rulesView(this.#options, this.#query), ...state };
  }

  protected override _replaceHTML(drawn: Record<string, HTMLElement>, content: HTMLElement, options: object): void {
    super._replaceHTML(patchParts(drawn, content), content, options);
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    bindTips(this.element);
    const inputAt = (event: Event, selector: string) => closestTo<HTMLInputElement>(event, selector);
    this.element.addEventListener("change", (event) => {
      const [input, picker] = [inputAt(event, "[name]"), inputAt(event, "[type=file]")];
      if (input) this.#change(input);
      if (picker) void this.#import(picker);
    });
    this.element.addEventListener("input", (event) => {
      const search = inputAt(event, "[type=search]");
      if (!search) return;
      this.#query = search.value.trim();
      void this.render();
    });
  }

  #propose(options: RuleOptions): void {
    const [reason] = obstacles(this.#options, options);
    if (reason) throw new RuleError(reason.key, reason.data);
    [this.#edited, this.#notice] = [tidied(options), undefined];
    void this.render();
  }

  /** Runs a button's action. A refusal is shown as the window's notice, since there is no input to show it beside. */
  async #attempt(run: () => unknown, refusal = "Rules.Refused"): Promise<void> {
    try {
      await run();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.#notice = { text: t(refusal, { cause: localize(error) }), bad: true };
    }
    await this.render();
  }

  #change(input: HTMLInputElement): void {
    const option = allOptions().find(({ id }) => id === input.closest<HTMLElement>("[data-option]")?.dataset.option);
    if (!option) return;
    const typed = input.value;
    clearRefusals(input);
    try {
      this.#propose({ ...this.#options, [option.id]: valueFrom(input, option, this.#options) });
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      refuse(input, error);
      // Keep the typed text, so that one bad line does not mean typing a whole table again.
      if (option.kind === "lines") input.value = typed;
    }
  }

  async #import(picker: HTMLInputElement): Promise<void> {
    const [file] = picker.files ?? [];
    if (!file) return;
    const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer());
    picker.value = "";
    await this.#attempt(async () => {
      const { options, unknown } = await readRulesFile(bytes);
      this.#edited = tidied({ ...withDefaults(this.#options), ...options });
      const kept = unknown.length ? ` ${t("Rules.Unknown", { options: unknown.join(", ") })}` : "";
      this.#notice = { text: t("Rules.Imported", { file: file.name }) + kept };
    }, "Rules.NotImported");
  }

  static #pickPreset(this: RulesWindow, _event: PointerEvent, { dataset }: HTMLElement): void {
    const preset = allPresets().find(({ id }) => id === dataset.preset);
    if (preset && game.user.isGM) void this.#attempt(() => this.#propose(withPreset(preset, this.#options)));
  }

  /** Resets the option around the button, or all of them. */
  static #reset(this: RulesWindow, _event: PointerEvent, button: HTMLElement): void {
    const option = allOptions().find(({ id }) => id === button.closest<HTMLElement>("[data-option]")?.dataset.option);
    const options = option ? { ...this.#options, [option.id]: option.initial } : withDefaults(this.#options);
    void this.#attempt(() => this.#propose(options));
  }

  static async #save(this: RulesWindow): Promise<void> {
    await setRuleOptions(this.#options);
    [this.#edited, this.#notice] = [undefined, { text: t("Rules.Saved") }];
    await this.render();
  }

  static #export(this: RulesWindow): void {
    download(writeRulesFile(this.#options), "application/json", `${SYSTEM_ID}-rules.json`);
  }

  static #pickFile(this: RulesWindow): void {
    this.element.querySelector<HTMLElement>("[type=file]")?.click();
  }
}

let shown: RulesWindow | undefined;

for (const hook of ["createSetting", "updateSetting"] as const) Hooks.on(hook, () => void shown?.render());

export async function openRules(): Promise<void> {
  if (!shown?.rendered) shown = new RulesWindow();
  await shown.render({ force: true });
}
