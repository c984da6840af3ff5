import { hasTranslation, localize, t } from "../../platform/localize.ts";
import { same } from "../../rules/engine/changes.ts";
import type { Option, OptionValue, RuleOptions } from "../../rules/engine/options.ts";
import { isActive, obstacles, withPreset } from "../../rules/presets.ts";
import { allOptions, allPresets, conflictsIn } from "../../rules/registry.ts";

function whyNot(from: RuleOptions, to: RuleOptions): string {
  return obstacles(from, to)
    .map((reason) => localize(reason))
    .join(" ");
}

/** Translates a key, or returns `otherwise`, since a module may leave any translation out. */
function translated(key: string, otherwise = ""): string {
  return hasTranslation(key) ? t(key) : otherwise;
}

function controlOf(option: Option, options: RuleOptions) {
  const [{ id }, value] = [option, option.of(options)];
  const blocking = (other: OptionValue) => whyNot(options, { ...options, [id]: other });
  switch (option.kind) {
    case "toggle": {
      const reason = blocking(!value);
      return {
        value,
        blocked: reason !== "",
        reasons: reason ? [t(value ? "Rules.StaysOn" : "Rules.StaysOff", { reason })] : [],
      };
    }
    case "choice": {
      const choices = option.choices.map((choice) => {
        const label = translated(`Option.${id}.choices.${choice}`, choice);
        return { choice, label, picked: choice === value, reason: blocking(choice) };
      });
      return {
        choices,
        reasons: choices.flatMap(({ label, reason }) => (reason ? [t("Rules.NotChoice", { label, reason })] : [])),
      };
    }
    case "number":
      return { value };
    case "figures":
      return {
        figures: option.columns.map((column, index) => ({
          label: translated(column, column),
          value: [value].flat()[index],
        })),
      };
    case "lines":
      return { value: [value].flat().join("\n") };
  }
}

function optionView(option: Option, options: RuleOptions) {
  const { id, kind, group, ours } = option;
  const named = { name: translated(`Option.${id}.name`, id), hint: translated(`Option.${id}.hint`) };
  return {
    id,
    kind,
    group,
    ours,
    ...named,
    changed: !same(option.of(options), option.initial),
    ...controlOf(option, options),
  };
}

/** What the Rules window draws. Only options whose text has every word of `query` are listed. */
export function rulesView(options: RuleOptions, query: string) {
  const presets = allPresets().map((preset) => ({
    id: preset.id,
    addOn: preset.addOn === true,
    name: translated(`Preset.${preset.id}.name`, preset.id),
    hint: translated(`Preset.${preset.id}.hint`),
    on: isActive(preset, options),
    reason: whyNot(options, withPreset(preset, options)),
  }));
  const queryWords = query.toLowerCase().split(/\s+/);
  const rows = allOptions().flatMap((option) =>
    (option.shown?.(options) ?? true) ? [optionView(option, options)] : [],
  );
  const groups = [...new Set(rows.map(({ group }) => group))].map((id) => {
    const title = translated(`OptionGroup.${id}`, id);
    const found = ({ name, hint }: { name: string; hint: string }) =>
      queryWords.every((word) => `${title} ${name} ${hint}`.toLowerCase().includes(word));
    const members = rows.filter((row) => row.group === id && found(row));
    return { id, title, options: members, changes: members.filter(({ changed }) => changed).length };
  });
  return {
    presets: presets.filter(({ addOn }) => !addOn),
    addOns: presets.filter(({ addOn }) => addOn),
    ownMix: !presets.some(({ addOn, on }) => on && !addOn),
    groups: groups.filter(({ options: members }) => members.length),
    conflicts: conflictsIn(options).map((reason) => localize(reason)),
  };
}
