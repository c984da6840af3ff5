import type { Builder } from "../builder.ts";
import type { Skill } from "../draft.ts";
import { bare, cut, matched, type Slice, split, wordCount } from "../slice.ts";
import { dotted, isNothing, pattern } from "./numbers.ts";

/** Commas and semicolons, the end of a sentence, a bullet, or the space after a skill's percentages. */
const BETWEEN_SKILLS = new RegExp(
  String.raw`[,;•](?!(?<=[a-z],) \d{1,3}%(?:[,.;]|$))(?: and\b)?|(?<=[a-z]{3}|[%\u2423])\. (?=[A-Z])|(?<=%|%\u2423{1,20}|% \u2423{1,20}) (?:and )?(?=[A-Za-z*]{2})(?!per |each|at |base)|(?<=\w\u2423{4,7}) (?=[A-Z])| (?:and )?(?=W\.?P\b)`,
  "g",
);
const PROFICIENCY = pattern(String.raw`^(?:${dotted("wp")}s?|weapon proficienc(?:y|ies))[ :-]{0,3}`);
const TOTAL =
  /(?<![+\d-]|[+-] )(\d{1,3}) ?%(?: ?\/ ?\d{1,3}%)?|(?<![+\d])(\d{1,3})\/\d{1,3}%|(?<=[a-z)]-|[a-z)] - )(\d{1,3})%|%(\d{1,3})/i;
const BARE_TOTAL = /(?<=[a-z)](?::| -)? )([1-9]\d)$/i;
const PLUS = /\+ ?(\d{1,2}) ?%?/;
const STEP =
  /^\)? ?(?:\( ?\+? ?(\d{1,2}) ?%? ?(?:(?:\/|per) ?(?:level|lvl))?\)|\+ ?(\d{1,2})%? ?(?:\/|per) ?(?:level|lvl)(?: of experience)?)/i;
const NOT_A_SKILL =
  /^(?:invoke|trust|charm|impress|intimidate|coma|save|movement|mobility|perception)\b|penalty|\b(?:vs|chance|others?|select|choose|choice|any|none|all|plus|is|are|has|was|he|she|they|it|can)\b/i;
const CHOICE = /^(?:select|choose|pick) (?:any )?(?:one|two|three|four|\d)\b[^,.;]{0,30}(?:from|of the following|:)/i;
const SPOKEN = /^(speaks?|reads?(?: and writes?)?|(?:is )?literate in) (.{2,80}?)(?: at| ?\(|:)? ?(\d{1,3})%\)?/i;

export const isProficiency = (text: string): boolean => PROFICIENCY.test(text);

export function addSkill(builder: Builder, skill: Skill & { name: string }, from: Slice): void {
  const known = builder.draft.skills && Object.hasOwn(builder.draft.skills, skill.name);
  if (skill.percent !== undefined) builder.put(builder.group("skills"), skill.name, skill.percent, from);
  if (!known) builder.add("skillList", skill, from);
}

