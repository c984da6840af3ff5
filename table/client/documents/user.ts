import type { Data } from "../../shared/objects.ts";
import type { Token } from "../canvas/token.ts";
import { LEVELS, rank, ROLES } from "../core/constants.ts";
import { query } from "../core/socket.ts";
import { CONFIG, game, internal } from "../core/state.ts";
import { ForeignDocumentField, ObjectField, StringField } from "../data/fields/simple.ts";
import { host, unmodelled } from "../data/host.ts";
import { defineHidden } from "../data/model.ts";
import type { Actor } from "./actor.ts";
import { Document } from "./document.ts";
import { commonFields, imageField, nameField, numberField } from "./fields.ts";

/** The least role that has each permission in a new world. */
const permissions = (): Record<string, number> => ({
  ACTOR_CREATE: ROLES.ASSISTANT,
  FILES_BROWSE: ROLES.TRUSTED,
  FILES_UPLOAD: ROLES.ASSISTANT,
  ITEM_CREATE: ROLES.ASSISTANT,
  MACRO_SCRIPT: ROLES.PLAYER,
  MESSAGE_WHISPER: ROLES.PLAYER,
  QUERY_USER: ROLES.PLAYER,
  SETTINGS_MODIFY: ROLES.ASSISTANT,
  TOKEN_CREATE: ROLES.ASSISTANT,
  [host.generation >= 14 ? "REGION_CREATE" : "TEMPLATE_CREATE"]: ROLES.PLAYER,
});

class UserTargets extends Set<Token> {
  get ids(): string[] {
    return [...this].map((token) => token.id);
  }
}

export class User extends Document {
  declare role: number;
  declare color: string;
  declare character: Actor | null;
  declare hotbar: Record<string, string>;
  declare targets: UserTargets;

  static override documentName = "User";

  static override defineSchema(): Data {
    return {
      ...commonFields(),
      name: nameField(),
      role: numberField(ROLES.PLAYER, { choices: Object.values(ROLES) }),
      avatar: imageField("icons/svg/mystery-man.svg"),
      character: new ForeignDocumentField({ documentName: "Actor" }),
      color: new StringField({ required: true, initial: "#8899aa" }),
      hotbar: new ObjectField(),
    };
  }

  override _configure(options?: Data): void {
    super._configure(options);
    defineHidden(this, { targets: new UserTargets() });
  }

  get active(): boolean {
    return internal.activeUsers.has(String(this.id));
  }
  get isGM(): boolean {
    return this.hasRole("ASSISTANT");
  }
  get isActiveGM(): boolean {
    return this === game.users.activeGM;
  }
  get isSelf(): boolean {
    return this.id === game.userId;
  }

  hasRole(role: string | number, { exact = false } = {}): boolean {
    return exact ? this.role === rank(ROLES, role) : this.role >= rank(ROLES, role);
  }
  hasPermission(permission: string): boolean {
    return this.hasRole(permissions()[permission] ?? unmodelled(`The permission ${permission} in v${host.generation}`));
  }
  can(action: string): boolean {
    return action in ROLES ? this.hasRole(action) : this.hasPermission(action);
  }
  override getUserLevel(user: User = game.user): number {
    return user === this ? LEVELS.OWNER : LEVELS.NONE;
  }

  async assignHotbarMacro(macro: Document | null, slot?: number | string, { fromSlot }: Data = {}) {
    const free = Array.from({ length: 50 }, (_, i) => i + 1).find((number) => !this.hotbar[number]);
    const to = String(slot ?? free);
    const others = Object.entries(this.hotbar).filter(([number]) => number !== to && number !== String(fromSlot));
    return this.update(
      { hotbar: Object.fromEntries(macro ? [...others, [to, macro.id]] : others) },
      { recursive: false },
    );
  }

  async query(name: string, data: unknown, { timeout }: { timeout?: number } = {}): Promise<unknown> {
    if (!(name in CONFIG.queries)) throw new Error(`The query "${name}" is not registered.`);
    if (!this.active) throw new Error(`User [${this.id}] is not active`);
    return query(String(this.id), name, data, timeout);
  }
}
