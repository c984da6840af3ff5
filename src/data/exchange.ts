/** What a card stores. The types follow from these schemas, and nothing stored is used until it has passed them. */
import * as v from "valibot";
import { VISIBILITIES } from "../platform/visibility.ts";
import type { Change } from "../rules/engine/changes.ts";
import type { Command, InputValue } from "../rules/engine/command.ts";
import type { OptionValue } from "../rules/engine/options.ts";
import type { Answer, Question } from "../rules/engine/answers.ts";
import type { Area, Report } from "../rules/engine/play.ts";
import type { Line, Message, Localizable } from "../rules/message.ts";

/** A value that a rule supplied. A module's may be of any make, so it is only checked to be there. */
function supplied<Value>() {
  return v.custom<Value>((value) => value !== undefined && value !== null);
}

/** A value that its reader checks for itself, or can do without. */
function unchecked<Value>() {
  return v.custom<Value>(() => true);
}

/** One of the engine's own records, checked by the keys that all its variants share. */
function having<Value>(keys: v.ObjectEntries) {
  const shared = v.object(keys);
  return v.custom<Value>((value) => v.is(shared, value));
}

const POINT = v.object({ x: v.number(), y: v.number() });

const COMMAND: v.GenericSchema<Command> = v.object({
  kind: v.string(),
  actor: v.string(),
  item: v.string(),
  targets: v.array(v.object({ id: v.string(), feet: v.optional(v.number()), at: v.optional(POINT) })),
  given: v.record(v.string(), unchecked<InputValue>()),
  origin: v.optional(POINT),
});

/** The engine checks an answer against what is being asked each time that it uses one. */
const ANSWER = having<Answer>({ key: v.string() });

const REPORT: v.GenericSchema<Report> = v.object({
  title: v.optional(unchecked<Localizable>()),
  flavour: v.optional(unchecked<Message>()),
  outcome: v.array(supplied<Message>()),
  lines: v.array(supplied<Line>()),
  areas: v.array(supplied<Area>()),
  harmful: unchecked<boolean>(),
});

const CHANGE = having<Change>({ actor: v.string(), item: v.string(), path: v.string() });

/** The opening of an exchange, or what it does to one target. */
const PART = v.object({
  /** Blank for the opening, and for a strike with no target. */
  target: v.string(),
  /** What the opening handed on for this target, such as the strike. */
  data: v.optional(v.unknown()),
  /** Waiting for an answer; resolved but waiting for Apply; written to the actors; taken back; or impossible. */
  stage: v.picklist(["waiting", "ready", "applied", "undone", "failed"]),
  /** Counts its changes of stage. A request quotes it, so one made from a stale card, or made twice, does nothing. */
  revision: v.number(),
  answers: v.array(ANSWER),
  report: REPORT,
  question: v.optional(having<Question & { key: string }>({ key: v.string(), choices: v.array(supplied()) })),
  correction: v.optional(v.union([v.object({ times: v.number() }), v.object({ amount: v.number() })])),
  /** What is on the actors now because of this part. */
  receipt: v.array(CHANGE),
});

/** Someone whom a card names. */
const PARTICIPANT = v.object({
  id: v.string(),
  name: v.string(),
  /** Players who cannot see the actor may know its name too. */
  known: v.boolean(),
  /** Its token is hidden, so players are not told of it. */
  unseen: v.boolean(),
  img: v.string(),
});

/** Which melee of which combat an exchange's actions are counted in. `combat` is blank outside one. */
const ROUND = v.object({ combat: v.string(), number: v.number() });

/** All of one command, from its inputs to its receipts. The card is drawn from this alone. */
const EXCHANGE = v.object({
  format: v.number(),
  command: COMMAND,
  /** The rules that it began under, and finishes under. */
  options: v.record(v.string(), unchecked<OptionValue>()),
  scene: v.string(),
  /** The user who asked for it. */
  sender: v.string(),
  visibility: v.picklist(VISIBILITIES),
  /** Everyone whom it names. */
  cast: v.array(PARTICIPANT),
  /** The opening, then one for each target. */
  parts: v.pipe(v.array(PART), v.nonEmpty()),
  round: ROUND,
  /** Counts the times that it has written to actors. */
  batches: v.number(),
  /** The last batch, stored before it is written and emptied after, so that a new referee can finish it. */
  pending: v.array(CHANGE),
});

export type Part = v.InferInput<typeof PART>;
export type Participant = v.InferInput<typeof PARTICIPANT>;
export type Round = v.InferInput<typeof ROUND>;
export type Exchange = v.InferInput<typeof EXCHANGE>;

export function isExchange(stored: unknown): stored is Exchange {
  return v.is(EXCHANGE, stored);
}

/** The path of the first thing in some stored data that does not fit. */
export function faultIn(stored: unknown): string {
  const [issue] = v.safeParse(EXCHANGE, stored, { abortEarly: true }).issues ?? [];
  return (issue && v.getDotPath(issue)) ?? "system";
}
