import type { Builder } from "../builder.ts";
import type { Power, Protection, Weapon } from "../draft.ts";
import { bare, type Slice, wordCount } from "../slice.ts";
import { HAS_DICE } from "../values/amounts.ts";
import { findHits, readDamage } from "../values/damage.ts";
import {
  addWeapon,
  ARMOR_WORD,
  isStatsOnly,
  isProse,
  itemName,
  readArmor,
  readAttacks,
  readWeapon,
  splitItems,
} from "../values/gear.ts";
import { isNothing } from "../values/numbers.ts";
import { readWeaponStats } from "../values/weapons.ts";
import type { Label } from "./labels.ts";
import { impliedScale, readPowerField, readWeaponField } from "./item.ts";
import type { Piece } from "./pieces.ts";

const FIELD_KEYS = {
  damage: "damage",
  megaDamage: "damage",
  range: "range",
  payload: "payload",
  rateOfFire: "rateOfFire",
  blastRadius: "blastRadius",
  weaponUse: "proficiency",
} as const;

export const isWeaponField = (label: Label | undefined): label is keyof typeof FIELD_KEYS =>
  label !== undefined && label in FIELD_KEYS;

/** An actor's weapons, armour and other gear. A name waits here until the fields under it show what it names. */
export class Belongings {
  readonly #builder: Builder;
  #waiting: { name: Slice; firm: boolean; isGear: boolean } | undefined;
  #weapon: Weapon | undefined;
  #armor: Protection | undefined;
  #power: Power | undefined;

  constructor(builder: Builder) {
    this.#builder = builder;
  }

  /** True when a weapon's field would have something to describe. */
  get hasSubject(): boolean {
    return this.#waiting !== undefined || this.#weapon !== undefined;
  }

  get subject(): string {
    return this.#waiting?.name.text ?? this.#weapon?.name ?? "";
  }

  get awaitsDamage(): boolean {
    return this.#weapon !== undefined && this.#weapon.damage === undefined;
  }

  /** True when points or locations would be those of armour just named. */
  expectsArmor(section: Label | undefined, key: keyof Protection): boolean {
    if (this.#waiting) return section === "armor" || (this.#waiting.isGear && ARMOR_WORD.test(this.#waiting.name.text));
    if (!this.#armor) return false;
    return key === "locations" || key === "armorRating"
      ? this.#armor[key] === undefined
      : this.#armor.mdc === undefined && this.#armor.sdc === undefined;
  }

  /** The armour last named, or a new suit. */
  armor(at: Slice): Protection {
    const name = this.#waiting?.name;
    this.#waiting = undefined;
    if (name || !this.#armor) this.#armor = this.#builder.add("armor", name ? { name: name.text } : {}, name ?? at);
    return this.#armor;
  }

  /** Holds a name. A firm one, as in a numbered list, is not displaced by the prose under it. */
  offer(words: Slice, { firm = false, isGear = false } = {}): void {
    const name = itemName(words);
    if (!name.text || isNothing(name.text) || wordCount(name.text) > 10 || (this.#waiting?.firm && !firm)) return;
    this.#settle();
    this.#waiting = { name, firm, isGear };
  }

  /** Ends the run of fields that belong to one item. */
  close(): void {
    this.#settle();
    this.#weapon = this.#armor = this.#power = undefined;
  }

  #settle(): void {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (waiting?.isGear && wordCount(waiting.name.text) <= 6 && !isProse(waiting.name.text))
      this.#builder.add("equipment", waiting.name.text, waiting.name);
  }

  /** Reads a list of gear. */
  readList(slice: Slice, section: Label | undefined): void {
    const builder = this.#builder;
    const listed = section === "weapons" || section === "armor" || section === "equipment";
    for (const item of splitItems(slice)) {
      if (isStatsOnly(item.text) && this.#readFigures(item, section)) continue;
      const isArmor = section === "armor" || ARMOR_WORD.test(item.text) || (listed && !HAS_DICE.test(item.text));
      const armor = isArmor ? readArmor(builder, item) : undefined;
      const weapon = armor ? undefined : readWeapon(builder, item);
      if (armor ?? weapon) {
        this.close();
        this.#armor = armor;
        this.#weapon = weapon;
      } else if (listed) {
        const colon = item.text.indexOf(":");
        this.offer(colon > 0 ? { text: item.text.slice(0, colon), at: item.at } : item, { isGear: true });
        builder.setAside(item);
      }
    }
  }

  /** Reads stats printed on the line under a name. */
  #readFigures(item: Slice, section: Label | undefined): boolean {
    const isArmor = !findHits(item).length && (section === "armor" || this.#armor || this.expectsArmor(section, "mdc"));
    if (isArmor && (this.#waiting ?? this.#armor)) return Boolean(readArmor(this.#builder, item, this.armor(item)));
    if (!this.hasSubject || (!this.#weapon && !findHits(item).length)) return false;
    readWeaponStats(this.#builder, this.#currentWeapon(item), item);
    this.#builder.setAside(item);
    return true;
  }

  readAttacks(slice: Slice, scale?: Weapon["scale"]): boolean {
    const weapon = readAttacks(this.#builder, slice, scale);
    if (!weapon) return false;
    this.#settle();
    this.#weapon = weapon;
    return true;
  }

  /** Adds a line such as "Burst: 1D4x10" to the weapon above. Returns whether there was one. */
  readMode(slice: Slice, scale?: Weapon["scale"]): boolean {
    if (!this.#weapon || this.#waiting || this.#weapon.natural) return false;
    readDamage(this.#builder, this.#weapon, slice, scale);
    return true;
  }

  readField(piece: Piece & { label: keyof typeof FIELD_KEYS }): void {
    const isDamage = FIELD_KEYS[piece.label] === "damage";
    if (isDamage && !this.#waiting && this.#weapon?.damage !== undefined) {
      this.readAttacks(piece.value, impliedScale(piece));
    } else if (this.#waiting || this.#weapon?.[FIELD_KEYS[piece.label]] === undefined) {
      readWeaponField(this.#builder, this.#currentWeapon(piece.head), piece);
    }
    this.#builder.setAside(piece.value);
  }

  /** Reads a field of a power printed in full. Returns whether it was one. */
  readPowerField(piece: Piece, section: "spells" | "psionics"): boolean {
    if (!/^(?:range|duration|savingThrow|damage|megaDamage|ppe|isp)$/.test(piece.label ?? "")) return false;
    const isPool = piece.label === "ppe" || piece.label === "isp";
    // P.P.E. or I.S.P. under a bare list of powers is the actor's pool, not a power's cost.
    if (!this.#power && isPool) return false;
    const listed = this.#builder.draft.powers?.at(-1);
    if (listed && listed !== this.#power && !isPool) this.#power = listed;
    if (!this.#power || (isPool && this.#power[section === "spells" ? "ppe" : "isp"] !== undefined)) return false;
    return readPowerField(this.#builder, this.#power, piece);
  }

  #currentWeapon(at: Slice): Weapon {
    const name = this.#waiting?.name;
    this.#waiting = undefined;
    if (name || !this.#weapon) this.#weapon = addWeapon(this.#builder, name ? bare(name) : { text: "", at: at.at });
    return this.#weapon;
  }
}
