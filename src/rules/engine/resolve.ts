import { RuleError } from "../errors.ts";
import type { Phrase } from "../explain.ts";
import { copy, type Change } from "./changes.ts";
import type { Command, Reach } from "./command.ts";
import { playOnCopies, runLanding, runOpening } from "./execute.ts";
import { Form, type Field } from "./form.ts";
import { Need, randomOracle, ReplayOracle, type Answer } from "./oracle.ts";
import type { Correction, Play, Report } from "./play.ts";
import type { Rulebook } from "./rule-set.ts";
import type { World } from "./world.ts";

export interface Resolution {
  /** So far, when there is a need. */
  report: Report;
  /** The next die or choice; when there is one, nothing has been decided. */
  need?: Need;
  changes: Change[];
  reaches: Reach[];
  /** To be stored with the answers once the resolution is applied. */
  kept: Answer[];
  /** The keys of the command's `given` that no rule read. */
  unread: string[];
}

/** What a command would ask and do, for its dialog. */
export interface Preview {
  fields: Field[];
  report: Report;
  reaches: Reach[];
  refusal?: Phrase;
  /** Its opening throws dice. */
  rolls: boolean;
  /** The keys of the command's `given` that no rule read. */
  unread: string[];
}

/** Resolves the actor's own part of a command. The same world and answers always give the same result. */
export function resolveOpening(book: Rulebook, world: World, command: Command, answers: readonly Answer[]): Resolution {
  return replay(book, world, new Form(command.given), answers, (play) => runOpening(play, command));
}

/** Resolves what a command does to one of the targets that its opening reached. */
export function resolveLanding(
  book: Rulebook,
  world: World,
  part: Reach & { kind: string; correction?: Correction | undefined },
  answers: readonly Answer[],
): Resolution {
  return replay(book, world, new Form({}), answers, (play) => {
    play.correction = part.correction && { ...part.correction, target: part.target };
    runLanding(play, part.kind, copy({ target: part.target, data: part.data }));
    return [];
  });
}

/** Tries a command's opening with middling dice, to learn its inputs and whether it would be refused. */
export function preview(book: Rulebook, world: World, command: Command): Preview {
  let rolls = false;
  const oracle = randomOracle(() => {
    rolls = true;
    return 0.5;
  });
  const { play } = playOnCopies(book, world, oracle, new Form(command.given, true));
  const seen = { fields: play.form.fields, report: play.report };
  try {
    const reaches = runOpening(play, command);
    return { ...seen, reaches, rolls, unread: play.form.unread() };
  } catch (error) {
    if (!(error instanceof RuleError)) throw error;
    return { ...seen, reaches: [], rolls, unread: [], refusal: { key: error.key, data: error.data } };
  }
}

function replay(
  book: Rulebook,
  world: World,
  form: Form,
  answers: readonly Answer[],
  run: (play: Play) => Reach[],
): Resolution {
  const oracle = new ReplayOracle(answers);
  const { play, changes } = playOnCopies(book, world, oracle, form);
  try {
    const reaches = run(play);
    return { report: play.report, changes: changes(), reaches, kept: oracle.kept, unread: form.unread() };
  } catch (need) {
    if (!(need instanceof Need)) throw need;
    return { report: play.report, need, changes: [], reaches: [], kept: [], unread: [] };
  }
}
