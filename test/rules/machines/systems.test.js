import { describe, expect, test } from "vitest";
import { total } from "../../../src/rules/message.ts";
import { hasTrait, statOf } from "../../../src/rules/fighter.ts";
import { roundsAboard } from "../../../src/rules/machines/mounts.ts";
import { topSpeed } from "../../../src/rules/machines/movement.ts";
import { pilotingTerms } from "../../../src/rules/machines/control.ts";
import { GENERIC_TRAINING } from "../../../src/rules/machines/training.ts";
import { full } from "../../support/actors.ts";
import { coreFight, MAX_ROLLS } from "../../support/core-fight.ts";
import { chances, gun, launcher, machine, part, person, skill } from "./machine-fight.js";

const CALM = { pilotingRolls: false, knockdown: false };
const SPEEDS = { ground: 31, air: 200, water: 9 };
const LIMBS = {
  arm: part("Arm", 50, "arm"),
  leg: part("Leg", 50, "leg"),
  jets: part("Jets", 50, "propulsion"),
  eyes: part("Eyes", 50, "sensors"),
  plant: part("Plant", 50, "powerPlant"),
};
const lost = (id) => ({ locations: { ...LIMBS, [id]: { ...LIMBS[id], value: 0 } } });

/** The Rig, with Ace at the controls unless `ace` is false, and a Foe with a gun whose damage is `shot`. */
function hangar(system = {}, { items = [], conditions = [], ace = {}, known = [], shot = "1", options = CALM } = {}) {
  const seated = ace && { crew: [{ actor: "Ace", seat: "pilot" }], stockPilot: { present: false } };
  const rig = { ...machine({ speeds: SPEEDS, locations: LIMBS, ...seated, ...system }, items), conditions };
  const pilot = person("Ace", { ...(ace && { aboard: { machine: "Rig", seat: "pilot" } }), ...ace }, known);
  const table = coreFight([rig, pilot, person("Foe", {}, [gun("Gun", {}, { damage: shot })])], {
    tracked: true,
    options,
  });
  const aimed = (location) => ({
    actor: "Foe",
    item: "Gun",
    target: "Rig",
    given: { mode: "aimed", location, free: true },
  });
  return {
    ...table,
    rig: table.actor("Rig").system,
    stats: (...stats) => stats.map((stat) => statOf(table.fighter("Rig"), stat)),
    shoot: (location, script) => table.attack(aimed(location), { strike: 15, ...script }, MAX_ROLLS),
    drive: (given) => table.play({ kind: "drive", given }),
  };
}

const flying = { conditions: ["airborne"] };
const empty = { stockPilot: { present: false } };
const cannon = (system, profile) => gun("Cannon", { technology: "ballistic", ammo: full(10), ...system }, profile);

// prettier-ignore
test.each([
  [{ kind: "drive", actor: "Ace" }, {}, {}, "NotAMachine"],
  [{ kind: "drive" }, empty, { ace: false }, "NoPilot"],
  [{ kind: "drive", given: { mph: 0 } }, empty, { ace: false }, undefined],
  [{ kind: "drive", given: { mph: 1 } }, {}, { conditions: ["prone"] }, "MachineDown"],
  [{ kind: "drive", given: { travel: "air" } }, lost("jets"), {}, "CannotFly"],
  [{ kind: "pylons" }, {}, {}, "NoPylons"],
  [{ kind: "pylons" }, { traits: ["pylons"] }, flying, "AnchorInAir"],
  [{ kind: "pylons" }, { traits: ["pylons"] }, { conditions: ["prone"] }, "MachineDown"],
  [{ kind: "pylons" }, lost("plant"), {}, "NoPower"],
  [{ kind: "stunt" }, lost("plant"), { options: {} }, "NoPower"],
  [{ kind: "stunt" }, {}, { conditions: ["anchored"], options: {} }, "Anchored"],
  [{ kind: "beSpotted", target: "Rig" }, {}, {}, "NoLookers"],
  [{ kind: "service" }, {}, {}, "NothingToService"],
  [{ kind: "dump", item: "Laser" }, {}, { items: [gun("Laser", { ammo: full(9) })] }, "NothingToDump"],
  [{ kind: "dump", item: "Cannon" }, lost("plant"), { items: [cannon()] }, "NoPower"],
  [{ kind: "board", actor: "Foe", target: "Ace" }, {}, {}, "NoMachine"],
  [{ kind: "board", actor: "Ace", target: "Rig" }, {}, {}, "AlreadyAboard"],
  [{ kind: "leave", actor: "Foe" }, {}, {}, "NotAboard"],
])("%j on %j, %j is refused: %s", (command, system, setup, cause) => {
  expect(hangar(system, setup).preview(command).cause).toBe(cause);
});

