import { notifyOnError } from "../../platform/notifications.ts";
import type { StartUp } from "../feature.ts";

const PATTERN = /\[\[\/(skill|save|damage) ([^\]\n]{1,100})\]\](?:\{([^}\n]{1,100})\})?/gi;

/** Turns `[[/skill Prowl]]`, `[[/save magic]]` and `[[/damage 2D6 M.D.]]` in any text into buttons. */
export const enrichers: StartUp = {
  init() {
    // The config is a variable because the types lack `id` and `onRender`, which v13 and v14 both accept.
    const config = {
      id: "leyfall-roll",
      pattern: PATTERN,
      enricher: async (match: RegExpMatchArray) => (await import("./buttons.ts")).enrich(match),
      onRender(element: HTMLElement) {
        const button = element.querySelector<HTMLElement>("[data-roll]");
        button?.addEventListener(
          "click",
          () => void notifyOnError(async () => (await import("./buttons.ts")).roll(button.dataset)),
        );
      },
    };
    CONFIG.TextEditor.enrichers.push(config);
  },
};
