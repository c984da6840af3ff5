/** The figures that need no browser. Every time is CPU time. */
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import { full } from "../../packs/pick.ts";
import { copy } from "../../src/rules/engine/changes.ts";
import { makeCommand } from "../../src/rules/engine/command.ts";
import { derive } from "../../src/rules/engine/derive.ts";
import { runLandings, runOpening } from "../../src/rules/engine/execute.ts";
import { Form } from "../../src/rules/engine/form.ts";
import { randomAnswers, type Answer, type AnswerSource } from "../../src/rules/engine/answers.ts";
import { Play } from "../../src/rules/engine/play.ts";
import { resolveLanding, resolveOpening, type Resolution } from "../../src/rules/engine/resolve.ts";
import { rulebook } from "../../src/rules/registry.ts";
import { fill } from "../../src/rules/shapes/fill.ts";
import { makeActor } from "../../src/rules/shapes/make.ts";
import { seeded } from "../../src/simulation/random.ts";
import { RUN, SIDE, type Scenario } from "../../src/simulation/scenario.ts";
import { simulate, simulating } from "../../src/simulation/simulate.ts";
import { byTurns, report } from "./report.ts";

const PLATE = { name: "Plate", type: "armor", system: { locations: { body: full(500) } } };
const RIFLE = { name: "Rifle", type: "gun", system: { ammo: full(19), profiles: { main: { damage: "4D6" } } } };
const soldier = (name: string, armor = 500) =>
  makeActor({
    name,
    type: "npc",
    system: { hp: full(40), sdc: full(400), attributes: { ps: 30 }, bonuses: { actions: 4, shoot: 2, dodge: 4 } },
    items: [RIFLE, { ...PLATE, system: { locations: { body: full(armor) } } }],
  });

const BURST = makeCommand({
  kind: "attack",
  actor: "A",
  item: "Rifle",
  targets: [{ id: "B", feet: 30 }],
  given: { mode: "clip" },
});
const NOTATIONS = ["1d20+2", "1d20+2", "1d20+2", "1d20+2", "1d20-4", "4d6", "1d100"];
const SIDES = [20, 20, 20, 20, 20, 6, 6, 6, 6, 100];

/** Microseconds of CPU for each call. */
function cost(times: number, run: () => unknown): number {
  const start = process.cpuUsage();
  for (let call = 0; call < times; call++) run();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / times;
}

/** Dice that take a burst the longest way: the strike hits, a dodge is tried and fails, and knockdown is rolled. */
function longestWay(): { answerSource: AnswerSource; check: () => void } {
  const random = seeded(1);
  let draws = 0;
  // A strike of 5 to 9 is worth dodging, and a dodge of 1 to 5 fails. Damage stays where knockdown is in doubt.
  const answerSource = randomAnswers(() => {
    const share = random() / 4;
    return draws++ === 1 ? share : draws === 1 ? 0.2 + share : 0.3 + share;
  });
  const check = () => {
    if (draws !== SIDES.length) throw new Error(`A burst rolled ${draws} dice, not ${SIDES.length}.`);
    draws = 0;
  };
  return { answerSource, check };
}

/** Every step of the Core rulebook, with its working, on fighters that change in place: as odds and simulations run it. */
function inPlace(): () => void {
  const [book, { answerSource, check }] = [rulebook(), longestWay()];
  const [shooter, target] = [derive(book, copy(soldier("A"))), derive(book, copy(soldier("B")))];
  const [gun, armor] = [shooter.items[0], target.items[1]];
  if (gun?.type !== "gun" || armor?.type !== "armor") throw new Error("The soldiers are not equipped.");
  const find = (id: string) => (id === "A" ? shooter : target);
  const environment = { book, world: { actor: find }, answerSource, find };
  return () => {
    [gun.system.ammo.value, armor.system.locations.body.value] = [19, 500];
    [target.system.sdc.value, target.system.hp.value, target.conditions] = [400, 40, []];
    runLandings(environment, BURST.kind, runOpening(new Play(environment, new Form(BURST.given)), BURST));
    check();
  };
}

