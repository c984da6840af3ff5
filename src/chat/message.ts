import { callHooks, renderTemplate, templatePath } from "../platform/system.ts";
import { localize, t } from "../platform/localize.ts";
import { bindButtons, holdButtons } from "./card/buttons.ts";
import { exchangeOf, isRefereed, sourceOf, whyUnreadable } from "./exchange-store.ts";
import { announceRefusal, isFleeting } from "./refusals.ts";
import { isHousekeeping, recordIn, watchRequests } from "./waiting.ts";

/** Cards whose working this user has unfolded, so that it stays open when they are redrawn. */
const unfolded = new Set<string | null>();

class LeyfallMessage<SubType extends ChatMessage.SubType = ChatMessage.SubType> extends ChatMessage<SubType> {
  /** A request is drawn for its sender alone. So is a blind roll's card, without its result. */
  override get visible(): boolean {
    if (this.type === "request") return this.isAuthor && !isHousekeeping(recordIn(this, "request"));
    if (this.type === "refusal") return this.isAuthor && !isFleeting(this);
    return super.visible || (this.type === "exchange" && this.blind && sourceOf(this).sender === game.user.id);
  }

  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    const element = await super.renderHTML(options);
    const content = element.querySelector(".message-content");
    if (content) await DRAWERS[this.type]?.(this, content, element);
    return element;
  }
}

const notices = () => import("./notices.ts");
const cards = () => import("./card/view.ts");

const DRAWERS: Record<string, typeof drawCard | undefined> = {
  exchange: drawCard,
  check: drawCard,
  request: async (...where) => (await notices()).drawRequest(...where),
  refusal: async (...where) => (await notices()).drawRefusal(...where),
};

async function drawCard(message: ChatMessage.Implementation, content: Element, element: HTMLElement): Promise<void> {
  const { cardView } = await cards();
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
  // Foundry heads a blind roll with its author, who is the referee and not the one who rolled.
  const sender =
    !message.isContentVisible && exchange.sender === game.user.id && element.querySelector(".message-sender");
  if (sender) {
    sender.textContent = message.alias;
    element.querySelector(".flavor-text")?.remove();
  }
  holdButtons(message, element);
  callHooks("renderCard", message, element);
}

export function registerChat(): void {
  CONFIG.ChatMessage.documentClass = LeyfallMessage;
  Hooks.on("renderChatMessageHTML", (message, element) => bindButtons(message, element));
  Hooks.on("createChatMessage", announceRefusal);
  watchRequests();
  // Loaded ahead, so that the first request and the first card show at once.
  Hooks.once("ready", () => Promise.all([notices(), cards()]));
}
