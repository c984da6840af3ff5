import { button, closest, h } from "../apps/dom.ts";
import { game } from "../core/state.ts";
import { ChatMessage } from "../documents/chat-message.ts";

/** A GM or the author may change who sees a message, if they can read it themselves. */
export const hasMenu = (message: ChatMessage): boolean => message.isOwner && message.isContentVisible;

function entryFor({ whisper, blind }: ChatMessage): [label: string, whisper: (string | null)[]] {
  if (whisper.length || blind) return ["Reveal to Everyone", []];
  return ["Make Private", ChatMessage.getWhisperRecipients("GM").map((user) => user.id)];
}

/** Handles `contextmenu` in the log: a right click, or the Menu key. */
export function openMessageMenu(event: MouseEvent): void {
  const message = game.messages.get(closest(event, ".chat-log > *")?.dataset.messageId);
  if (event.defaultPrevented || !message || !hasMenu(message)) return;
  event.preventDefault();
  const [label, whisper] = entryFor(message);
  const onclick = () => (close(), message.update({ whisper, blind: false }));
  const onkeydown = (key: KeyboardEvent) => key.key === "Escape" && (key.preventDefault(), close());
  const entry = button(label, { role: "menuitem", onclick, onkeydown, onblur: () => menu.remove() });
  const style = `--x: ${event.clientX}px; --y: ${event.clientY}px`;
  const menu = h("div", { id: "context-menu", role: "menu", "aria-label": "Message", style }, entry);
  // Losing the focus removes the menu.
  const opener = document.activeElement;
  const close = () => (entry.blur(), opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  document.getElementById("chat")?.append(menu);
  entry.focus();
}
