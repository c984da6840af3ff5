import { type Data, dataList, getProperty } from "../../shared/objects.ts";
import { CHANGE_TYPES } from "../core/constants.ts";
import { host } from "../data/host.ts";
import { DocumentSheetV2 } from "./document-sheet.ts";
import { button, h, iconButton, redraw } from "./dom.ts";
import { checkboxInput, formGroup, selectInput, textInput } from "./inputs.ts";

/** A small stand-in for Foundry's effect sheet: the name, the Suspended checkbox and the changes. */
export class ActiveEffectConfig extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS: Data = {
    classes: ["active-effect-config", "standard-form"],
    position: { width: 560 },
    form: { submitOnChange: true },
  };

  override async _renderHTML(): Promise<HTMLElement> {
    const v14 = host.generation >= 14;
    const path = v14 ? "system.changes" : "changes";
    const { _source: source } = this.document;
    const changes = dataList(getProperty(source, path));
    const save = (list: Data[]) => () => this.document.update({ [path]: list });
    const control = (name: string, value: unknown, label: string) => ({
      name,
      value,
      aria: { label },
      dataset: { key: name },
    });

    const rows = changes.map((change, i) => {
      const options = CHANGE_TYPES.map((label, mode) => ({ label, value: v14 ? label : mode }));
      return h(
        "div",
        { class: "form-fields" },
        textInput({ ...control(`${path}.${i}.key`, change.key, "Attribute key"), placeholder: "system.…" }),
        selectInput({
          ...control(`${path}.${i}.${v14 ? "type" : "mode"}`, change.type ?? change.mode, "Change"),
          options,
        }),
        textInput(control(`${path}.${i}.value`, change.value, "Value")),
        ...["phase", "priority"].map(
          (key) => key in change && h("input", { type: "hidden", name: `${path}.${i}.${key}`, value: change[key] }),
        ),
        iconButton("trash", "Remove this change", { onclick: save(changes.filter((other) => other !== change)) }),
      );
    });
    return h(
      "div",
      { class: "standard-form" },
      formGroup({ rootId: this.id, label: "Name", input: textInput(control("name", source.name, "Name")) }),
      formGroup({
        rootId: this.id,
        label: "Suspended",
        input: checkboxInput(control("disabled", source.disabled, "Suspended")),
      }),
      ...rows,
      button("Add a change", { "data-key": "add", onclick: save([...changes, {}]) }, "plus"),
    );
  }
  override _replaceHTML(result: HTMLElement, content: HTMLElement): void {
    redraw(content, result);
  }
}
