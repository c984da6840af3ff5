import type { Builder, Stored } from "../builder.ts";
import { cut, endOf, type Slice, withoutAsides, wordCount } from "../slice.ts";
import { scoredIn } from "../values/attributes.ts";
import { isProse, readsAsProse } from "../values/gear.ts";
import { looseStats } from "../values/pools.ts";

const NAMED = /^(?:name|race|occupation|handToHand|(?:equipment|proficiencies|powers|weapons|armor|skillList)\.\d+)$/;
const KEYED = /(?:^|\.)(?:skills|locations)\.(.+)/;
const FIGURE =
  /^(?:attributes\.\w+|hp|sdc|mdc|ppe|isp|horrorFactor|armorRating|level|actions|.*damage|.*locations\..+)$/;
/** Text that continues a number: a sum, a second column or the rest of a split number. */
const GOES_ON = /^(?:[-+x*/>]{1,2}\d|(?: ?\([^\n]{1,40}\))? ?(?:[-+] ?\d{1,3} ?)?= ?\d| \d{1,2} ?(?:[,;.\n]|$))/i;
const CONTAINS_NUMBER = /\d ?%|\dd\d|[a-z]{3} \d{2}$/i;

const ONLY_NAMED = /^(?:equipment|powers)\./;
const FRAGMENT =
  /^(?:with|without|but|or|if|on|in|at|to|for|by|so|once|otherwise|however|oh|etc|[a-z]{3,12}ly)\b(?![-/])/i;
const SENTENCE_WINDOW = 160;

/** The sentence, or the value of a field, in which something stands. */
function sentenceAround(whole: Slice, part: Slice): string {
  const [start, end] = [part.at - whole.at, endOf(part) - whole.at];
  const before = whole.text.slice(Math.max(0, start - SENTENCE_WINDOW), start).split(/[a-z)]\. |: |\n/);
  return `${before.at(-1)}${part.text}${whole.text.slice(end, end + SENTENCE_WINDOW).split(/\. |\n/, 1)[0]}`;
}

function isNotAList(sentence: string): boolean {
  const words = withoutAsides(sentence);
  return isProse(sentence) || /\b(?:but|to be)\b/.test(words) || (wordCount(words) > 7 && !/[,;]/.test(words));
}

function nameIn({ path, value }: Stored): string | undefined {
  if (!NAMED.test(path)) return KEYED.exec(path)?.[1];
  const name = typeof value === "object" && value && "name" in value ? value.name : value;
  return typeof name === "string" ? name : undefined;
}

function isCutShort(builder: Builder, whole: Slice, { path, from }: Stored): boolean {
  if (!FIGURE.test(path)) return false;
  const end = endOf(from) - whole.at;
  const [left] = builder.leftovers(cut(whole, end, end + 60));
  return left?.at === endOf(from) && GOES_ON.test(left.text);
}

const isOddName = (name: string): boolean =>
  readsAsProse(name) ||
  CONTAINS_NUMBER.test(name) ||
  scoredIn(name).length > 1 ||
  looseStats({ text: name, at: 0 }).length > 0;

/**
 * A last check after every reader. It marks as guesses the names that read like prose or contain a stat, and the
 * numbers that are directly followed by more unread numbers.
 */
export function markDoubts(builder: Builder, whole: Slice): void {
  for (const stored of builder.stored) {
    const name = nameIn(stored);
    const isFromProse =
      ONLY_NAMED.test(stored.path) && (FRAGMENT.test(name ?? "") || isNotAList(sentenceAround(whole, stored.from)));
    if (isCutShort(builder, whole, stored) || isFromProse || (name && isOddName(name))) builder.doubt(stored);
  }
}
