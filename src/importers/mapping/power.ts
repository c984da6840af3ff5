import { isOneOf } from "../../rules/stats.ts";
import { TIME_UNITS } from "../../rules/time.ts";
import type { Power } from "../draft.ts";
import { COUNT, pattern, toNumber } from "../values/numbers.ts";
import type { Mapper } from "./mapper.ts";
import type { NewItem } from "./sketch.ts";

type System = NewItem<"power">["system"];

const DURATION = pattern(String.raw`^(\d{0,2}d\d{1,3}|${COUNT}) ?(melee|round|minute|hour|day)`);

function durationOf(mapper: Mapper, text = ""): System["duration"] {
  const [, size = "", word = ""] = DURATION.exec(text) ?? [];
  const unit = word.toLowerCase().replace("round", "melee");
  if (!isOneOf(TIME_UNITS, unit)) return undefined;
  const amount = mapper.rollable(/d\d/i.test(size) ? size : toNumber(size));
  return { amount, unit, perLevel: /(?:per|\/) ?(?:level|lvl)/i.test(text) };
}

function saveOf(text = ""): System["save"] {
  if (!text || /^(?:no\b|none|n\/a|not )|dodge/i.test(text)) return "none";
  return /half|halve/i.test(text) ? "halves" : "negates";
}

/** The words of a duration and a saving throw say more than their fields can, so they stay in the notes too. */
export function powerOf(mapper: Mapper, power: Power, name: string): NewItem<"power"> {
  const isPsionic = power.powerType ? power.powerType === "psionic" : power.isp !== undefined;
  if (power.powerType !== "ability") mapper.take(power, "powerType");
  const cost = mapper.number(power, isPsionic ? "isp" : "ppe");
  if (cost === undefined) mapper.remark("NoCost", { name });
  const amount = mapper.dice(power, "damage");
  const grows = mapper.draft.warnings.some(({ key }) => key.endsWith(".PerLevel"));
  const system: System = {
    kind: isPsionic ? "psionic" : "spell",
    cost: cost ?? 0,
    level: mapper.number(power, "level"),
    range: mapper.take(power, "range"),
    selfOnly: /^self(?: only)?\.?$/i.test(power.rangeText ?? ""),
    duration: durationOf(mapper, power.duration),
    save: saveOf(power.savingThrow),
    ...(amount && {
      effect: "damage",
      amount,
      scale: mapper.take(power, "scale") ?? "sdc",
      perLevel: grows && power === mapper.draft,
    }),
  };
  return { name, type: "power", system };
}
