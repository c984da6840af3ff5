import { describe, expect, test } from "vitest";
import { statOf } from "../../../src/rules/fighter.ts";
import { blastRadius } from "../../../src/rules/house-rules/hit-locations/high-explosive.ts";
import { actionsLeft } from "../../../src/rules/round/actions.ts";
import { full } from "../../support/actors.ts";
import { bonus, gun, gunfight, part, PARTS, PATTERNS, person, sceneOf, suit } from "./gunfight.js";

function spreadOf(weapon, script, given = {}, setting = {}) {
  const { shoot, losses } = gunfight(weapon, PATTERNS, setting);
  shoot(script, given);
  return losses();
}

describe("full auto", () => {
  const burst = (damage, rounds, system) => gun(damage, { profile: { rounds, perBurst: true }, ...system });

  test("five rounds and 10 damage are 5 on each of two locations", () => {
    expect(spreadOf(burst(10, 5), { location: [1, 7] })).toEqual({ head: 5, leftLeg: 5 });
  });

  test.each([
    [10, 3],
    [12, 4],
  ])("six rounds and %i damage are %i on each of three", (damage, each) => {
    const losses = spreadOf(burst(damage, 6), { location: [1, 2, 3] });
    expect(losses).toEqual({ head: each, leftArm: each, rightArm: each });
  });

  test("a shorter burst, and one of which one round hits, stay on one location", () => {
    expect(spreadOf(burst(12, 4), { location: 1 })).toEqual({ head: 12 });
    expect(spreadOf(gun(10, { profile: { rounds: 10 } }), { hits: 1, location: 1 })).toEqual({ head: 10 });
  });

  test.each(["laser", "pulse"])("a %s burst stays on one spot", (damageType) => {
    expect(spreadOf(burst(10, 5, { pattern: { damageType } }), { location: 1 })).toEqual({ head: 10 });
  });

  test("a sub-machinegun takes -2 and strikes three locations", () => {
    const { shoot, losses } = gunfight(burst(15, 5, { frame: "smg" }), PATTERNS);
    expect(bonus(shoot({ location: [1, 2, 3] }), "Term.LightFullAuto")).toBe(-2);
    expect(losses()).toEqual({ head: 5, leftArm: 5, rightArm: 5 });
  });

  test.each([
    ["strength", { attributes: { ps: 20 } }, {}],
    ["a skill of 5", { level: 13 }, {}],
    ["a compensator", {}, { compensated: true }],
  ])("%s makes it a rifle again", (_cause, shooter, pattern) => {
    const { shoot, losses } = gunfight(burst(10, 5, { frame: "pistol", pattern }), PATTERNS, { shooter });
    expect(bonus(shoot({ location: [1, 2] }), "Term.LightFullAuto")).toBeUndefined();
    expect(losses()).toEqual({ head: 5, leftArm: 5 });
  });
});

describe("splashes", () => {
  test("a particle hit on 7 strikes the body twice, the left leg twice and the right leg", () => {
    expect(spreadOf(gun(20, { technology: "particle" }), { location: 7 })).toEqual({
      body: 20,
      leftLeg: 30,
      rightLeg: 10,
    });
  });

  test("what falls off the end of the chart is lost", () => {
    expect(spreadOf(gun(20, { technology: "particle" }), { location: 1 })).toEqual({
      head: 20,
      leftArm: 10,
      rightArm: 10,
    });
  });

  test("shot on 6 also strikes 5 and 7, and a slug does not", () => {
    expect(spreadOf(gun(20, { frame: "shotgun" }), { location: 6 })).toEqual({ body: 30, leftLeg: 10 });
    expect(spreadOf(gun(20, { frame: "shotgun" }), { location: 6 }, { spread: "single" })).toEqual({ body: 20 });
  });

  test("flechettes strike five faces, with half the range, half damage to armour and no penetration", () => {
    const { shoot, losses } = gunfight(gun(400, { frame: "shotgun", range: 100 }), { ...PATTERNS, penetration: true });
    const { blows, outcome } = shoot({ location: 3 }, { spread: "flechette" });
    expect(losses()).toEqual({ head: 100, leftArm: 100, rightArm: 200, body: 200 });
    expect([blows[0].notes.range, outcome]).toEqual([50, ["Damage"]]);
  });

  test("a sonic weapon is focused, or spreads like shot", () => {
    const sonic = gun(8, { pattern: { damageType: "sonic" } });
    expect(spreadOf(sonic, { location: 2 })).toEqual({ leftArm: 8 });
    expect(spreadOf(sonic, { location: 2 }, { spread: "shot" })).toEqual({ head: 4, leftArm: 8, rightArm: 4 });
  });
});

