/** What a user sees of their own requests: one that is waiting, and one that was refused. */
import type { Request } from "../data/request.ts";
import { localize, t } from "../platform/localize.ts";
import { renderTemplate } from "../platform/system.ts";
import { phrase } from "../rules/message.ts";
import { send } from "./send.ts";
import { asMessage, recordIn, waitingRequests, watchWaiting } from "./waiting.ts";

/** These come so often that they are shown only when they are held up. */
const QUIET_OPS: unknown[] = ["turn", "initiative"];

function titleOf(message: ChatMessage.Implementation) {
  return asMessage(recordIn(message, "title")) ?? phrase("Request.command");
}

function onPress(element: HTMLElement, name: string, run: () => Promise<unknown>): void {
  element.querySelector(`[data-do=${name}]`)?.addEventListener("click", () => {
    for (const button of element.querySelectorAll<HTMLButtonElement>(".lf-notice button")) button.disabled = true;
    void run();
  });
}

async function remove(message: ChatMessage.Implementation): Promise<void> {
  if (game.messages.has(message.id ?? "")) await message.delete();
}

export async function drawRequest(message: ChatMessage.Implementation, content: Element, element: HTMLElement) {
  content.innerHTML = await renderTemplate("chat/notice", { title: localize(titleOf(message)), isWaiting: true });
  const status = content.querySelector("[role=status]");
  onPress(element, "dismiss", () => remove(message));
  watchWaiting(() => {
    const request = waitingRequests().find(({ id }) => id === message.id);
    const state = !game.users.activeGM ? "NoGm" : request?.isSlow ? "Slow" : "Sent";
    if (status) status.textContent = t(`Request.${state}`);
    status?.classList.toggle("lf-note", state !== "Sent");
    const isShown = request && (state !== "Sent" || !QUIET_OPS.includes(request.body.op));
    element.style.display = isShown ? "" : "none";
    return request !== undefined;
  });
}

export async function drawRefusal(message: ChatMessage.Implementation, content: Element, element: HTMLElement) {
  const [retry, reason] = [recordIn(message, "request"), asMessage(recordIn(message, "reason"))];
  content.innerHTML = await renderTemplate("chat/notice", {
    title: localize(titleOf(message)),
    reason: reason && localize(reason),
    retry: Array.isArray(retry.takeBack) && t("Request.TakeBack", { count: retry.takeBack.length }),
  });
  onPress(element, "dismiss", () => remove(message));
  // The referee wrote it from this user's own request, and checks it again when it arrives.
  onPress(element, "retry", () => Promise.all([send(retry as object as Request, titleOf(message)), remove(message)]));
}