describe("the pilot's figures", () => {
  test("the generic tables are those of the rules reference", () => {
    const at = (grade, level, conditions = []) =>
      hangar({}, { ace: { level }, known: [skill(`Robot Combat ${grade}`, 0)], conditions });
    const figures = (...setup) =>
      at(...setup).stats("actions", "initiative", "strike", "parry", "roll", "dodge", "shoot");
    // The pilot has 2 actions of their own, and 3 from level 3.
    expect([1, 7, 8].map((level) => figures("Basic", level).join(""))).toEqual(["3011100", "4011100", "5011100"]);
    expect([1, 4, 5, 9, 10].map((level) => figures("Elite", level).join(""))).toEqual([
      "4122211",
      "5122211",
      "6122211",
      "6122211",
      "7122211",
    ]);
    const moving = (grade) =>
      ["running", "airborne"].map((condition) => at(grade, 1, [condition]).stats("strike", "dodge").join());
    expect([moving("Basic"), moving("Elite")].flat()).toEqual(["1,1", "1,1", "2,2", "2,4"]);
    expect(Object.values(GENERIC_TRAINING).map(({ whileFlying }) => whileFlying.autoDodge)).toEqual([false, false]);
  });

  test("a stock pilot has basic training in a walker, none in a vehicle, and the model's own if there is one", () => {
    const stock = (system, items) => hangar(system, { ace: false, items, ...flying });
    const model = { name: "Model", type: "training", system: { whileFlying: { strike: 4 } } };
    expect(
      [stock({}), stock({ kind: "vehicle" }), stock({}, [model])].map(({ stats }) => stats("actions", "strike").join()),
    ).toEqual(["4,1", "3,0", "3,4"]);
    expect(["trained", "flying"].map((trait) => hasTrait(stock({}).fighter("Rig"), trait))).toEqual([true, true]);
  });

  test("a suit has its wearer's moves, a robot only their senses and training, and neither their reflexes", () => {
    const ace = {
      traits: ["legHook", "autoDodge", "thermal", "vacuumTraining", "heavy"],
      attributes: { pp: 14, ps: 14 },
    };
    const known = [{ name: "Boxing", type: "skill", system: { grants: { a: { stat: "knockout", amount: 20 } } } }];
    const [suit, robot] = ["powerArmor", "robot"].map((kind) => hangar({ kind }, { ace, known }));
    expect([suit, robot].map(({ fighter }) => fighter("Rig").derived.traits.join())).toEqual([
      "legHook,thermal,vacuumTraining",
      "thermal,vacuumTraining",
    ]);
    expect([robot.stats("pp", "ps"), robot.fighter("Rig").derived.thresholds]).toEqual([[14, 10], { knockout: 20 }]);
  });

  test("piloting is 25% untrained, the stock figure with no actor, and 20% less with bad controls", () => {
    const percent = (...setup) => {
      const { book, fighter } = hangar(...setup);
      return total(pilotingTerms(book, fighter("Rig")));
    };
    expect([percent(), percent({}, { ace: false }), percent({ malfunctions: ["controls"] })]).toEqual([25, 60, 5]);
  });

  test("each malfunction has its own penalty", () => {
    const figures = (fault) =>
      hangar({ malfunctions: [fault] })
        .stats("actions", "strike", "parry", "dodge")
        .join();
    expect(["actuators", "drive", "power"].map(figures)).toEqual(["2,-2,-2,-2", "2,0,0,-2", "1,0,0,0"]);
  });
});

