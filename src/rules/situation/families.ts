import type { InputOptions } from "../engine/form.ts";
import type { Choice } from "../engine/answers.ts";
import type { Rulebook } from "../engine/rule-set.ts";
import { phrase } from "../message.ts";
import type { Modifier } from "./modifier.ts";

/** Modifiers that exclude each other, ready for one input of a dialog. */
export interface Family {
  id: string;
  side: Modifier["side"];
  members: Modifier[];
  choices: (Choice & { modifier?: Modifier })[];
  look: InputOptions;
}

/** The families that apply to one kind of attack. `standing` holds the attacker's and the scene's. */
type FamilyLists = Record<"all" | "standing" | "target", Family[]>;

const cache = new WeakMap<Rulebook, Record<"ranged" | "close", FamilyLists>>();

function groupByFamily(modifiers: Modifier[]): FamilyLists {
  const families = new Map<string, Family>();
  for (const modifier of modifiers) {
    const { family: id, side } = modifier;
    const family = families.get(id) ?? {
      id,
      side,
      members: [],
      choices: [{ id: "", label: phrase("Field.None") }],
      look: { label: phrase(`Family.${id}`), fold: side },
    };
    family.members.push(modifier);
    family.choices.push({ id: modifier.id, label: phrase(`Modifier.${modifier.id}`), modifier });
    families.set(id, family);
  }
  const all = [...families.values()];
  const onTarget = ({ side }: Family) => side === "target";
  return { all, standing: all.filter((family) => !onTarget(family)), target: all.filter(onTarget) };
}

/** The families that apply to ranged attacks, which is all of them, or to close combat. */
export function familiesOf(book: Rulebook, ranged = true, which: keyof FamilyLists = "all"): Family[] {
  let both = cache.get(book);
  if (!both) {
    both = {
      ranged: groupByFamily(book.modifiers),
      close: groupByFamily(book.modifiers.filter(({ rangedOnly }) => !rangedOnly)),
    };
    cache.set(book, both);
  }
  return (ranged ? both.ranged : both.close)[which];
}
