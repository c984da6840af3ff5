import { actorAt, controls, isNamePublic } from "../../documents/world.ts";
import { tokenOf, viewedScene } from "../../platform/scene.ts";
import { localize, localizeTerms, signed, t } from "../../platform/localize.ts";
import type { Strike } from "../../rules/attack/strike.ts";
import { inputLabel, type Input } from "../../rules/engine/form.ts";
import { preview as tryOut, type Preview } from "../../rules/engine/resolve.ts";
import { phrase, total } from "../../rules/message.ts";
import { isRecord } from "../../rules/shapes/fill.ts";
import type { CommandPreview } from "../feature.ts";
import { hasUnobservedTarget, knownWorld } from "./knowledge.ts";

/** A target's name, as far as this user may know it. */
function nameOf(id: string): string {
  const actor = actorAt(id);
  if (!actor) return t("Card.Someone");
  const token = tokenOf(actor, viewedScene()) ?? actor.prototypeToken;
  return controls(game.user, id) || isNamePublic(actor, token) ? token.name : t("Card.Someone");
}

function fieldView(field: Input) {
  const choices = "choices" in field ? field.choices : [];
  return {
    ...field,
    label: localize(inputLabel(field.id, field), nameOf),
    is: { [field.kind]: true },
    // A number that could not be read is shown as an empty box.
    value: typeof field.value === "number" && Number.isNaN(field.value) ? "" : field.value,
    choices: choices.map(({ id, label, hint, blocked }) => ({
      id,
      label: localize(label, nameOf),
      hint: hint ? localize(hint, nameOf) : "",
      blocked: blocked ? localize(blocked, nameOf) : "",
      picked: id === field.value,
    })),
  };
}

/** What a folded section holds that is in force, so that it need not be opened to be read. */
function inForce(field: Input): string[] {
  const label = localize(inputLabel(field.id, field), nameOf);
  if (field.kind === "toggle") return field.value ? [label] : [];
  if (field.kind === "number") return field.value ? [`${label} ${field.value}`] : [];
  if (!("choices" in field) || field.value === field.choices[0]?.id) return [];
  return field.choices.filter(({ id }) => id === field.value).map((choice) => localize(choice.label, nameOf));
}

function isBlow(data: unknown): data is Strike {
  return isRecord(data) && Array.isArray(data.terms) && typeof data.needs === "number";
}

/** A percentile attack states its chance in a line of its own, which counts the target's Defense. */
function chanceView(trial: CommandPreview) {
  const lineIn = ({ report }: Preview) =>
    report.lines.find(({ key }) => /^Line\.Chance(ToHit|Undefended|ByLuck)$/.test(key));
  const real = lineIn(trial.preview);
  const secret = real?.key === "Line.ChanceToHit" && hasUnobservedTarget(trial);
  const line = secret ? lineIn(tryOut(trial.book, knownWorld(trial), trial.command)) : real;
  if (!line) return undefined;
  const text = localize(secret ? phrase("Dialog.ChanceAtStranger", line.data) : line, nameOf);
  return { text, terms: localizeTerms(line.terms ?? [], nameOf) };
}

function strikeView({ preview }: CommandPreview) {
  const blow = preview.reaches[0]?.data;
  if (!isBlow(blow) || blow.tags.includes("certain")) return undefined;
  const terms = localizeTerms([{ label: "", value: 0 }, ...blow.terms], nameOf).slice(1);
  const key = blow.tags.includes("luckOnly") ? "Dialog.ByLuck" : blow.needs > 0 ? "Dialog.Strike" : "Dialog.Bonus";
  return { text: t(key, { bonus: signed(total(blow.terms)), needs: blow.needs }), terms };
}

/** Everything that the dialog's template shows. */
export function dialogView(trial: CommandPreview, targeted: boolean, unfolded: ReadonlySet<string>) {
  const { fields, refusal, report } = trial.preview;
  const folds = [...new Set(fields.flatMap(({ fold }) => fold ?? []))].sort(
    (a, b) => Number(a === "more") - Number(b === "more"),
  );
  const cost = report.lines.find(({ key }) => key === "Line.Costs");
  const { kind, actor } = trial.command;
  // An attack passes over its own attacker, as when a token is left targeted by mistake.
  const aims = trial.command.targets.filter(({ id }) => kind !== "attack" || id !== actor);
  const targets = aims.map(({ id }) => nameOf(id)).join(", ");
  return {
    targets: targets || (targeted ? t("Dialog.NoTarget") : ""),
    hasTarget: targets !== "",
    fields: fields.filter(({ fold }) => !fold).map(fieldView),
    folds: folds.map((id) => {
      const inside = fields.filter(({ fold }) => fold === id);
      const summary = inside.flatMap(inForce).join(", ");
      return { id, label: t(`Fold.${id}`), summary, open: unfolded.has(id), fields: inside.map(fieldView) };
    }),
    strike: chanceView(trial) ?? strikeView(trial),
    cost: cost && !refusal ? localize(cost) : "",
    refusal: refusal && localize(refusal, nameOf),
  };
}
