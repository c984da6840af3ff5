/**
 * What the rules remember about a fighter until the melee ends. A mark is `true` when its name says it all, and
 * otherwise has the type of the value that goes with it. A module adds its own by declaration merging.
 */
export interface Marks {
  attacked: true;
  /** It has acted in this pass, after holding an earlier action. */
  acted: number;
  /** It has struck with paired weapons, so its parry is not free. */
  bothHands: true;
  /** It opened with an all-out kick, and cannot attack again. */
  spent: true;
  /** The laser with this id has had its roll for burning out. */
  hot: string;
  /** How many of the GM's action dice have been spent on its attacks. */
  actionDice: number;
  /** A machine whose pilot has not got it under control. */
  unsteady: true;
  /** It has given this melee to magic. */
  magic: true;
  /** It has given this melee to weapons or psionics. */
  conventional: true;
  /** It has cast one quick spell. */
  spellCast: true;
  /** It can cast no more spells. */
  spellsSpent: true;
  /** How many actions it must have spent before a second quick spell costs only one. */
  gatheredAt: number;
  /** It has used its one power, under the rule of one a melee. */
  powerUsed: true;
  /** It has released a slow power, under the same rule. */
  powerReleased: true;
}

/** A mark's name, and its value if it has one. */
type MarkArguments = { [Name in keyof Marks]: Marks[Name] extends true ? [Name] : [Name, Marks[Name]] }[keyof Marks];

type NumberedMark = { [Name in keyof Marks]: Marks[Name] extends number ? Name : never }[keyof Marks];

/** A mark as it is stored: `name`, or `name:value`. */
export type Mark = { [Name in keyof Marks]: Marks[Name] extends true ? Name : `${Name}:${Marks[Name]}` }[keyof Marks];

/** Marks last only as long as a tracked melee does, so a fighter outside one has none. */
interface Marked {
  melee?: { now: { marks: Mark[] } };
}

function stored([name, value]: MarkArguments): Mark {
  // The compiler loses the link between a name and the type of its value.
  return (value === undefined ? name : `${name}:${value}`) as Mark;
}

export function hasMark({ melee }: Marked, ...mark: MarkArguments): boolean {
  return melee?.now.marks.includes(stored(mark)) ?? false;
}

export function addMark(fighter: Marked, ...mark: MarkArguments): void {
  if (!hasMark(fighter, ...mark)) fighter.melee?.now.marks.push(stored(mark));
}

export function removeMark({ melee }: Marked, ...mark: MarkArguments): void {
  if (melee) melee.now.marks = melee.now.marks.filter((each) => each !== stored(mark));
}

/** The number that goes with a mark; undefined when the fighter lacks the mark. */
export function markValue({ melee }: Marked, name: NumberedMark): number | undefined {
  const found = melee?.now.marks.find((mark) => mark.startsWith(`${name}:`));
  return found && Number(found.slice(name.length + 1));
}
