import type { Builder } from "../builder.ts";
import type { Protection } from "../draft.ts";
import type { ScoreUse } from "../values/attributes.ts";
import { isNothing } from "../values/numbers.ts";
import { Belongings } from "./belongings.ts";
import type { Label } from "./labels.ts";
import type { Piece } from "./pieces.ts";

export const OF_GEAR = new Set<Label | undefined>(["weapons", "weaponSystems", "armor", "equipment"]);

/** What the text so far says about the next piece of an actor's block. */
export class Scope {
  readonly belongings: Belongings;
  /** A being with hit points has locations only through its armour. */
  readonly isMortal: boolean;
  /** The heading in force. */
  section: Piece | undefined;
  locationOwner: Protection;
  readonly #hasHitPoints: boolean;

  constructor(
    readonly builder: Builder,
    signs: Set<string>,
  ) {
    this.belongings = new Belongings(builder);
    this.locationOwner = builder.draft;
    this.#hasHitPoints = ["hp", "hpSdc", "sdcHp"].some((sign) => signs.has(sign));
    this.isMortal = this.#hasHitPoints && !signs.has("mdc");
  }

  /** A heading with text on the same line applies up to the next blank line or, for some labels, to that line alone. */
  moveTo({ gap, numbered, label }: Piece): void {
    const { section } = this;
    if (!section?.value.text || gap === "inline" || numbered) return;
    if (section.label === "armor" && (label === "locations" || (label === "mdc" && this.#hasHitPoints))) return;
    const oneLine =
      /^(?:requirements|modifiers|remark|spells|psionics)$/.test(section.label ?? "") || isNothing(section.value.text);
    if (oneLine || (gap !== "none" && section.label !== "weaponSystems")) this.open(undefined);
  }

  open(section: Piece | undefined): void {
    this.section = section;
    this.belongings.close();
  }

  get scoreUse(): ScoreUse {
    const label = this.section?.label;
    return label === "requirements" || label === "modifiers" ? label : "attributes";
  }
}