describe("sweeps and mini-guns", () => {
  test.each([
    [{ location: 1 }, { head: 20 }],
    [{ location: 3 }, { rightArm: 10, body: 10 }],
    [
      { location: 5, whichLocation: 1 },
      { body: 10, leftArm: 10 },
    ],
    [{ location: 9 }, { leftLeg: 10, rightLeg: 10 }],
  ])("a HI-laser on %j", (script, losses) => {
    expect(spreadOf(gun(20, { pattern: { damageType: "hiLaser" } }), script)).toEqual(losses);
  });

  const mini = gun(100, {
    rateOfFire: "burstOnly",
    profile: { rounds: 10, perBurst: true },
    pattern: { spread: "miniGun" },
  });
  const line = ["Mark", "Second", "Third", "Aside"].map((name) => person(name, {}, [suit()]));

  test("it gains 2 a skill point, or takes -6 below a P.S. of 8", () => {
    const fired = (shooter) => gunfight(mini, PATTERNS, { shooter }).shoot({ location: 1 });
    expect(bonus(fired({ level: 7, attributes: { ps: 8 } }), "Term.MiniGunSkill")).toBe(6);
    const weak = fired({ level: 7, attributes: { ps: 7 } });
    expect([bonus(weak, "Term.MiniGunSkill"), bonus(weak, "Term.TooWeak")]).toEqual([undefined, -6]);
  });

  test("one roll: the nearest takes all, and a 2 and a 6 behind take 20% and 60%", () => {
    const { shoot, losses, item } = gunfight(mini, PATTERNS, { defenders: line });
    const targets = [
      { id: "Third", feet: 50 },
      { id: "Mark", feet: 20 },
      { id: "Second", feet: 30 },
    ];
    shoot({ cone: [2, 6], location: [1, 1, 7] }, {}, { targets });
    expect(["Mark", "Second", "Third"].map(losses)).toEqual([
      { head: 100 },
      { head: 20 },
      { leftLeg: 30, rightLeg: 30 },
    ]);
    expect(item("Shooter", "Gun").ammo.value).toBe(90);
  });

  test("a miss on the nearest misses them all, and it is never a spray", () => {
    const { shoot, field } = gunfight(mini, PATTERNS, { defenders: line });
    const targets = [
      { id: "Mark", feet: 100 },
      { id: "Second", feet: 110 },
    ];
    expect(shoot({ strike: 2 }, {}, { targets }).outcome).toEqual(["Miss"]);
    expect(field("spray")).toBeUndefined();
  });

  test("the scene fills the cone, with ten targets at most", () => {
    const crowd = Array.from({ length: 12 }, (_each, index) => `Extra ${index}`);
    const places = {
      Shooter: [0, 0],
      Mark: [20, 0],
      Aside: [20, 20],
      ...Object.fromEntries(crowd.map((name, index) => [name, [30 + index, 3]])),
    };
    const defenders = [...line, ...crowd.map((name) => person(name))];
    const { preview } = gunfight(mini, PATTERNS, { defenders, within: sceneOf(places) });
    const targets = [{ id: "Mark", feet: 20, at: { x: 20, y: 0 } }];
    const { reaches } = preview({ kind: "attack", actor: "Shooter", item: "Gun", targets, origin: { x: 0, y: 0 } });
    expect(reaches.map(({ target }) => target)).toEqual(["Mark", ...crowd.slice(0, 9)]);
  });
});

