import { asData, asText } from "../../shared/objects.ts";
import { DialogV2 } from "./dialog.ts";
import { h } from "./dom.ts";

/** The table has no files to browse, so it asks for a path. */
export class FilePicker {
  static implementation = FilePicker;

  constructor(readonly options: { current?: string; callback?: (path: string) => void } = {}) {}

  async browse(): Promise<void> {
    const input = h("input", { type: "text", name: "src", value: this.options.current });
    const answer = await DialogV2.input({
      window: { title: "Image" },
      content: h("div", {}, h("label", {}, "Path of the image", input)),
    });
    if (answer) this.options.callback?.(asText(asData(answer).src));
  }
}
