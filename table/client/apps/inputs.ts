/** Form controls: `foundry.applications.fields`, and what a data field draws. */
import { asData, asList, asText, type Data, isObject } from "../../shared/objects.ts";
import { game } from "../core/state.ts";
import type { DataField } from "../data/fields/base.ts";
import { SetField } from "../data/fields/nested.ts";
import { BooleanField, choicesOf, HTMLField, NumberField, StringField } from "../data/fields/simple.ts";
import { unmodelled } from "../data/host.ts";
import { fragment, h } from "./dom.ts";

const labelText = (text: unknown, localize: unknown): string =>
  localize ? game.i18n.localize(String(text ?? "")) : String(text ?? "");

function common({
  name,
  id,
  classes,
  placeholder,
  required,
  disabled,
  readonly,
  autofocus,
  localize,
  dataset,
  aria,
}: Data): Data {
  const prefixed = (prefix: string, values: unknown) =>
    Object.entries(asData(values)).map(([key, value]) => [
      `${prefix}-${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`,
      String(value),
    ]);
  return {
    ...{ name, id, class: classes, placeholder: placeholder && labelText(placeholder, localize) },
    ...{
      required: Boolean(required),
      disabled: Boolean(disabled),
      readonly: Boolean(readonly),
      autofocus: Boolean(autofocus),
    },
    ...Object.fromEntries([...prefixed("data", dataset), ...prefixed("aria", aria)]),
  };
}

/** `choices` is a list or a record, of labels or of objects. A list of bare labels is keyed by index. */
export function optionElements(
  choices: unknown,
  { selected, blank, localize, sort, valueAttr, labelAttr, groups }: Data,
): HTMLElement[] {
  const chosen = (selected instanceof Set ? [...selected] : [selected ?? []].flat()).map(String);
  const entries = Object.entries(isObject(choices) ? choices : {}).map(([key, choice]) => {
    const detail: Data = isObject(choice) ? choice : { label: choice };
    const value = String(detail[asText(valueAttr) || (Array.isArray(choices) ? "value" : "")] ?? key);
    const label = labelText(detail[asText(labelAttr) || "label"] ?? value, localize);
    const attributes = {
      value,
      selected: chosen.includes(value) || Boolean(detail.selected),
      disabled: Boolean(detail.disabled),
    };
    return { label, group: labelText(detail.group, localize), option: h("option", attributes, label) };
  });
  if (sort) entries.sort((a, b) => a.label.localeCompare(b.label));
  const inGroup = (name: string) => entries.filter(({ group }) => group === name).map(({ option }) => option);
  const names = new Set([...asList(groups).map(String), ...entries.map(({ group }) => group)].filter(Boolean));
  return [
    ...(typeof blank === "string" ? [h("option", { value: "" }, labelText(blank, localize))] : []),
    ...inGroup(""),
    ...[...names].map((label) => h("optgroup", { label }, ...inGroup(label))),
  ];
}

export const textInput = (config: Data) => h("input", { type: "text", ...common(config), value: config.value ?? "" });
export const checkboxInput = (config: Data) =>
  h("input", { type: "checkbox", ...common(config), checked: Boolean(config.value) });
export const textareaInput = (config: Data) =>
  h("textarea", { ...common(config), rows: config.rows }, asText(config.value));
export const numberInput = ({ min, max, step = "any", ...config }: Data) =>
  h("input", { type: "number", ...common(config), value: config.value ?? "", min, max, step });
export const selectInput = (config: Data) =>
  h(
    "select",
    { ...common(config), multiple: config.type === "multi" },
    ...optionElements(config.options, { ...config, selected: config.value }),
  );

export function formGroup({
  input,
  label,
  hint,
  units,
  localize,
  rootId,
  classes,
  stacked,
  hidden,
}: Data): HTMLElement {
  const controls = [input].flat().filter((one) => one instanceof HTMLElement);
  const [first] = controls;
  // Without a rootId, Foundry does not tie the label to its control.
  if (first && rootId) first.id ||= `${String(rootId)}-${first.getAttribute("name")}`;
  return h(
    "div",
    {
      class: ["form-group", stacked && "stacked", ...asList(classes)].filter(Boolean).join(" "),
      hidden: Boolean(hidden),
    },
    h(
      "label",
      { for: first?.id || undefined },
      labelText(label, localize),
      Boolean(units) && h("span", { class: "units" }, ` (${labelText(units, localize)})`),
    ),
    h("div", { class: "form-fields" }, ...controls),
    Boolean(hint) && h("p", { class: "hint" }, labelText(hint, localize)),
  );
}

function choiceInput(field: DataField, choices: unknown, config: Data): HTMLElement {
  const options = Array.isArray(choices)
    ? choices.map((choice) => (isObject(choice) ? choice : { value: choice, label: choice }))
    : choices;
  const mayBeBlank = !field.required || field.nullable || (field instanceof StringField && field.blank);
  const dataset = { ...(field instanceof NumberField && { dtype: "Number" }), ...asData(config.dataset) };
  return selectInput({ blank: mayBeBlank ? "" : undefined, ...config, options, dataset });
}

export function inputFor(field: DataField, given: Data): HTMLElement {
  const config: Data = {
    name: field.fieldPath,
    ...given,
    value: given.value === undefined ? field.getInitialValue({}) : given.value,
  };
  const inner = field instanceof SetField ? field.element : field;
  const choices = config.options ?? choicesOf(config.choices ?? Reflect.get(inner, "choices"));
  if (choices) return choiceInput(field, choices, field instanceof SetField ? { ...config, type: "multi" } : config);
  if (field instanceof BooleanField) return checkboxInput(config);
  if (field instanceof NumberField) {
    return numberInput({ min: field.min, max: field.max, step: field.step ?? (field.integer ? 1 : "any"), ...config });
  }
  if (field instanceof HTMLField && config.elementType !== "textarea") {
    const attributes = { ...common(config), value: config.value, toggled: Boolean(config.toggled) };
    return h("prose-mirror", attributes, fragment(String(config.enriched ?? "")));
  }
  if (field instanceof StringField)
    return config.elementType === "textarea" ? textareaInput(config) : textInput(config);
  return unmodelled(`An input for the ${field.constructor.name} "${field.fieldPath}"`);
}

export function formGroupFor(field: DataField, group: Data, input: Data): HTMLElement {
  const texts = { label: group.label ?? (field.label || field.fieldPath), hint: group.hint ?? field.hint };
  return formGroup({ ...group, ...texts, input: group.input ?? field.toInput({ localize: group.localize, ...input }) });
}