describe("explosives", () => {
  const legs = { leftLeg: 20, rightLeg: 20 };
  test.each([
    [15, { leftLeg: 15, rightLeg: 15 }],
    [20, legs],
    [30, { ...legs, body: 10 }],
    [40, { ...legs, body: 20 }],
    [60, { ...legs, body: 20, rightArm: 20 }],
    [130, { ...legs, body: 50, rightArm: 20, leftArm: 20, head: 20 }],
  ])("a mine of %i", (damage, losses) => {
    expect(spreadOf(gun(damage, { pattern: { spread: "mine" } }), {})).toEqual(losses);
  });

  test("a mine knocks down", () => {
    const { shoot } = gunfight(gun(5, { pattern: { spread: "mine" } }), { ...PATTERNS, knockdown: true });
    expect(shoot().outcome).toContain("KnockedDown");
  });

  const launcher = (damage, profile, system) =>
    gun(damage, { frame: "launcher", technology: "explosive", profile, ...system });

  test("an armour buster climbs in forties, and what is over stays on the head", () => {
    const buster = (damage) => launcher(damage, { warhead: "piercing" });
    expect(spreadOf(buster(100), { location: 7 })).toEqual({ leftLeg: 40, body: 40, rightArm: 20 });
    expect(spreadOf(buster(150), { location: 2 })).toEqual({ leftArm: 40, head: 110 });
  });

  test("each missile of a volley rolls its own location", () => {
    const volley = launcher(10, { warhead: "other" }, { volley: 3 });
    expect(spreadOf(volley, { location: [1, 7, 7] }, { volley: 3 })).toEqual({ head: 10, leftLeg: 20 });
  });

  test("high explosive reaches 20 ft, and 5 more for each further 40 points", () => {
    expect([10, 40, 79, 80, 120].map(blastRadius)).toEqual([20, 20, 20, 25, 30]);
  });

  const everywhere = (points) => Object.fromEntries(PARTS.map((part) => [part, points]));
  const direct = { targets: [{ id: "Mark", feet: 100, at: { x: 0, y: 0 } }] };

  test("it strikes every location, by half in the outer ring, and all but its target may dive for half", () => {
    const places = { Mark: [0, 0], Inner: [20, 0], Outer: [24, 0], Diver: [0, 25], Clear: [26, 0] };
    const defenders = Object.keys(places).map((name) => person(name, {}, [suit()]));
    const { shoot, losses } = gunfight(launcher(80, { blast: 5 }), PATTERNS, { defenders, within: sceneOf(places) });
    const { questions, opening } = shoot({ defence: ["none", "none", "dive"], dive: 19 }, {}, direct);
    expect(questions.map(({ by }) => by)).toEqual(["Inner", "Outer", "Diver"]);
    expect(opening.report.areas).toEqual([{ at: { x: 0, y: 0 }, radius: 25 }]);
    expect(Object.keys(places).map(losses)).toEqual([...[80, 80, 40, 20].map(everywhere), {}]);
  });

  test("a single pool takes it once, and so does a field", () => {
    const plate = { name: "Suit", type: "armor", system: { locations: { body: full(500) } } };
    expect(spreadOf(launcher(40, { blast: 5 }), {}, {}, { defenders: [person("Mark", {}, [plate])] })).toEqual({
      body: 40,
    });
    const field = { name: "Field", type: "forcefield", system: { tech: "high", capacity: full(30) } };
    const defenders = [person("Mark", {}, [suit(), field])];
    expect(spreadOf(launcher(40, { blast: 5 }), {}, {}, { defenders })).toEqual(everywhere(10));
  });

  test("with blasts not sized by damage, the weapon's own radius stands", () => {
    const { shoot, losses } = gunfight(
      launcher(80, { blast: 5 }),
      { ...PATTERNS, blastsByDamage: false },
      { within: sceneOf({}) },
    );
    expect(shoot({ location: 1 }, {}, direct).opening.report.areas[0].radius).toBe(5);
    expect(losses()).toEqual({ head: 80 });
  });
});

