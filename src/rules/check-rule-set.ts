/** Finds the mistakes in a rule set that would otherwise pass in silence. */
import { flawOf, type RuleOptions } from "./engine/options.ts";
import type { Entry } from "./engine/pipeline.ts";
import { entriesOf, type Lists, type RuleSet } from "./engine/rule-set.ts";
import { anchoredTo, anchorOf, canOverride, type AnyStep } from "./engine/step-order.ts";
import { ENTRY_KINDS } from "./entry-kinds.ts";
import { RuleError } from "./errors.ts";
import { phrase } from "./message.ts";
import { warnDeveloper, warnOfUnknownKeys } from "./warnings.ts";

/** Every id that Leyfall has added since its first release starts with this, so that none can collide with a module's. */
export const RESERVED_PREFIX = "lf-";

const ENTRY_KEYS = ["id", "when", "override", "replaces"] as const;
const STEP_KEYS = ["stage", "before", "after", "wrap", "always", "run"];
const SET_KEYS = ["id", "when", "options", "conflicts", "presets", "state"];

/** Each kind's own keys. They are an object's, so that the compiler notices one that is missing. */
// prettier-ignore
const LIST_KEYS: { [Name in keyof Lists]: Record<Exclude<keyof Lists[Name][number], keyof Entry>, 0> } = {
  commands: { icon: 0, gmOnly: 0, quick: 0, targeted: 0, offered: 0, dueAt: 0, open: 0, land: 0 },
  defences: { evasive: 0, offers: 0, run: 0 },
  modifiers: {
    side: 0, family: 0, condition: 0, lasts: 0, covers: 0, quiet: 0, strike: 0, dodge: 0, limit: 0, rangedOnly: 0,
    cancelledBy: 0, luckOnlyWithout: 0, detect: 0, blocks: 0,
  },
  fireModes: { kind: 0, fits: 0, rounds: 0, actions: 0, ladder: 0, muscle: 0, usual: 0, needs: 0, tags: 0 },
  manoeuvres: { dice: 0, limb: 0, taught: 0, armed: 0, actions: 0, multiplier: 0, bonus: 0, tags: 0 },
  conditions: { icon: 0, family: 0, helpless: 0, brief: 0, altersFigures: 0, detail: 0, onEnd: 0, hasLapsed: 0 },
  traits: { group: 0 },
  attributeScales: { convert: 0, linear: 0, derived: 0 },
};

/** Throws at what would stop a rule set working at all: a taken id or an unknown stage. */
export function requireUsable(set: RuleSet, earlier: readonly RuleSet[]): void {
  if (earlier.some(({ id }) => id === set.id)) throw new RuleError("Refusal.RulesTaken", { id: String(set.id) });
  const taken = earlier.flatMap(({ options = [] }) => options.map(({ id }) => id));
  const bad = set.options?.find(({ id }) => !/^[\w-]+$/.test(id) || taken.includes(id));
  if (bad) throw new RuleError("Refusal.BadOptionId", { id: bad.id });
  for (const [pipeline, stages] of Object.entries(ENTRY_KINDS.stages)) {
    const hasPlace = (step: AnyStep) =>
      step.stage === undefined ? anchorOf(step) !== undefined : stages.includes(step.stage);
    const lost = entriesOf<AnyStep>(set, pipeline).find((step) => !hasPlace(step));
    if (lost) throw new RuleError("Refusal.NoStage", { id: lost.id, stages: stages.join(", ") });
  }
}

/** Warns of an option that nobody has registered, and of a value that an option does not take. */
export function warnOfBadOptions(options: RuleOptions, sets: readonly RuleSet[]): void {
  if (typeof options === "string") return warnDeveloper(phrase("ModuleWarning.NotOptions", { given: options }));
  for (const [id, value] of Object.entries(options)) {
    const option = sets.flatMap((set) => set.options ?? []).find((known) => known.id === id);
    if (!option) warnDeveloper(phrase("ModuleWarning.UnknownOption", { id }));
    else if (!option.accepts(value))
      warnDeveloper(phrase("ModuleWarning.BadOptionValue", { id, value: String(JSON.stringify(value)) }));
    const flaw = option && flawOf(option, options);
    if (flaw) warnDeveloper(phrase("ModuleWarning.FlawedTable", { id, flaw }));
  }
}

/** Whether an entry switches off one with the same id. Variants in one set are meant to, each under its own `when`. */
function takesPlaceOf(entry: AnyStep, other: AnyStep, sameSet: boolean): boolean {
  if (other === entry || other.id !== entry.id || (sameSet && entry.when)) return false;
  return entry.wrap === undefined
    ? canOverride(entry) && canOverride(other)
    : other.wrap !== undefined && !!entry.override;
}

