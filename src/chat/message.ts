import { warn } from "../platform/notifications.ts";
import { callHooks, renderTemplate, templatePath } from "../platform/system.ts";
import { localize, t } from "../platform/localize.ts";
import { bindButtons } from "./card/buttons.ts";
import { cardView } from "./card/view.ts";
import { exchangeOf, isRefereed, whyUnreadable } from "./exchange-store.ts";
import { refusalOf } from "./outcome.ts";

/** Cards whose working this user has unfolded, so that it stays open when they are redrawn. */
const unfolded = new Set<string | null>();

class LeyfallMessage<SubType extends ChatMessage.SubType = ChatMessage.SubType> extends ChatMessage<SubType> {
  /** A request is never drawn, except to tell its sender that no GM is there to take it. */
  override get visible(): boolean {
    if (this.type !== "request") return super.visible;
    return this.isAuthor && !game.users.activeGM;
  }

  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    const element = await super.renderHTML(options);
    const content = element.querySelector(".message-content");
    if (content && (this.type === "exchange" || this.type === "check")) await drawCard(this, content, element);
    return element;
  }
}

async function drawCard(message: ChatMessage.Implementation, content: Element, element: HTMLElement): Promise<void> {
  const exchange = exchangeOf(message);
  if (!exchange) return void (content.textContent = localize(whyUnreadable(message)));
  try {
    const view = cardView(exchange, isRefereed(message));
    await foundry.applications.handlebars.loadTemplates([templatePath("chat/choice")]);
    content.innerHTML = await renderTemplate("chat/card", { ...view, unfolded: unfolded.has(message.id) });
  } catch (error) {
    // One damaged card must not stop the rest of the chat log from rendering.
    console.warn(error);
    return void (content.textContent = t("Card.Unreadable"));
  }
  const working = content.querySelector<HTMLDetailsElement>("details.lf-working");
  working?.addEventListener("toggle", () => unfolded[working.open ? "add" : "delete"](message.id));
  callHooks("renderCard", message, element);
}

function reportRefusal(message: ChatMessage.Implementation): void {
  const refusal = message.isAuthor && refusalOf(message);
  if (refusal) warn(refusal);
}

export function registerChat(): void {
  CONFIG.ChatMessage.documentClass = LeyfallMessage;
  Hooks.on("renderChatMessageHTML", (message, element) => bindButtons(message, element));
  Hooks.on("updateChatMessage", reportRefusal);
}