describe("concussion", () => {
  const grenade = gun(30, {
    frame: "grenade",
    technology: "explosive",
    profile: { blast: 10 },
    pattern: { spread: "concussion" },
  });
  const against = (mark) => gunfight(grenade, PATTERNS, { defenders: [mark], tracked: true });

  test("more than the helmet has knocks out, through any field, and does no damage", () => {
    const field = { name: "Field", type: "forcefield", system: {} };
    const { shoot, losses, actor, item } = against(person("Mark", {}, [suit(29), field]));
    expect(shoot({ concussion: 3 }).line).toBe("unconscious for 3 melees");
    expect([losses(), item("Mark", "Field").capacity.value, actor("Mark").conditions]).toEqual([
      {},
      40,
      ["unconscious"],
    ]);
  });

  test("with no helmet, hit points stand in for it", () => {
    const bare = (hp) => against(person("Mark", { hp: full(hp) }, [suit(99, { bareHead: true })]));
    expect(bare(29).shoot({ concussion: 1 }).outcome).toEqual(["UnconsciousFor"]);
    expect(bare(30).shoot({ concussion: 1, endurance: 1 }).outcome).toEqual(["Concussed"]);
  });

  test.each([
    [10, 1],
    [11, 1],
    [16, 6],
  ])("an Endurance roll of %i against 10 is -%i on every roll until it wears off", (endurance, penalty) => {
    const { shoot, fighter, nextMelee } = against(person("Mark", {}, [suit(30)]));
    const figures = () => ["strike", "dodge", "magic", "skills"].map((stat) => statOf(fighter("Mark"), stat));
    shoot({ concussion: 1, endurance });
    expect(figures()).toEqual([-penalty, -penalty, -penalty, -5 * penalty]);
    nextMelee();
    expect(figures()).toEqual([0, 0, 0, 0]);
  });

  test("sealed armour halves it and bars a knockout, and power armour is immune", () => {
    const sealed = against(person("Mark", {}, [suit(5, { sealed: true })]));
    expect(sealed.shoot({ concussion: 4, endurance: 16 }).line).toBe("concussed: −3 for 2 melees");
    const powered = against({ name: "Mark", type: "machine", system: { mdc: full(10), autoDefend: false } });
    expect(powered.shoot().outcome).toEqual(["Unshaken"]);
  });
});

