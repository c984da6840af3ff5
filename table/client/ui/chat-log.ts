import { messageOf } from "../../shared/objects.ts";
import { type Child, h } from "../apps/dom.ts";
import { selectInput } from "../apps/inputs.ts";
import { track } from "../core/activity.ts";
import { Hooks } from "../core/hooks.ts";
import { CONFIG, game, ui } from "../core/state.ts";
import { host } from "../data/host.ts";
import { escapeHTML, Semaphore } from "../data/utils.ts";
import { Roll } from "../dice/roll.ts";
import { ChatMessage, modeSetting } from "../documents/chat-message.ts";
import { hasMenu, openMessageMenu } from "./message-menu.ts";
import { AbstractSidebarTab } from "./panel.ts";

const DRAWN_AT_LOAD = 100;

export class ChatLog extends AbstractSidebarTab {
  static override tabName = "chat";
  /** As in Foundry, the log stays light under a dark theme. */
  readonly #log = h("ol", { class: "chat-log themed theme-light", oncontextmenu: openMessageMenu });
  /** The scroller is a reversed column, which keeps it at the newest message. */
  readonly #scroller = h(
    "div",
    { class: "chat-scroll", tabindex: 0, role: "group", "aria-label": "Chat log" },
    this.#log,
  );
  readonly #queue = new Semaphore();

  protected override async draw(): Promise<Child[]> {
    if (!this.#log.isConnected)
      await Promise.all(game.messages.contents.slice(-DRAWN_AT_LOAD).map((message) => this.postOne(message)));
    const modes = selectInput({
      id: "roll-privacy",
      aria: { label: "Who sees your rolls" },
      options: host.generation >= 14 ? CONFIG.ChatMessage.modes : CONFIG.Dice.rollModes,
      value: game.settings.get("core", modeSetting()),
      localize: true,
    });
    modes.addEventListener("change", () => void game.settings.set("core", modeSetting(), modes.value));
    const input = h("input", {
      id: "chat-message",
      type: "text",
      autocomplete: "off",
      "aria-label": "Chat message",
      placeholder: "Say something, or /r 1d20",
    });
    const onsubmit = async (event: Event) => {
      event.preventDefault();
      try {
        await this.processMessage(input.value);
        input.value = "";
      } catch (error) {
        ui.notifications.warn(escapeHTML(messageOf(error)));
      }
    };
    return [this.#scroller, h("form", { class: "chat-form", onsubmit }, input, modes)];
  }

  async processMessage(text: string): Promise<unknown> {
    const speaker = ChatMessage.getSpeaker();
    if (!text.trim() || !Hooks.call("chatMessage", this, text, { user: game.userId, speaker })) return undefined;
    const [, command, formula = ""] = /^\/(\w+)\s*(.*)/.exec(text.trim()) ?? [];
    if (!command) return ChatMessage.create({ speaker, content: text });
    if (!["r", "roll"].includes(command) || !formula)
      throw new Error("The table's only chat command is /r, with a formula.");
    return Roll.create(formula, ChatMessage.getSpeakerActor(speaker)?.getRollData()).toMessage({ speaker });
  }

  #find(id: string | null): Element | null {
    return this.#log.querySelector(`:scope > [data-message-id="${id}"]`);
  }

  async #show(message: ChatMessage): Promise<void> {
    if (!message.visible) return this.#find(message.id)?.remove();
    const html = await message.renderHTML();
    if (hasMenu(message)) html.tabIndex = 0;
    const later = () =>
      [...this.#log.children].find(
        (one) => (game.messages.get(one.getAttribute("data-message-id"))?.timestamp ?? 0) > message.timestamp,
      );
    const present = this.#find(message.id);
    if (present) present.replaceWith(html);
    else this.#log.insertBefore(html, later() ?? null);
  }

  /** One message that cannot be drawn is reported, and does not stop the others. */
  postOne(message: ChatMessage): Promise<void> {
    const report = (error: unknown) =>
      Hooks.onError("ChatLog#postOne", error, { msg: `Chat message ${message.id} failed to render`, log: "error" });
    return track(this.#queue.add(() => this.#show(message).catch(report)));
  }
  updateMessage(message: ChatMessage): Promise<void> {
    return this.postOne(message);
  }
  deleteMessage(id: string): Promise<void> {
    return track(this.#queue.add(() => this.#find(id)?.remove()));
  }
  async scrollBottom(): Promise<void> {
    this.#scroller.scrollTo(0, this.#scroller.scrollHeight);
  }
}
