import { byId } from "../../shared/lists.ts";
import { type Data, dataList, deepClone, getProperty, setProperty } from "../../shared/objects.ts";
import type { PackSummary } from "../../shared/protocol.ts";
import { request } from "../core/connection.ts";
import { LEVELS, rank } from "../core/constants.ts";
import { game, internal } from "../core/state.ts";
import { Collection } from "../data/collection.ts";
import { Compendium } from "../ui/compendium.ts";
import { DocumentCollection } from "./collections.ts";
import type { Document } from "./document.ts";
import type { User } from "./user.ts";

/** A package's pack. It is always locked. */
export class CompendiumCollection extends DocumentCollection {
  readonly metadata: Omit<PackSummary, "index">;
  readonly index = new Collection<Data>();
  readonly locked = true;
  #sources: Promise<Data[]> | undefined;
  #window: Compendium | undefined;

  constructor({ index, ...metadata }: PackSummary) {
    super(metadata.type);
    this.metadata = metadata;
    for (const entry of index) this.index.set(String(entry._id), { ...entry, uuid: this.getUuid(String(entry._id)) });
  }

  get collection(): string {
    return this.metadata.id;
  }
  get title(): string {
    return game.i18n.localize(this.metadata.label);
  }
  get visible(): boolean {
    return this.getUserLevel() >= LEVELS.OBSERVER;
  }

  getUuid(id: string): string {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }
  getUserLevel(user: User = game.user): number {
    const granted = Object.entries({ ...this.metadata.ownership, GAMEMASTER: "OWNER" }).filter(([role]) =>
      user.hasRole(role),
    );
    return Math.max(LEVELS.NONE, ...granted.map(([, level]) => rank(LEVELS, level)));
  }
  testUserPermission(user: User, level: string | number): boolean {
    return this.getUserLevel(user) >= rank(LEVELS, level);
  }

  #fetch(): Promise<Data[]> {
    return (this.#sources ??= request({ kind: "pack", pack: this.collection }).then(dataList));
  }
  protected override build(source: Data, options?: Data): Document {
    return super.build(source, { ...options, pack: this.collection });
  }

  /** Index fields are the stored values: not migrated, cleaned or prepared. */
  async getIndex({ fields = [] }: { fields?: string[] } = {}): Promise<Collection<Data>> {
    const paths = [...(internal.documentConfigs.get(this.documentName)?.compendiumIndexFields ?? []), ...fields];
    for (const source of await this.#fetch()) {
      for (const path of paths) {
        const value = getProperty(source, path);
        if (value !== undefined) setProperty(this.index.get(source._id) ?? {}, path, deepClone(value));
      }
    }
    return this.index;
  }

  async getDocument(id: string): Promise<Document | undefined> {
    const source = byId(await this.#fetch(), id);
    return this.get(id) ?? (source && this.load(source));
  }

  /** `query` matches stored values by path; a key ending in `__in` takes a list. */
  async getDocuments(query: Data = {}): Promise<Document[]> {
    const matches = (source: Data) =>
      Object.entries(query).every(([key, wanted]) =>
        [wanted].flat().includes(getProperty(source, key.replace(/__in$/, ""))),
      );
    return (await this.#fetch()).filter(matches).flatMap((source) => this.get(source._id) ?? this.load(source) ?? []);
  }

  get apps(): Compendium[] {
    return [(this.#window ??= new Compendium({ collection: this }))];
  }
  render(force = false): void {
    for (const app of this.apps) void app.render({ force });
  }
}