export function addProficiencies(builder: Builder, list: Slice): void {
  for (const part of split(list, /[,;/]| and /gi)) {
    const prefix = PROFICIENCY.exec(part.text)?.[0].length ?? 0;
    const end = part.text.search(/ ?[(:+]| - /);
    const name = bare(cut(part, prefix, end > prefix ? end : undefined));
    if (!/^[a-z]/i.test(name.text) || isNothing(name.text) || wordCount(name.text) > 5 || NOT_A_SKILL.test(name.text))
      continue;
    builder.take(cut(part, 0, prefix));
    if (builder.draft.proficiencies?.slice(-50).includes(name.text)) builder.take(name);
    else builder.add("proficiencies", name.text, name);
  }
}

/** Reads a run of skills. Without `listed`, only those with a total are trusted to be skills. */
export function readSkills(builder: Builder, from: Slice, listed = true): void {
  const slice = builder.remaining(from);
  // The skills offered as a choice are not all known.
  if (CHOICE.test(slice.text)) return;
  const shared = /(?<!\b(?:in|speaks?|reads?|writes?) )\ball (?:\w+ ){0,2}?at (\d{2})%/i.exec(slice.text);
  for (const part of joinLanguages(slice, split(slice, BETWEEN_SKILLS))) {
    const item = bare(cut(part, part.text.lastIndexOf("\u2400") + 1));
    if (PROFICIENCY.test(item.text)) addProficiencies(builder, item);
    else if (!readLanguages(builder, item)) readSkill(builder, item, listed, shared ? Number(shared[1]) : undefined);
  }
  if (shared && builder.draft.skills) builder.take(matched(slice, shared));
  // A proficiency's "+2 to strike" is no general bonus.
  if (/\bw\.?p\b/i.test(slice.text)) builder.setAside(slice);
}

/** Keeps "speaks Euro, Spanish and Elven at 90%" in one piece. */
function joinLanguages(slice: Slice, parts: Slice[]): Slice[] {
  const joined: Slice[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const open =
      last &&
      /^(?:speaks?|literate in) [^%]{0,60}$/i.test(last.text) &&
      /^\w+(?: and \w+)?(?: at \d+%.*| ?\(?\d+%\)?)?$/.test(part.text) &&
      (!part.text.includes("%") || / at | and /.test(part.text));
    if (open) joined[joined.length - 1] = cut(slice, last.at - slice.at, part.at - slice.at + part.text.length);
    else joined.push(part);
  }
  return joined;
}

function readLanguages(builder: Builder, item: Slice): boolean {
  const match = SPOKEN.exec(item.text);
  if (!match) return false;
  const [, verb = "", tongues = "", percent] = match;
  const kinds = /^speak/i.test(verb) ? ["Language"] : ["Literacy"];
  const also = /^and (?:is literate in|reads?(?: and writes?)?) /i.exec(tongues);
  if (also) kinds.push("Literacy");
  // "Literate in all three" is about the languages just named.
  const named = /^(?:both|all(?: \w+){0,2}|these|them|each)$/i.test(tongues)
    ? Object.keys(builder.draft.skills ?? {})
        .slice(-20)
        .flatMap((name) => /^Language: (.+)/.exec(name)?.[1] ?? [])
    : tongues.slice(also?.[0].length).split(/,? and |, | & /i);
  for (const tongue of named) {
    for (const kind of kinds)
      addSkill(builder, { name: `${kind}: ${tongue}`, percent: Number(percent) }, matched(item, match));
  }
  return named.length > 0;
}

function readSkill(builder: Builder, item: Slice, listed: boolean, shared?: number): void {
  const total = TOTAL.exec(item.text) ?? (listed ? BARE_TOTAL.exec(item.text) : null);
  const plus = PLUS.exec(item.text);
  const bonus = plus && (!total || plus.index < total.index) ? plus : undefined;
  const figures = bonus ?? total;
  const words = item.text
    .slice(0, figures?.index)
    .replace(/^(?:and|includes?|knows|\d languages(?= [A-Z])) /i, (word) => " ".repeat(word.length));
  const name = bare({ text: words.replace(/(?: at| ?[([])[ ]?$/i, ""), at: item.at });
  if (
    !/^\p{L}/u.test(name.text) ||
    wordCount(name.text) > 7 ||
    NOT_A_SKILL.test(name.text.replace(/\(.*/, "").replace(/: other$/i, ""))
  )
    return;
  if (isNothing(name.text) || (!total && (!listed || (!bonus && /\d/.test(name.text))))) return;
  if (!total && bonus && /^ ?(?:to|on|vs|attack)/i.test(item.text.slice(bonus.index + bonus[0].length))) return;
  const skill: Skill & { name: string } = { name: name.text };
  let end = figures ? figures.index + figures[0].length : item.text.length;
  if (bonus) skill.bonus = Number(bonus[1]);
  if (total) {
    skill.percent = Number(total.slice(1).find(Boolean));
    const second = total[0].indexOf("/");
    end = total.index + (second < 0 ? total[0].length : second);
    const step = STEP.exec(item.text.slice(end));
    const size = Number(step?.[1] ?? step?.[2]);
    // No skill grows by ten a level, so "(+10%)" after a total is a bonus already in it.
    if (step) skill[size < 10 ? "perLevel" : "bonus"] = size;
    end += step?.[0].length ?? 0;
  } else if (shared !== undefined) skill.percent = shared;
  addSkill(builder, skill, cut(item, 0, end));
}
