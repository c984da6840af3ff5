import { nameOf } from "../../documents/names.ts";
import { actorAt } from "../../platform/documents.ts";
import { t } from "../../platform/localize.ts";
import { warn } from "../../platform/notifications.ts";
import { selectedTokens } from "../../platform/scene.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { templatePath } from "../../platform/system.ts";
import { statOf } from "../../rules/fighter.ts";
import { phrase } from "../../rules/message.ts";
import { POOLS } from "../../rules/stats.ts";
import { act } from "../action/act.ts";

const PARTY_COMMANDS = ["askRoll", "partyWait", "partyRest", "partyRecuperate", "experience"];

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** Selected tokens if there are any, else the players' characters, else all characters. */
function usualParty(): Set<string> {
  const selected = selectedTokens().flatMap(({ actor }) => actor ?? []);
  const characters = game.actors.filter(({ plain }) => plain.type === "character");
  const played = characters.filter(({ hasPlayerOwner }) => hasPlayerOwner);
  return new Set(([selected, played].find(({ length }) => length) ?? characters).map(({ uuid }) => uuid));
}

/** The GM's window for what several characters do at once. */
class PartyWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    id: "leyfall-party",
    classes: ["leyfall", "leyfall-party"],
    window: { title: "LEYFALL.Party.Title", icon: "fa-solid fa-people-group", resizable: true },
    position: { width: 660 },
    actions: { run: PartyWindow.#run },
  };

  static override PARTS = { party: { template: templatePath("powers/party"), scrollable: [".lf-scroll"] } };

  readonly #chosen = usualParty();
  /** The actors chosen at first. Those that are not world characters stay listed after they are unticked. */
  readonly #guests = [...this.#chosen];
  #hookId: number | undefined;

  protected override async _prepareContext(): Promise<object> {
    const characters = game.actors.filter(({ plain }) => plain.type === "character");
    const actors = [...new Set([...characters, ...this.#guests.flatMap((uuid) => actorAt(uuid) ?? [])])];
    const members = actors
      .map(({ uuid, fighter }) => ({ uuid, name: nameOf(uuid), fighter, chosen: this.#chosen.has(uuid) }))
      .sort((first, second) => first.name.localeCompare(second.name));
    const pools = POOLS.filter((pool) => members.some(({ fighter }) => statOf(fighter, pool) > 0));
    return {
      pools: pools.map((pool) => t(`Stat.${pool}`)),
      members: members.map(({ fighter, ...member }) => ({
        ...member,
        pools: pools.map((pool) => ({ value: fighter.system[pool].value, max: statOf(fighter, pool) })),
      })),
      commands: currentRulebook()
        .commands.filter(({ id }) => PARTY_COMMANDS.includes(id))
        .map(({ id, icon }) => ({ id, icon, label: t(`Command.${id}`) })),
    };
  }

  protected override async _onRender(): Promise<void> {
    this.#hookId ??= Hooks.on("updateActor", () => void this.render());
    for (const box of this.element.querySelectorAll<HTMLInputElement>("input[type=checkbox]")) {
      box.addEventListener("change", () =>
        box.checked ? this.#chosen.add(box.value) : this.#chosen.delete(box.value),
      );
    }
  }

  protected override _onClose(): void {
    if (this.#hookId !== undefined) Hooks.off("updateActor", this.#hookId);
    this.#hookId = undefined;
  }

  static async #run(this: PartyWindow, event: PointerEvent, button: HTMLElement): Promise<void> {
    const targets = [...this.#chosen].filter(actorAt).map((id) => ({ id }));
    if (!targets.length) return warn(phrase("Refusal.NobodyChosen"));
    await act(undefined, { kind: button.dataset.kind ?? "", targets }, event.shiftKey);
  }
}

export async function openParty(): Promise<void> {
  await foundry.applications.instances.get(PartyWindow.DEFAULT_OPTIONS.id)?.close();
  await new PartyWindow().render({ force: true });
}