/** The same as the referee runs it: on fresh copies, from the top again after each roll, and with a receipt. */
function forACard(): () => void {
  const [book, { answerSource, check }, actors] = [rulebook(), longestWay(), [soldier("A"), soldier("B")]];
  const world = { actor: (id: string) => actors.find((actor) => actor.id === id) };
  const settle = (resolve: (answers: Answer[]) => Resolution, answers: Answer[] = []): Resolution => {
    const result = resolve(answers);
    if (!result.need) return result;
    const { key, ask } = result.need;
    const answer =
      "sides" in ask ? { by: ask.by, sides: ask.sides, faces: [...answerSource.roll(ask)] } : { choice: ask.fallback };
    return settle(resolve, [...answers, { key, ...answer }]);
  };
  return () => {
    for (const hit of settle((answers) => resolveOpening(book, world, BURST, answers)).reaches) {
      settle((answers) => resolveLanding(book, world, { kind: BURST.kind, ...hit }, answers));
    }
    check();
  };
}

async function burst(): Promise<void> {
  const [resolve, random] = [inPlace(), seeded(2)];
  const rollDice = () => cost(1000, () => NOTATIONS.reduce((sum, notation) => sum + new DiceRoll(notation).total, 0));
  const [ours = 0, theirs = 0, bare = 0] = await byTurns(21, [
    () => cost(10_000, resolve),
    rollDice,
    () => cost(200_000, () => SIDES.reduce((sum, sides) => sum + Math.floor(random() * sides) + 1, 0)),
  ]);
  const micros = (first: number, second: number) => `${first.toFixed(1)} µs against ${second.toFixed(2)} µs`;
  report(
    "19-round burst in a simulation: times as fast as rpg-dice-roller's dice alone",
    theirs / ours,
    micros(ours, theirs),
    {
      atLeast: 5,
    },
  );
  report(
    "19-round burst in a simulation: times the cost of its ten bare random draws",
    ours / bare,
    micros(ours, bare),
  );
  const card = forACard();
  const [replayed = 0, library = 0] = await byTurns(9, [() => cost(300, card), rollDice]);
  report(
    "19-round burst for a card: times the cost of rpg-dice-roller's dice",
    replayed / library,
    micros(replayed, library),
  );
}

function battle(size: number, fights: number): Scenario {
  const side = (name: string) => ({ ...fill(SIDE), members: [{ actor: soldier(name, 200), count: size }] });
  return {
    ...fill(RUN),
    fights,
    sides: [side("A"), side("B")],
    rules: [{ name: "Core", options: {} }],
    surroundings: {},
  };
}

function heapAfter(fights: Iterator<unknown>, count: number): number {
  for (let fight = 0; fight < count; fight++) fights.next();
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 1e6;
}

async function scaling(): Promise<void> {
  const [few = 0, many = 0] = await byTurns(
    3,
    [100, 1000].map((fights) => () => cost(1, () => simulate(battle(4, fights))) / 1000),
  );
  report(
    "Four a side: time of 1,000 fights over 100",
    many / few,
    `${many.toFixed(0)} ms against ${few.toFixed(0)} ms`,
    { atMost: 11 },
  );

  const fights = simulating(battle(4, 1001));
  const [early, late] = [heapAfter(fights, 100), heapAfter(fights, 900)];
  report(
    "Four a side: heap after 1,000 fights over 100",
    late / early,
    `${late.toFixed(1)} MB against ${early.toFixed(1)} MB`,
    { atMost: 1.1 },
  );

  const perTurn = (size: number, count: number) => () => {
    let turns = 0;
    return cost(1, () => (turns = count * (simulate(battle(size, count))[0]?.turns ?? 0))) / turns;
  };
  const [small = 0, large = 0] = await byTurns(3, [perTurn(4, 100), perTurn(40, 30)]);
  report(
    "Cost of an action: forty a side over four",
    large / small,
    `${large.toFixed(0)} µs against ${small.toFixed(0)} µs`,
    { atMost: 2 },
  );
}

await burst();
await scaling();
