import { fileText } from "../../importers/file-text.ts";
import { ImportError } from "../../importers/messages.ts";
import { notifyOnError, warn } from "../../platform/notifications.ts";
import { selectedTokens } from "../../platform/scene.ts";
import { templatePath } from "../../platform/system.ts";
import { RuleError } from "../../rules/errors.ts";
import { phrase } from "../../rules/message.ts";
import { clamp } from "../../rules/numbers.ts";
import { isRecord } from "../../rules/shapes/fill.ts";
import { isOneOf } from "../../rules/stats.ts";
import { checkScenario, MOST_BYTES, readScenario, warningsFor } from "../../simulation/read-scenario.ts";
import { TARGETING, WEAPONRY, type Scenario } from "../../simulation/scenario.ts";
import type { Result } from "../../simulation/simulate.ts";
import { writeScenario } from "../../simulation/write-scenario.ts";
import { download } from "../kit/download.ts";
import { runScenario } from "./running.ts";
import { plainWithTokenName, Setup, type Team } from "./setup.ts";
import { NUMBERS, resultsView, setupView } from "./views.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

function memberAt(element: Element): { team: Team; index: number } {
  const read = (name: string) => Number(element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`));
  return { team: read("team") ? 1 : 0, index: read("index") };
}

/** Clamps a typed number to its input's limits, and writes the result back to the input. */
function numberIn(input: HTMLInputElement, otherwise: number): number {
  const typed = Number.isFinite(input.valueAsNumber) ? Math.round(input.valueAsNumber) : otherwise;
  return (input.valueAsNumber = clamp(typed, Number(input.min), Number(input.max)));
}

async function scenarioIn(file: File): Promise<Scenario> {
  if (file.size > MOST_BYTES) throw new RuleError("Simulator.Refusal.TooLarge", { most: MOST_BYTES / 1e6 });
  try {
    return readScenario(await fileText(new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    throw error instanceof ImportError ? new RuleError("Simulator.Refusal.NotText") : error;
  }
}

/** The GM's window for fighting an encounter many times. It writes nothing to the world. */
class SimulatorWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    id: "leyfall-simulator",
    classes: ["leyfall", "lf-simulator"],
    window: { title: "LEYFALL.Simulator.Title", icon: "fa-solid fa-chart-simple", resizable: true },
    position: { width: 920, height: 680 },
  };

  static override PARTS = {
    setup: {
      template: templatePath("simulator/setup"),
      templates: [templatePath("simulator/select")],
      scrollable: [""],
    },
    results: { template: templatePath("simulator/results") },
    // Never redrawn, so that leaving an input by clicking Run does not lose the click.
    footer: { template: templatePath("simulator/footer") },
  };

  readonly #setup = new Setup();
  #last: { scenario: Scenario; results: Result[] } | undefined;
  #running: AbortController | undefined;

  takeTracker(): void {
    const combat = ui.combat.viewed;
    if (combat?.combatants.size) this.#setup.takeCombat(combat);
    else warn(phrase("Simulator.EmptyTracker"));
  }

  protected override async _prepareContext(): Promise<object> {
    const last = this.#last;
    return { ...setupView(this.#setup), results: last && resultsView(last.results, last.scenario.seed) };
  }

  protected override async _onFirstRender(): Promise<void> {
    // Only the window's own inputs fire this event.
    this.element.addEventListener(
      "change",
      ({ target }) => void notifyOnError(() => this.#storeInput(target as HTMLInputElement)),
    );
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => void this.#drop(event));
  }

  protected override async _onRender(): Promise<void> {
    this.#showState();
  }

  protected override _onClose(): void {
    this.#running?.abort();
  }

  protected override _onClickAction(_event: PointerEvent, button: HTMLElement): void {
    const { team, index } = memberAt(button);
    const edits: Record<string, () => unknown> = {
      tracker: () => this.takeTracker(),
      selected: () => this.#addSelected(team),
      swap: () => this.#setup.swap(team, index),
      remove: () => this.#setup.sides[team].members.splice(index, 1),
    };
    const others: Record<string, () => unknown> = {
      run: () => this.#run(),
      cancel: () => this.#running?.abort(),
      save: () => this.#save(),
      load: () => this.#find("[type=file]")?.click(),
    };
    const { action = "" } = button.dataset;
    void notifyOnError(() => (edits[action] ?? others[action])?.());
    if (action in edits) void this.render({ parts: ["setup"] });
  }

  #find(selector: string): HTMLElement | null {
    return this.rendered ? this.element.querySelector(selector) : null;
  }

  #showState(): void {
    const stale = this.#last && JSON.stringify(this.#last.scenario) !== JSON.stringify(this.#setup.scenario());
    this.element.querySelector(".lf-stale")?.toggleAttribute("hidden", !stale);
    this.element.classList.toggle("lf-running", this.#running !== undefined);
  }

  #addSelected(team: Team): void {
    const actors = selectedTokens().flatMap(({ actor }) => actor ?? []);
    if (!actors.length) warn(phrase("Simulator.NoneSelected"));
    for (const actor of actors) this.#setup.addIfAbsent(team, plainWithTokenName(actor));
  }

  async #drop(event: DragEvent): Promise<void> {
    event.preventDefault();
    const side = event.target instanceof Element ? event.target.closest("[data-team]") : null;
    const data: unknown = foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
    const dropped = side && isRecord(data) && typeof data.uuid === "string" ? await fromUuid(data.uuid) : null;
    if (!side || !(dropped instanceof CONFIG.Actor.documentClass)) return;
    this.#setup.add(memberAt(side).team, plainWithTokenName(dropped));
    await this.render({ parts: ["setup"] });
  }

  async #storeInput(input: HTMLInputElement): Promise<void> {
    const [{ name, value }, { team, index }, setup] = [input, memberAt(input), this.#setup];
    const [side, file] = [setup.sides[team], input.files?.[0]];
    const member = side.members[index];
    if (file) {
      input.value = "";
      setup.load(await scenarioIn(file));
      await this.render({ parts: ["setup"] });
    } else if (isOneOf(NUMBERS, name)) setup.run[name] = numberIn(input, setup.run[name]);
    else if (name === "count" && member) member.count = numberIn(input, member.count);
    else if (name === "name") side.name = value;
    else if (name === "rules" || name === "compare") setup.picked[name] = value;
    else if (isOneOf(TARGETING, value)) side.targets = value;
    else if (isOneOf(WEAPONRY, value)) side.weapons = value;
    this.#showState();
  }

  #scenario(): Scenario {
    const scenario = this.#setup.scenario();
    checkScenario(scenario);
    for (const warning of warningsFor(scenario)) warn(warning);
    return scenario;
  }

  #save(): void {
    download(writeScenario(this.#scenario()), "application/json", "leyfall-scenario.json");
  }

  async #run(): Promise<void> {
    if (this.#running) return;
    const scenario = this.#scenario();
    const progress = (done: number) => this.#find("progress")?.setAttribute("value", String(done));
    this.#running = new AbortController();
    progress(0);
    this.#showState();
    this.#find("[data-action=cancel]")?.focus();
    try {
      const results = await runScenario(scenario, this.#running.signal, progress);
      if (results) this.#last = { scenario, results };
    } finally {
      this.#running = undefined;
      const focused = this.#find("[data-action=cancel]:focus");
      if (this.rendered) await this.render({ parts: ["results"] });
      if (focused) this.#find("[data-action=run]")?.focus();
    }
  }
}

export async function openSimulator(fromTracker: boolean): Promise<void> {
  const open = foundry.applications.instances.get(SimulatorWindow.DEFAULT_OPTIONS.id);
  const simulator = open instanceof SimulatorWindow ? open : new SimulatorWindow();
  if (fromTracker && ui.combat.viewed?.combatants.size) simulator.takeTracker();
  await simulator.render({ force: true });
}
