import { RuleError } from "../errors.ts";

/** Ordinary damage, or mega-damage. */
export type Scale = "sdc" | "md";

export interface DiceGroup {
  count: number;
  sides: number;
  /** What the sum of the faces is multiplied by; negative when it is subtracted. */
  times: number;
}

export interface Dice {
  readonly groups: readonly Readonly<DiceGroup>[];
  readonly bonus: number;
  readonly min: number;
  readonly max: number;
  readonly mean: number;
  /** The same dice in Foundry's notation, such as `2d6*10+15`. */
  readonly formula: string;
  /** Set when the text ended in M.D. or S.D.C. */
  readonly scale: Scale | undefined;
}

interface Sum {
  groups: DiceGroup[];
  bonus: number;
}

const LIMITS = { length: 100, dice: 1000, sides: 1000, result: 10_000_000, remembered: 500 };
const UNIT = /(?:(m\.? ?d\.?(?: ?c\.?)?|mega[- ]?damage)|s\.? ?d\.? ?c\.?)$/;
const TOKEN = /\s*(?:(\d*)\s?d\s?(\d+|%)|(\d{1,3}(?:,\d{3})+|\d+)|([-+*()]))/y;

type Token = string | Sum;

const cache = new Map<string, Dice>();

/** Reads dice as the books print them: `1D4x10`, `2D6×10+15`, `4D6 M.D.`, `d%`. Throws, naming the cause. */
export function parseDice(text: string): Dice {
  const known = cache.get(text);
  if (known) return known;
  const dice = readDice(text);
  if (cache.size >= LIMITS.remembered) cache.clear();
  cache.set(text, dice);
  return dice;
}

function readDice(text: string): Dice {
  if (typeof text !== "string" || !text.trim()) throw new RuleError("Dice.Empty");
  if (text.length > LIMITS.length) throw new RuleError("Dice.TooLong", { limit: LIMITS.length });
  const plain = text.trim().toLowerCase();
  const unit = UNIT.exec(plain);
  const tokens = tokenize(plain.slice(0, unit?.index), text);
  const sum = readSum(tokens, text);
  if (tokens.length) throw new RuleError(tokens[0] === ")" ? "Dice.Brackets" : "Dice.NoOperator", { text });
  return measure(sum, unit ? (unit[1] ? "md" : "sdc") : undefined, text);
}

function tokenize(plain: string, text: string): Token[] {
  const source = plain.replace(/[x×]/g, "*").replace(/[−–—]/g, "-").trim();
  const tokens: Token[] = [];
  for (let at = 0; at < source.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(source);
    if (!match) throw new RuleError("Dice.Unreadable", { text, rest: source.slice(at).trim() });
    const [, count, sides, number, operator] = match;
    if (operator) tokens.push(operator);
    else if (number) tokens.push({ groups: [], bonus: Number(number.replaceAll(",", "")) });
    else tokens.push({ groups: [diceGroup(Number(count || 1), sides === "%" ? 100 : Number(sides), text)], bonus: 0 });
  }
  return tokens;
}

function diceGroup(count: number, sides: number, text: string): DiceGroup {
  if (count < 1) throw new RuleError("Dice.NoDice", { text });
  if (sides < 1 || sides > LIMITS.sides) throw new RuleError("Dice.Sides", { text, limit: LIMITS.sides });
  return { count, sides, times: 1 };
}

function readSum(tokens: Token[], text: string): Sum {
  const sum: Sum = { groups: [], bonus: 0 };
  do {
    const sign = tokens[0] === "-" ? -1 : 1;
    if (tokens[0] === "-" || tokens[0] === "+") tokens.shift();
    const product = multiplied(readProduct(tokens, text), sign);
    sum.groups.push(...product.groups);
    sum.bonus += product.bonus;
  } while (tokens[0] === "+" || tokens[0] === "-");
  return sum;
}

function readProduct(tokens: Token[], text: string): Sum {
  let product = readFactor(tokens, text);
  while (tokens[0] === "*") {
    tokens.shift();
    const factor = readFactor(tokens, text);
    if (product.groups.length && factor.groups.length) throw new RuleError("Dice.DiceTimesDice", { text });
    product = factor.groups.length ? multiplied(factor, product.bonus) : multiplied(product, factor.bonus);
  }
  return product;
}

function readFactor(tokens: Token[], text: string): Sum {
  const token = tokens.shift();
  if (typeof token === "object") return token;
  if (token !== "(") throw new RuleError("Dice.MissingNumber", { text });
  const inner = readSum(tokens, text);
  if (tokens.shift() !== ")") throw new RuleError("Dice.Brackets", { text });
  return inner;
}

function multiplied({ groups, bonus }: Sum, factor: number): Sum {
  return { groups: groups.map((group) => ({ ...group, times: group.times * factor })), bonus: bonus * factor };
}

function measure({ groups, bonus }: Sum, scale: Scale | undefined, text: string): Dice {
  let [min, max, dice] = [bonus, bonus, 0];
  for (const { count, sides, times } of groups) {
    if (times === 0) throw new RuleError("Dice.TimesZero", { text });
    min += count * Math.min(times, sides * times);
    max += count * Math.max(times, sides * times);
    dice += count;
  }
  if (dice > LIMITS.dice) throw new RuleError("Dice.TooMany", { text, limit: LIMITS.dice });
  if (!(Math.max(max, -min) <= LIMITS.result)) throw new RuleError("Dice.TooLarge", { text, limit: LIMITS.result });
  const formula = toFormula(groups, bonus);
  return Object.freeze({ groups, bonus, min, max, mean: (min + max) / 2, formula, scale });
}

function toFormula(groups: DiceGroup[], bonus: number): string {
  const pieces = groups.map(({ count, sides, times }) => {
    const size = Math.abs(times);
    return `${times < 0 ? "-" : "+"}${count}d${sides}${size === 1 ? "" : `*${size}`}`;
  });
  if (bonus || !groups.length) pieces.push(bonus < 0 ? String(bonus) : `+${bonus}`);
  return pieces.join("").replace(/^\+/, "");
}

/** The same dice as the books print them: `2D6×10+15`. */
export function printDice(text: string): string {
  return parseDice(text).formula.toUpperCase().replaceAll("*", "×");
}

/** A unit typed after the dice overrules the scale beside them. */
export function damageScale({ damage, scale }: { damage: string; scale: Scale }): Scale {
  return parseDice(damage).scale ?? scale;
}