describe("moving", () => {
  test.each([
    [{}, "31 200 9"],
    [lost("leg"), "0 200 9"],
    [lost("jets"), "31 0 0"],
    [{ ...lost("jets"), kind: "vehicle" }, "0 0 0"],
    [lost("plant"), "0 0 0"],
    [{ malfunctions: ["drive"] }, "15 100 4"],
    [{ speeds: {}, attributes: { spd: 50 } }, "34 0 0"],
    [{ speeds: { air: 1 } }, "0 1 0"],
  ])("%j has top speeds of %s", (system, speeds) => {
    expect(["ground", "air", "water"].map((medium) => topSpeed(hangar(system).actor("Rig"), medium)).join(" ")).toBe(
      speeds,
    );
  });

  test("a walker walks to 10 mph and then runs; in the air it is a vehicle, and its crew share the pace", () => {
    const { drive, conditions, preview } = hangar();
    const after = (travel, mph) =>
      [...drive({ travel, mph }).outcome, ...conditions("Rig"), ...conditions("Ace")].join(" ");
    expect([after("ground", 10), after("ground", 11), after("air", 0), after("air", 41)]).toEqual([
      "Drives walking slowVehicle",
      "Drives running slowVehicle",
      "Hovers airborne",
      "Drives airborne fastVehicle fastVehicle",
    ]);
    expect([preview({ kind: "drive" }).field("travel").value, after("ground", 0)]).toEqual(["air", "Halts"]);
  });

  test("pylons drop for nothing and stop it; only a gun that needs them, on a machine that has them, drops them", () => {
    const items = [gun("Light", {}), gun("Heavy", { mount: { anchors: true } })];
    const { play, conditions, left } = hangar({ traits: ["pylons"] }, { conditions: ["walking"] });
    expect([play({ kind: "pylons" }).outcome, conditions("Rig"), left("Rig")]).toEqual([["Anchors"], ["anchored"], 2]);
    const { outcome, title } = play({ kind: "pylons" });
    expect([outcome, title, conditions("Rig")]).toEqual([["Retracts"], expect.stringMatching(/retract/i), []]);
    const anchors = (traits, item) =>
      hangar({ traits }, { items }).attack({ item }, { strike: 1 }).outcome.includes("Anchors");
    expect([anchors(["pylons"], "Light"), anchors([], "Heavy"), anchors(["pylons"], "Heavy")]).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("a leaping kick or a stunt that fails brings it down, out of the air too", () => {
    const suit = () => hangar({ kind: "powerArmor" }, { ace: { traits: ["jumpKick"] }, options: {}, ...flying });
    const kicked = suit().attack({ target: "Foe", given: { move: "jumpKick" } }, { strike: 19, piloting: 26 });
    expect(kicked.outcome).toEqual(["MachineFalls", "StuntFails"]);
    const { play, conditions, left } = suit();
    play({ kind: "stunt" }, { piloting: 26 });
    expect([conditions("Rig"), left("Rig")]).toEqual([["prone"], 0]);
  });

  test("a stunt that works steadies a shaky pilot", () => {
    const { nextMelee, play, actor } = hangar({}, { options: {} });
    nextMelee({ piloting: 26 });
    play({ kind: "stunt" }, { piloting: 25 });
    expect(actor("Rig").melee.now.marks).toEqual([]);
  });
});

describe("seats and switches", () => {
  test("the pilot can move to another seat, and takes on and leaves the machine's pace", () => {
    const { play, rig, conditions } = hangar({ seats: { gunner: 1 } }, { conditions: ["slowVehicle"] });
    expect(play({ kind: "board", actor: "Ace", target: "Rig", given: { seat: "gunner" } }).outcome).toEqual([
      "Boards.gunner",
    ]);
    expect([rig.crew, conditions("Ace")]).toEqual([[{ actor: "Ace", seat: "gunner" }], ["slowVehicle"]]);
    expect([play({ kind: "leave", actor: "Ace" }).outcome, conditions("Ace")]).toEqual([["Leaves"], []]);
  });

  test("a pilot can climb out on an action that only their training gives", () => {
    const { actor, preview } = hangar({}, { known: [skill("Robot Combat Basic", 0)] });
    const cause = (spent) => {
      for (const id of ["Ace", "Rig"]) actor(id).melee.now.spent = spent;
      return preview({ kind: "leave", actor: "Ace" }).cause;
    };
    expect([cause(2), cause(3)]).toEqual([undefined, "TooFewActions"]);
  });

  test("a switch is thrown either way, and only a robot has one to eject", () => {
    const { play, rig } = hangar();
    const flip = () => [...play({ kind: "safety", given: { switch: "eject" } }).outcome, rig.safety.eject];
    expect([flip(), flip()].flat()).toEqual(["SwitchOff", false, "SwitchOn", true]);
    expect(hangar({ kind: "powerArmor" }).preview({ kind: "safety" }).open("switch")).toEqual(["shutdown", "hotload"]);
  });
});

describe("internal damage", () => {
  const guns = [gun("Left", { mount: { location: "arm" } }), gun("Belly", {}), gun("Back", {})];
  const pierce = (internal, script = {}, location = "body", setup = {}) => {
    const table = hangar({}, { items: guns, shot: "41", ...setup });
    return { ...table, ...table.shoot(location, { internalDamage: 1, internal, ...script }) };
  };

  // prettier-ignore
  test.each([
    [20, []], [21, ["sensors"]], [35, ["sensors"]], [36, ["actuators"]], [51, ["drive"]], [63, ["controls"]], [80, ["power"]],
  ])("%i leaves %j", (roll, faults) => {
    const { rig, outcome, steps } = pierce(roll);
    expect([rig.malfunctions, steps.at(-1)]).toEqual([faults, "InternalDamage"]);
    expect(outcome).toEqual(["Damage", "Penetrated", ...faults.map(() => "Malfunction")]);
  });

  test("81 wrecks a weapon at the location that was pierced, or else any that is whole", () => {
    const wrecked = ({ actor }) =>
      actor("Rig").items.flatMap(({ name, system }) => (system.mount.destroyed ? name : []));
    const first = pierce(81, { whichWeapon: 2 });
    expect([wrecked(first), first.outcome.at(-1)]).toEqual([["Back"], "MountWrecked"]);
    first.shoot("body", { internalDamage: 1, internal: 81 });
    expect([wrecked(first), wrecked(pierce(81, {}, "arm")), wrecked(pierce(81, { whichWeapon: 1 }, "eyes"))]).toEqual([
      ["Belly", "Back"],
      ["Left"],
      ["Left"],
    ]);
    expect(pierce(81, {}, "body", { items: [] }).outcome).toEqual(["Damage", "Penetrated"]);
  });

  test("91 starts the weapons failing, once, and they fail when the fight ends", () => {
    const table = pierce(91, { weaponsFail: 3 });
    table.shoot("body", { internalDamage: 1, internal: 91 });
    expect([table.outcome.at(-1), table.rig.weaponsFailIn]).toEqual(["WeaponsFailing", 3]);
    table.endFight();
    expect(table.rig).toMatchObject({ weaponsFailIn: 0, malfunctions: ["weapons"] });
  });

  test("97 shocks the pilot, a mega-damage one by half", () => {
    const hurt = (ace) => pierce(97, { shock: [3, 4] }, "body", { ace }).hurt("Ace");
    expect([hurt({}), hurt({ mdc: full(9) })]).toEqual([7, 3]);
  });

  test("lost sensors, or faulty ones, lose the targeting computer", () => {
    const bonus = (system) => hangar(system, { items: guns }).preview({ item: "Back", target: "Foe" }).bonus;
    expect([{}, lost("eyes"), { malfunctions: ["sensors"] }].map(bonus)).toEqual([1, 0, 0]);
  });
});

describe("the hull", () => {
  const unpierced = { ...CALM, penetration: false };

  test("a flyer falls with its thrusters or its plant, and not with a leg or an arm", () => {
    const after = (location) => {
      const table = hangar({}, { shot: "50", options: unpierced, ...flying });
      return (table.shoot(location), table.conditions("Rig").join());
    };
    expect(["jets", "plant", "leg", "arm"].map(after)).toEqual(["prone", "prone", "airborne", "airborne"]);
  });

  test("a part's loss is shown to its owner, and a lost part is no longer a target", () => {
    const { shoot, preview } = hangar({}, { shot: "60", options: unpierced });
    expect(shoot("arm").lines.at(-1)).toMatchObject({
      key: "Line.PartTakes",
      data: { lost: 50, left: 0 },
      privateTo: "Rig",
    });
    expect(preview({ actor: "Foe", target: "Rig" }).open("location")).toEqual(["body", "leg", "jets", "eyes", "plant"]);
    expect(
      hangar({ locations: { blank: part("Blank", 0) } }).preview({ actor: "Foe", target: "Rig" }).ids,
    ).not.toContain("location");
  });

  test("a wreck stops, comes down and puts its crew out; ejection loses the stock pilot", () => {
    const wreck = hangar({ kind: "vehicle" }, { shot: "400", conditions: ["airborne", "fastVehicle"] });
    expect([wreck.shoot("body").outcome.at(-1), wreck.conditions("Rig"), wreck.rig.crew]).toEqual([
      "Wrecked",
      ["dead"],
      [],
    ]);
    const robot = hangar({}, { ace: false, shot: "380", options: unpierced });
    expect([robot.shoot("body").outcome.at(-1), robot.rig.stockPilot.present]).toEqual(["Ejects", false]);
  });

  test("an idle machine has no defence", () => {
    const asked = (system) => hangar({ autoDefend: false, ...system }).shoot("body").questions.length;
    expect([asked({}), asked(lost("plant"))]).toEqual([1, 0]);
  });

  test("what is aimed at its crew as well as at it strikes it once, and a blast that catches only them strikes it", () => {
    const targets = [{ id: "Ace" }, { id: "Rig" }];
    expect(
      hangar()
        .preview({ actor: "Foe", item: "Gun", targets })
        .reaches.map(({ target }) => target),
    ).toEqual(["Rig"]);
    const table = hangar();
    table.item("Foe", "Gun").profiles.main.blast = 5;
    table.world.within = () => [{ id: "Ace" }];
    const atSpot = { actor: "Foe", item: "Gun", targets: [], origin: { x: 0, y: 0 }, given: { spot: { x: 9, y: 0 } } };
    const { blow, steps } = table.attack(atSpot, { strike: 15 }, MAX_ROLLS);
    expect([blow.target, steps.includes("Sheltered")]).toEqual(["Rig", true]);
  });
});

describe("ammunition and heat", () => {
  const armed = (item, system, setup) => {
    const table = hangar(system, { items: [item], ace: { bonuses: { actions: 9 } }, ...setup });
    const fire = (script, given = {}) =>
      table.attack({ item: item.name, targets: [], given }, { strike: 1, ...script });
    return { ...table, fire, gun: table.item("Rig", item.name) };
  };

  test("spare drums are part of the store, and dumping empties it for an action", () => {
    const { gun, play, left, actor } = armed(cannon({ ammo: { value: 4, max: 10 }, clips: 2 }));
    expect([roundsAboard(actor("Rig").items[0]), roundsAboard({ system: { ammo: full(0), clips: 2 } })]).toEqual([
      24, 0,
    ]);
    expect([play({ kind: "dump", item: "Cannon" }).outcome, gun.ammo.value, gun.clips, left("Rig")]).toEqual([
      ["Dumps"],
      0,
      0,
      10,
    ]);
  });

  test("only explosive rounds at the location that is hit are at risk, and a launcher's from exactly 75%", () => {
    const risk = (item, shot = "1", location = "arm") => chances(armed(item, { locations: { ...LIMBS, arm: part("Arm", 40, "arm") } }, { shot, options: { ...CALM, penetration: false } }).shoot(location)).length; // prettier-ignore
    const mount = { location: "arm" };
    const guns = [cannon({ mount }), cannon({ mount, technology: "explosive" }), cannon({ mount }, { blast: 1 })];
    expect(guns.map((each) => risk(each))).toEqual([0, 1, 1]);
    expect([risk(guns[1], "1", "leg"), risk(launcher(2, 9, mount), "9"), risk(launcher(2, 9, mount), "10")]).toEqual([
      0, 0, 1,
    ]);
  });

  test("with hotloading off, a fifth of a long burst are duds without a roll", () => {
    const { fire } = armed(cannon({ technology: "explosive", ammo: full(99) }, { damage: "1", rounds: 24 }), {
      safety: { hotload: false },
    });
    const { outcome, said } = fire({ strike: 15, hits: [19, 19, 19] });
    // 8, 8 and 4 hits, of which a sixth do a tenth: 20 × 204 ÷ 240.
    expect([outcome[0], said("Duds").count, said("Duds").points.data.amount]).toEqual(["Duds", 4, 17]);
  });

  test("a cook-off is told, and wastes a burst", () => {
    const { fire, gun } = armed(cannon({ mount: { run: 2 } }, { rounds: 3 }));
    const { outcome, said } = fire({ mountCookOff: 15, mountWreck: 16 });
    expect([outcome[0], said("HotRounds").count, gun.ammo.value]).toEqual(["MountCooksOff", 3, 4]);
  });

  test("the first missile past three volleys has a 3% chance", () => {
    const { fire } = armed(launcher(2, 9, { hotRounds: 5 }));
    expect([fire().steps.includes("HotRounds"), fire({ mountCookOff: 4 }).said("HotRounds").count]).toEqual([false, 1]);
  });

  test("an energy weapon's limit goes by its strongest single shot, and the end of the fight cools it", () => {
    const profiles = { low: { damage: "1D6" }, high: { damage: "5D6" } };
    const { fire, nextMelee, gun: laser, endFight } = armed(gun("Laser", { profiles, mount: { run: 1 } }));
    const melee = (script) => (fire({}, { mode: "three" }), nextMelee(script).outcome.includes("ShutsDown"));
    expect([melee(), melee({ shutdown: 4 }), laser.mount.run]).toEqual([false, true, 0]);
    endFight();
    expect(laser.mount).toMatchObject({ run: 0, hotRounds: 0, offlineFor: 0, fired: 0 });
  });

  test("a built-in gun is spared the hand weapons' heat", () => {
    const { fire, nextMelee, gun } = armed(cannon({ safeRounds: 1 }));
    expect([fire({}, { mode: "three" }).outcome, (nextMelee(), gun.heat)]).toEqual([["Miss"], 0]);
  });
});

describe("repairs", () => {
  const worn = { mdc: { value: 395, max: 405 }, weaponsFailIn: 2, locations: { arm: { ...LIMBS.arm, value: 0 }, leg: { ...part("Leg", 55), value: 1 }, eyes: LIMBS.eyes } }; // prettier-ignore
  const items = [
    cannon({ ammo: { value: 1, max: 10 }, mount: { offlineFor: 2, run: 3, hotRounds: 4 } }),
    gun("Sound", {}),
  ];
  const known = [skill("robotMechanics", 20), skill("robotElectronics", 60)];
  const service = (job, script) => {
    const table = hangar(worn, { items, known });
    table.actor("Ace").system.credits = 25_000;
    return { ...table, ...table.play({ kind: "service", given: { job } }, script) };
  };

  test("there is a job for each thing that is wrong", () => {
    expect(hangar(worn, { items }).preview({ kind: "service" }).open("job").join(" ")).toBe(
      "all part:body part:arm part:leg fault:weapons replace:Cannon rearm:Cannon",
    );
  });

  test("in the field the best skill mends a tenth, rounded up, and no more than is missing", () => {
    const leg = service("part:leg", { repair: 60 });
    expect([leg.rig.locations.leg.value, leg.outcome, leg.steps.at(-1)]).toEqual([
      7,
      ["MachineRepair.field"],
      "PartRegains",
    ]);
    expect(service("part:body", { repair: 1 }).rig.mdc.value).toBe(405);
    expect(service("part:leg", { repair: 61 }).outcome).toEqual(["MachineRepair.failed"]);
    expect(service("fault:weapons", { repair: 1 }).rig.weaponsFailIn).toBe(0);
  });

  test("a lost part, a weapon and ammunition take a workshop, and no roll", () => {
    const arm = service("part:arm");
    expect([arm.rig.locations.arm.value, arm.outcome]).toEqual([50, ["MachineRepair.workshop", "RepairPrice"]]);
    expect(service("replace:Cannon").item("Rig", "Cannon").mount).toMatchObject({
      offlineFor: 0,
      run: 0,
      hotRounds: 0,
    });
    expect(service("rearm:Cannon").item("Rig", "Cannon").ammo.value).toBe(10);
  });
});

describe("life in the cockpit", () => {
  const spend = (cockpit, spent, days, script) => {
    const table = coreFight([person("Ace", { cockpit, attributes: { ps: 3 } })]);
    const { outcome, opening } = table.play({ kind: "cockpitTime", given: { spent, days } }, script);
    return {
      outcome,
      told: opening.report.outcome,
      ...table.actor("Ace").system.cockpit,
      ps: statOf(table.fighter("Ace"), "ps"),
    };
  };

  test("wasting is told, and takes no score below 1", () => {
    const wasted = spend({ days: 21, obsessed: true }, "inside", 1, { wasting: [4, 1, 1] });
    expect(wasted).toMatchObject({ outcome: ["DaysInside", "Wastes"], ps: 1 });
  });

  test("exercise starts the count of days again, and says how many more are needed", () => {
    expect(spend({ days: 9 }, "exercise", 3)).toMatchObject({ outcome: ["StretchesLegs"], days: 0, exercised: 0 });
    expect(spend({ wasted: { spd: 1 } }, "exercise", 3).told).toEqual([
      { key: "Outcome.Exercises", data: { count: 11 } },
    ]);
    expect(spend({ wasted: { spd: 1 } }, "exercise", 14)).toMatchObject({ outcome: ["FitAgain"], exercised: 0 });
  });

  test("an obsession can be cured", () => {
    expect(spend({ obsessed: true }, "cure")).toMatchObject({ outcome: ["ObsessionEnds"], obsessed: false });
  });
});
