import type { Exchange } from "../../data/exchange.ts";
import type { PartRef } from "../../data/request.ts";
import { notifyOnError } from "../../platform/notifications.ts";
import { selectedTokens, targetedTokens } from "../../platform/scene.ts";
import { renderTemplate } from "../../platform/system.ts";
import { t } from "../../platform/localize.ts";
import { RuleError } from "../../rules/errors.ts";
import { exchangeOf } from "../exchange-store.ts";
import { mayAnswer } from "../permissions.ts";
import { readCorrection } from "../correction.ts";
import { answer, refTo, send } from "../send.ts";
import { waitingRequests, watchWaiting } from "../waiting.ts";

interface Click {
  exchange: Exchange;
  ref: PartRef;
  button: HTMLElement;
}

/** Makes the handler for Halve or Double. Pressing the one that is already on removes the correction. */
function scale(times: number) {
  return ({ ref, button }: Click) =>
    send({ ...ref, op: "correct", correction: button.ariaPressed === "true" ? null : { times } });
}

function wholeCard(op: "resolveAll" | "undoAll" | "redoAll") {
  return ({ ref, exchange }: Click) => send({ op, ...refTo(ref.card, exchange) });
}

async function override({ ref, exchange }: Click): Promise<void> {
  const { correction } = exchange.parts[ref.part] ?? {};
  const content = await renderTemplate("chat/override", {
    amount: correction && "amount" in correction ? correction.amount : "",
  });
  const typed: unknown = await foundry.applications.api.DialogV2.input({
    classes: ["leyfall"],
    window: { title: t("Card.Override") },
    content,
  });
  if (!typed) return;
  const amount: unknown = foundry.utils.getProperty(typed, "amount");
  await send({
    ...ref,
    op: "correct",
    correction: amount === null || amount === "" ? null : (readCorrection({ amount }) ?? null),
  });
}

const BUTTONS: Record<string, (click: Click) => Promise<unknown>> = {
  async answer({ exchange, ref, button }) {
    const part = exchange.parts[ref.part];
    if (part?.question && !mayAnswer(game.user, part)) throw new RuleError("Refusal.NotYours");
    await answer(exchange, ref, button.dataset.choice ?? "");
  },
  async extend({ ref }) {
    const tokens = targetedTokens().length ? targetedTokens() : selectedTokens();
    if (!tokens.length) throw new RuleError("Refusal.NoTokens");
    await send({ ...ref, op: "extend", targets: tokens.flatMap(({ actor }) => actor?.uuid ?? []) });
  },
  apply: ({ ref }) => send({ ...ref, op: "apply" }),
  undo: ({ ref }) => send({ ...ref, op: "undo" }),
  halve: scale(0.5),
  double: scale(2),
  override,
  resolveAll: wholeCard("resolveAll"),
  undoAll: wholeCard("undoAll"),
  redoAll: wholeCard("redoAll"),
};

/** Cards' elements with a click that has not yet become a request, and the part that each is on. */
const clicked = new WeakMap<HTMLElement, string | undefined>();

/** Disables a card's buttons for as long as this user has a request about them on its way, and marks their choice. */
export function holdButtons({ id }: ChatMessage.Implementation, element: HTMLElement): void {
  watchWaiting(() => {
    const bodies = waitingRequests().flatMap(({ body }) => (body.card === id ? [body] : []));
    const held = [
      ...bodies.map(({ part }) => part?.toString()),
      ...(clicked.has(element) ? [clicked.get(element)] : []),
    ];
    for (const button of element.querySelectorAll<HTMLButtonElement>("[data-card]:not([data-blocked])")) {
      const part = partAt(button);
      button.disabled = held.some((each) => each === undefined || part === undefined || each === part);
      const { choice } = button.dataset;
      if (choice)
        button.classList.toggle(
          "lf-chosen",
          bodies.some((body) => body.choice === choice && String(body.part) === part),
        );
    }
    return bodies.length > 0;
  });
}

function partAt(button: HTMLElement): string | undefined {
  return button.closest<HTMLElement>("[data-part]")?.dataset.part;
}

/** Listens on the message's element: the card is filled in after Foundry's render hook, and pop-outs have no log. */
export function bindButtons(message: ChatMessage.Implementation, element: HTMLElement): void {
  // Requests quote the revisions of the card as it was drawn, since that is what the user saw.
  const exchange = exchangeOf(message);
  const revisions = exchange?.parts.map(({ revision }) => revision) ?? [];
  if (!exchange) return;
  element.addEventListener("click", (event) => {
    // A detached window has its own `Element`, so this cannot be checked with `instanceof`.
    const button = (event.target as Element).closest<HTMLElement>("[data-card]");
    const run = BUTTONS[button?.dataset.card ?? ""];
    if (!button || !run || event.detail > 1) return;
    const part = Number(partAt(button) ?? 0);
    const ref = { card: message.id ?? "", part, revision: revisions[part] ?? -1 };
    clicked.set(element, partAt(button));
    holdButtons(message, element);
    void notifyOnError(() => run({ exchange, ref, button })).finally(() => {
      clicked.delete(element);
      holdButtons(message, element);
    });
  });
}
