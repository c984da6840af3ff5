import type { Catalogue } from "../../rules/advancement/catalogue.ts";
import { normalizeName } from "../../rules/advancement/names.ts";
import { copy } from "../../rules/engine/changes.ts";
import { isItem, type ItemData, type ItemType } from "../../rules/fighter.ts";
import { type SkillMatch, skillMatcher } from "../match-skill.ts";

type Matcher = (name: string) => SkillMatch | undefined;

function remembering(match: Matcher): Matcher {
  const found = new Map<string, SkillMatch | undefined>();
  return (name) => (found.has(name) ? found : found.set(name, match(name))).get(name);
}

/** Finds items of the world and the compendia by name, and hands out copies. */
export class ItemLibrary {
  readonly #catalogue: Catalogue;
  readonly #byName: Map<string, ItemData>;
  readonly #matchers = new Map<ItemType, Matcher>();

  constructor(catalogue: Catalogue) {
    this.#catalogue = catalogue;
    this.#byName = new Map(catalogue.map((item) => [`${item.type}.${normalizeName(item.name)}`, item]));
  }

  /** The item with this very name, whatever its case and punctuation. */
  named<Type extends ItemType>(name: string, ...types: Type[]): ItemData<Type> | undefined {
    for (const type of normalizeName(name) ? types : []) {
      const item = this.#byName.get(`${type}.${normalizeName(name)}`);
      if (isItem(item, type)) return copy(item);
    }
    return undefined;
  }

  /** The item that a name is a spelling of. */
  like<Type extends ItemType>(name: string, type: Type): { item: ItemData<Type>; exact: boolean } | undefined {
    const names = () => this.#catalogue.filter((item) => item.type === type).map((item) => item.name);
    const matcher = this.#matchers.get(type) ?? remembering(skillMatcher(names()));
    this.#matchers.set(type, matcher);
    const match = matcher(name);
    const item = match && this.named(match.name, type);
    return item && { item, exact: match.exact };
  }
}
