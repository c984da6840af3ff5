import { describe, expect, test } from "vitest";
import { FLYING_SUIT, ROBOT } from "../../../packs/samples/machines.ts";
import { CHIEF, DUELLIST, GUARD } from "../../../packs/samples/people.ts";
import { offersFor } from "../../../src/rules/engine/command-rule.ts";
import { crewAround, pilotId } from "../../../src/rules/machines/crew.ts";
import { withPreset } from "../../../src/rules/presets.ts";
import { allOptions, allPresets, conflictsIn } from "../../../src/rules/registry.ts";
import { advanceMelee } from "../../../src/rules/round/melee.ts";
import { fight } from "../../support/fight.ts";
import { seededRandom } from "../../support/random.ts";
import { unlessRefused } from "../random-plays.js";
import { gun, machine, machineFight, person } from "./machine-fight.js";

const middling = { unscripted: (ask) => ask.fallback ?? Math.ceil(ask.sides / 2) };
const targets = (...ids) => ids.map((id) => ({ id }));

describe.each([["Ace"], ["Rig"], ["Bo"], ["Cy"], ["Ace", "Rig"], ["Cy", "Rig", "Bo", "Ace"]].map((ids) => [ids]))(
  "with %j in the tracker",
  (tracked) => {
    function crewed() {
      const rig = machine({ seats: { gunner: 1, passenger: 1 } }, [gun("Gun")]);
      const table = machineFight([person("Ace"), person("Bo"), person("Cy"), rig], { tracked: true });
      for (const [id, seat] of Object.entries({ Ace: "pilot", Bo: "gunner", Cy: "passenger" }))
        table.board(id, "Rig", seat);
      table.item("Rig", "Gun").mount.offlineFor = 3;
      const stun = (id, melees) => {
        table.actor(id).conditions.push("stunned");
        table.actor(id).system.timers = [{ condition: "stunned", melees }];
      };
      function newMelee(script) {
        for (const id of ["Ace", "Bo", "Cy", "Rig"]) advanceMelee(table.actor(id).melee);
        return table.play({ kind: "newMelee", targets: targets(...tracked) }, script, middling);
      }
      return { ...table, stun, newMelee };
    }

    test("one melee passes for the machine and for everyone in it", () => {
      const { stun, newMelee, actor, item } = crewed();
      for (const id of ["Ace", "Bo", "Cy"]) stun(id, 3);
      newMelee();
      const timers = ["Ace", "Bo", "Cy"].map((id) => actor(id).system.timers[0].melees);
      expect([...timers, item("Rig", "Gun").mount.offlineFor]).toEqual([2, 2, 2, 2]);
    });

    test("a pilot whose stun has just ended makes the melee's piloting roll", () => {
      const { stun, newMelee, actor } = crewed();
      stun("Ace", 1);
      expect(newMelee({ piloting: 100 }).outcome).toContain("Unsteady");
      expect([actor("Ace").conditions, actor("Rig").melee.now.lost]).toEqual([[], 1]);
    });

    test("the end of the fight reaches them all", () => {
      const { stun, play, actor, item } = crewed();
      for (const id of ["Ace", "Bo", "Cy"]) stun(id, 3);
      for (const id of ["Ace", "Bo", "Cy", "Rig"]) delete actor(id).melee;
      play({ kind: "endFight", targets: targets(...tracked) });
      expect(["Ace", "Bo", "Cy"].flatMap((id) => actor(id).conditions)).toEqual([]);
      expect(item("Rig", "Gun").mount.offlineFor).toBe(0);
    });
  },
);

/** A preset, some add-ons and some switches, as far as they go together. */
function legalMix({ pick, below }) {
  const presets = [
    pick(allPresets().filter(({ addOn }) => !addOn)),
    ...allPresets().filter(({ addOn }) => addOn && below(2)),
  ];
  const switches = allOptions().filter(({ initial }) => typeof initial === "boolean" && !below(8));
  const steps = [
    ...presets.map((preset) => (options) => withPreset(preset, options)),
    ...switches.map((option) => (options) => ({ ...options, [option.id]: !option.of(options) })),
  ];
  return steps.reduce((options, step) => (conflictsIn(step(options)).length ? options : step(options)), {});
}

/** Plays one seed's fight, in which `listed` picks who of each crew is in the tracker. Gives the state after each melee. */
function playOut(seed, listed) {
  const random = seededRandom(seed * 7919);
  const { pick, below } = random;
  const [people, machines] = [
    [GUARD, DUELLIST, CHIEF],
    [ROBOT, FLYING_SUIT],
  ];
  const sketches = structuredClone([...people, ...machines]);
  const table = fight(sketches, { options: legalMix(random), tracked: true });
  const ids = sketches.map(({ name }) => name);
  table.actor(ROBOT.name).system.seats = { gunner: 1, passenger: 1 };
  const unscripted = (ask) =>
    ask.choices ? pick(ask.choices.filter(({ blocked }) => !blocked)).id : 1 + below(ask.sides);
  const records = new Map(ids.map((id) => [id, table.actor(id).melee]));

  function play(command) {
    unlessRefused(() => table.play(command, {}, { unscripted }));
    for (const { name } of machines) table.actor(name).melee = records.get(pilotId(table.actor(name)) ?? name);
  }
  function board() {
    const [actor, seat] = [pick(people).name, pick(["pilot", "pilot", "gunner", "passenger"])];
    const used = () => records.get(actor).now.spent + records.get(actor).now.lost;
    const before = used();
    play(below(4) ? { kind: "board", actor, target: pick(machines).name, given: { seat } } : { kind: "leave", actor });
    expect(used(), `seed ${seed}`).toBeGreaterThanOrEqual(before);
  }
  function act() {
    const fighter = table.fighter(pick(ids));
    const item = pick([undefined, ...fighter.items]);
    const { kind, given } = pick(offersFor(table.book, fighter, item)) ?? { kind: "attack" };
    const command = { kind, given: { ...given }, actor: fighter.id, item: item?.id ?? "", target: pick(ids), feet: 3 };
    for (const { id, fold, choices } of table.preview(command).fields)
      if (choices?.length && !fold) command.given[id] ??= pick(choices).id;
    play(command);
  }

  return Array.from({ length: 4 }, () => {
    for (let step = 0; step < 10; step++) (step < 3 || !below(4) ? board : act)();
    const crews = ids.map((id) => crewAround(table.actor(id), table.world.actor).map((each) => each.id));
    const tracked = crews.filter(([first], index) => first === ids[index]).flatMap(listed);
    for (const melee of records.values()) advanceMelee(melee);
    play({ kind: "newMelee", targets: targets(...tracked) });
    return structuredClone(ids.map((id) => table.actor(id)));
  });
}

test("no machine's state or crew's actions depend on which of them is in the tracker", () => {
  let crewedMelees = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const { pick, below } = seededRandom(seed * 104729);
    const expected = playOut(seed, (crew) => crew);
    const some = (crew) => [pick(crew), ...crew.filter(() => !below(3))];
    for (const listed of [(crew) => crew.slice(-1), some])
      expect(playOut(seed, listed), `seed ${seed}`).toEqual(expected);
    crewedMelees += expected.filter((actors) => actors.some(({ system }) => system.crew?.length)).length;
  }
  expect(crewedMelees).toBeGreaterThan(24);
}, 30_000);