describe("at the edges of a pattern", () => {
  const fire = (weapon, script, setting, given) => gunfight(weapon, PATTERNS, setting).shoot(script, given);
  const spreading = (spread, damage, system) => gun(damage, { pattern: { spread }, ...system });
  const launcher = (damage, profile, system) =>
    gun(damage, { frame: "launcher", technology: "explosive", profile, ...system });

  test("an odd point is lost in a splash, and stays with a sweep's first location", () => {
    expect(spreadOf(spreading("shot", 7), { location: 1 })).toEqual({ head: 7, leftArm: 3 });
    expect(spreadOf(spreading("sweep", 7), { location: 3 })).toEqual({ rightArm: 4, body: 3 });
  });

  test("the card names the pattern and each location's share", () => {
    const swept = fire(spreading("sweep", 20), { location: 3 });
    expect([swept.line, swept.said("Spread.sweep").length, swept.said("Share").length]).toEqual([
      "hit across 2 locations: 20 M.D.",
      1,
      2,
    ]);
    const single = fire(gun(20), { location: 3 });
    expect([single.said("LocationRoll"), single.said("Share")]).toMatchObject([[{ roll: 3, face: 3 }], []]);
  });

  test("a called shot splashes from the middle of its location's faces", () => {
    const called = (location) => spreadOf(spreading("shot", 20), {}, { mode: "aimed", ...location });
    expect(called({ callBody: true })).toEqual({ body: 40 });
    expect(called({ location: "leftLeg" })).toEqual({ body: 10, leftLeg: 30 });
    expect(called({ location: "head" })).toEqual({ head: 20, leftArm: 10 });
  });

  test("a buster stops at the top of the chart", () => {
    expect(spreadOf(launcher(100, { warhead: "piercing" }), { location: 1 })).toEqual({ head: 100 });
    expect(spreadOf(launcher(200, { warhead: "sabot" }), { location: 3 })).toEqual({
      rightArm: 40,
      leftArm: 40,
      head: 120,
    });
  });

  test("flechettes' range rounds up, and the choice of shell is a row of buttons", () => {
    const { shoot, field } = gunfight(gun(4, { frame: "shotgun", range: 1001 }), PATTERNS);
    expect(shoot({ location: 1 }, { spread: "flechette" }).blows[0].notes.range).toBe(501);
    expect(field("spread")).toMatchObject({ kind: "buttons", value: "shot" });
    expect(gunfight(spreading("mine", 4, { frame: "shotgun" }), PATTERNS).field("spread")).toBeUndefined();
  });

  test("high explosive strikes each of a machine's standing parts, and an S.D.C. field stops its worth of it", () => {
    const locations = { arm: part("Arm", 100, "arm"), stump: { ...part("Stump", 100, "arm"), value: 0 } };
    const defenders = [
      { name: "Mark", type: "machine", system: { kind: "vehicle", mdc: full(500), autoDefend: false, locations } },
    ];
    const { shoot, actor } = gunfight(
      launcher(40, { blast: 5 }),
      { ...PATTERNS, internalDamage: false },
      { defenders },
    );
    shoot();
    expect(actor("Mark").system).toMatchObject({ mdc: { value: 460 }, locations: { arm: { value: 60 } } });
    const field = { name: "Field", type: "forcefield", system: { tech: "high", scale: "sdc", capacity: full(3000) } };
    expect(
      spreadOf(launcher(40, { blast: 5 }), {}, {}, { defenders: [person("Mark", {}, [suit(), field])] }).head,
    ).toBe(10);
  });

  test("a charge marked as bursting needs no listed radius, and rolls once for everybody", () => {
    const places = { Mark: [0, 0], Outer: [22, 0] };
    const defenders = Object.keys(places).map((name) => person(name, {}, [suit()]));
    const charge = launcher("1D4x10+51", {}, { pattern: { spread: "highExplosive" } });
    const { shoot, losses } = gunfight(charge, PATTERNS, { defenders, within: sceneOf(places) });
    const { said, blows } = shoot({ damage: 3 }, {}, { targets: [{ id: "Mark", feet: 100, at: { x: 0, y: 0 } }] });
    expect([losses().head, losses("Outer").head, blows[1].dice]).toEqual([81, 40, blows[0].dice]);
    expect([said("OuterRing"), said("InCone")]).toMatchObject([[{ percent: 50 }], []]);
  });

  describe("a mini-gun's cone", () => {
    const mini = spreading("miniGun", "1D6x10", {
      rateOfFire: "burstOnly",
      range: 200,
      profile: { rounds: 10, perBurst: true },
    });
    const [x, y] = [500, 300];

    /** Who is caught when it fires at Mark. Places are in degrees and feet from the shooter. */
    function caught(facing, others, given = {}, defenders = []) {
      const at = ([degrees, feet]) => [
        x + feet * Math.cos((degrees * Math.PI) / 180),
        y + feet * Math.sin((degrees * Math.PI) / 180),
      ];
      const places = Object.fromEntries(
        Object.entries({ Mark: [facing, 20], ...others }).map(([name, place]) => [name, at(place)]),
      );
      const actors = Object.keys(places).map((name) => defenders.find((each) => each.name === name) ?? person(name));
      const { preview } = gunfight(mini, PATTERNS, { defenders: actors, within: sceneOf(places) });
      const targets = [{ id: "Mark", feet: 20, at: { x: places.Mark[0], y: places.Mark[1] } }];
      const { reaches } = preview({ kind: "attack", actor: "Shooter", item: "Gun", targets, origin: { x, y }, given });
      return reaches.map(({ target }) => target);
    }

    test.each([0, 60, 175, -170])("is 30 degrees wide and ends at its range, facing %i", (facing) => {
      const others = {
        Left: [facing - 14.97, 30],
        Right: [facing + 14.97, 40],
        Wide: [facing + 15.1, 50],
        Behind: [facing + 180, 50],
        Far: [facing, 201],
      };
      expect(caught(facing, others)).toEqual(["Mark", "Left", "Right"]);
    });

    test("can be kept to the one target", () => {
      expect(caught(0, { Next: [0, 30] }, { wholeCone: false })).toEqual(["Mark"]);
    });

    test("shares one roll of damage, and hits whoever is behind whatever their range", () => {
      const defenders = ["Mark", "Next"].map((name) => person(name, {}, [suit()]));
      const { shoot, losses } = gunfight(mini, PATTERNS, { defenders });
      const targets = [
        { id: "Mark", feet: 20 },
        { id: "Next", feet: 30 },
      ];
      const { blows, said } = shoot({ damage: 3, cone: 5, location: [1, 1] }, {}, { targets });
      expect([losses(), losses("Next"), said("InCone")]).toMatchObject([{ head: 30 }, { head: 15 }, [{ percent: 50 }]]);
      expect(blows.map(({ tags }) => tags.includes("certain"))).toEqual([false, true]);
    });
  });

  describe("concussion", () => {
    const grenade = spreading("concussion", 31, { frame: "grenade", technology: "explosive", profile: { blast: 10 } });
    const against = (...kit) => gunfight(grenade, PATTERNS, { defenders: [person("Mark", {}, kit)], tracked: true });

    test("the card gives the force, and an Endurance roll passes at the score", () => {
      const fired = (endurance) => against(suit(40)).shoot({ concussion: 1, endurance });
      expect([fired(10).said("EndurancePassed").length, fired(11).said("EnduranceFailed").length]).toEqual([1, 1]);
      expect(fired(10).said("Concussion")).toEqual([{ force: 31, capacity: 40 }]);
      expect(fired(10).landings[0].report.harmful).toBe(true);
    });

    test("a seal's halving rounds down", () => {
      const { line, said } = against(suit(5, { sealed: true })).shoot({ concussion: 3, endurance: 15 });
      expect([line, said("SealedAgainstConcussion").length, said("Concussion")]).toEqual([
        "concussed: −2 for 1 melee",
        1,
        [],
      ]);
    });

    test("a second one keeps the worse penalty, which is a percent on the save against coma and ends with it", () => {
      const { shoot, fighter, nextMelee, actor } = against(suit(40));
      shoot({ concussion: 1, endurance: 14 });
      shoot({ concussion: 1, endurance: 11 });
      expect([statOf(fighter("Mark"), "parry"), statOf(fighter("Mark"), "coma")]).toEqual([-4, -20]);
      nextMelee();
      expect(actor("Mark").system.concussion).toBe(0);
    });

    test("the GM's correction changes the force, and a dive halves it", () => {
      const force = (correction) =>
        against(suit(99)).shoot({ concussion: 1, endurance: 1 }, {}, { correction }).said("Concussion")[0].force;
      expect([force({ amount: 7 }), force({ times: 2 }), force({ times: 0.5 })]).toEqual([7, 62, 15]);
    });

    test("a knockout costs the melee's actions, and the longer of two stands", () => {
      const { shoot, nextMelee, actor, fighter } = against(suit(5));
      shoot({ concussion: 3 });
      expect(actionsLeft(fighter("Mark"))).toBe(0);
      shoot({ concussion: 1 });
      nextMelee();
      expect(actor("Mark").conditions).toEqual(["unconscious"]);
    });
  });
});