/** Why a step's `before` or `after` cannot be honoured, if its anchor is in another stage or leads back to it. */
function whyNotBeside(step: AnyStep, known: readonly AnyStep[]): string | undefined {
  const anchorFor = (each: AnyStep) =>
    known.findLast((other) => canOverride(other) && other.id === anchoredTo(each, known));
  const { stage = step.stage } = anchorFor(step) ?? {};
  if (step.wrap === undefined && step.stage !== undefined && stage !== step.stage)
    return "ModuleWarning.AnchorElsewhere";
  const chain = new Set([step]);
  for (const link of chain) {
    const anchor = anchorFor(link);
    if (anchor === step) return "ModuleWarning.AnchorCycle";
    if (anchor) chain.add(anchor);
  }
  return undefined;
}

/** The usual slip is `when: option` for `when: option.of`. */
function warnOfBadWhen(where: string, { when }: Pick<Entry, "when">): void {
  if (when && typeof when !== "function") warnDeveloper(phrase("ModuleWarning.BadWhen", { where }));
}

/** Every kind of entry is read as a step here. One that is no step has no anchors, or is warned of them as unknown keys. */
function warnOfEntries(set: RuleSet, earlier: readonly RuleSet[], kind: string, keys: readonly string[]): void {
  const before = earlier.flatMap((each) => entriesOf<AnyStep>(each, kind));
  const own = entriesOf<AnyStep>(set, kind);
  const known = [...before, ...own];
  own.forEach((entry, index) => {
    const { id, override = false, replaces = [] } = entry;
    const where = `${set.id}: ${kind}.${id}`;
    const warn = (key: string, data: Record<string, string> = {}) => warnDeveloper(phrase(key, { where, id, ...data }));
    warnOfUnknownKeys(where, entry, [...ENTRY_KEYS, ...keys]);

    warnOfBadWhen(where, entry);
    const anchors = (["wrap", "before", "after"] as const).filter((key) => entry[key] !== undefined);
    if (anchors.length > 1) warn("ModuleWarning.SeveralAnchors", { keys: anchors.join(", ") });
    if (entry.run?.constructor.name === "AsyncFunction") warn("ModuleWarning.Async");

    const reused =
      before.some((other) => takesPlaceOf(entry, other, false)) ||
      own.slice(0, index).some((other) => takesPlaceOf(entry, other, true));
    if (reused && !override) warn("ModuleWarning.IdReused");
    if (override && !known.some((other) => takesPlaceOf(entry, other, false)))
      warn("ModuleWarning.NoSuchEntry", { key: "override" });
    if ([replaces].flat().includes(id)) warn("ModuleWarning.ReplacesItself");

    for (const key of ["replaces", "before", "after", "wrap"] as const) {
      for (const named of [entry[key] ?? []].flat()) {
        if (!known.some((other) => other !== entry && other.id === named))
          warn("ModuleWarning.NoSuchEntry", { key, id: named });
      }
    }
    const fault = whyNotBeside(entry, known);
    if (fault) warn(fault, { anchor: anchorOf(entry) ?? "" });
  });
}

/** Warns, naming the key or the id, of everything in a rule set that has no effect or an undeclared one. */
export function warnOfMistakes(set: RuleSet, earlier: readonly RuleSet[]): void {
  const pipelines = Object.keys(ENTRY_KINDS.stages);
  if (!set.id) warnDeveloper(phrase("ModuleWarning.NoId"));
  warnOfBadWhen(set.id, set);
  warnOfUnknownKeys(set.id, set, [...SET_KEYS, ...pipelines, ...ENTRY_KINDS.lists]);
  for (const pipeline of pipelines) warnOfEntries(set, earlier, pipeline, STEP_KEYS);
  for (const list of ENTRY_KINDS.lists) warnOfEntries(set, earlier, list, Object.keys(LIST_KEYS[list]));
  for (const { options } of set.presets ?? []) warnOfBadOptions(options ?? {}, [...earlier, set]);
}

/** Warns of each new id in a module's rule set that starts as Leyfall's own do. */
export function warnOfReservedIds(set: RuleSet, builtIn: readonly RuleSet[]): void {
  const kinds = [...Object.keys(ENTRY_KINDS.stages), ...ENTRY_KINDS.lists, "options", "presets"];
  const isNew = (kind: string, id: string) =>
    !builtIn.some((each) => entriesOf(each, kind).some((entry) => entry.id === id));
  const ids = kinds.flatMap((kind) => entriesOf(set, kind).flatMap(({ id }) => (isNew(kind, id) ? id : [])));
  for (const id of [set.id, ...ids].filter((each) => String(each).startsWith(RESERVED_PREFIX))) {
    warnDeveloper(phrase("ModuleWarning.ReservedId", { id, prefix: RESERVED_PREFIX }));
  }
}
