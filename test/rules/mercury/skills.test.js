import { describe, expect, test } from "vitest";
import { pointsToGain } from "../../../src/rules/house-rules/mercury/reconciling.ts";
import { freeSpecialtiesLeft } from "../../../src/rules/house-rules/mercury/specialties.ts";
import { fieldOf, foe, gun, hero, lineOf, presetFight, shot, skill } from "./actors.js";

const task = (given = {}, item = "Mechanic") => ({ kind: "skill", actor: "Hero", item, given });
const mechanic = (base = 60, { options, system, ...details } = {}) =>
  presetFight("mercury", [hero(system, [skill("Mechanic", base, details)])], { options });
const targetOf = ({ opening }) => opening.report.outcome[0].data.percent;
const pointsOf = (game, id = "Hero") => game.item(id, "Mechanic").practice.points;

describe("task difficulty", () => {
  test.each([
    ["easy", 120],
    ["average", 60],
    ["difficult", 30],
  ])("a 60%% skill on an %s task rolls against %i", (difficulty, percent) => {
    expect(targetOf(mechanic().play(task({ difficulty }), { skill: 20 }))).toBe(percent);
  });

  test("a 60% skill fails two rolls in five, and is outstanding on 6 or less", () => {
    const results = Array.from({ length: 100 }, (_, at) => {
      return mechanic().play(task({ noCatastrophe: true }), { skill: at + 1 }).outcome[0];
    });
    expect(results.filter((result) => result === "SkillFailed")).toHaveLength(40);
    expect(results.lastIndexOf("SkillOutstanding") + 1).toBe(6);
  });

  test("a failure on 90 or more, failed again, is a catastrophe", () => {
    expect(mechanic().play(task(), { skill: 90, catastrophe: 61 }).outcome).toEqual(["SkillCatastrophe"]);
    expect(mechanic().play(task(), { skill: 90, catastrophe: 60 }).outcome).toEqual(["SkillFailed"]);
    expect(mechanic().play(task(), { skill: 89 }).outcome).toEqual(["SkillFailed"]);
    expect(mechanic().play(task({ difficulty: "easy" }), { skill: 100 }).outcome).toEqual(["SkillPassed"]);
  });

  test("the specialty comes before the halving and the situation after it", () => {
    const system = { specialties: [{ item: "Mechanic", name: "Jeeps" }] };
    const given = { specialty: "Jeeps", difficulty: "difficult", percentModifier: -10 };
    expect(targetOf(mechanic(65, { system }).play(task(given), { skill: 50 }))).toBe(27);
  });

  test("a job of two rolls takes the difficulty on both, and earns for the work", () => {
    const game = mechanic(60, { twoRolls: true });
    const job = { ...task({ difficulty: "difficult" }), kind: "job" };
    expect(game.play(job, { diagnosis: 31 }).outcome).toEqual(["NotUnderstood"]);
    expect(game.play(job, { diagnosis: 30, work: 30 }).outcome).toEqual(["SkillPassed", "SkillPoints"]);
  });

  test("a skill passes 98 only without the ceiling, which is applied before doubling", () => {
    expect(mechanic(110).rating("Hero", "Mechanic")).toBe(110);
    const capped = mechanic(110, { options: { skillCeiling: true } });
    expect(targetOf(capped.play(task({ difficulty: "easy" }), { skill: 50 }))).toBe(196);
  });
});

describe("skill experience", () => {
  test.each([
    ["a success", 60, "average", 40, 1],
    ["an outstanding success", 60, "average", 6, 2],
    ["a failure", 60, "average", 61, 0],
    ["an easy task over 50", 51, "easy", 1, 0],
    ["an easy task at 50", 50, "easy", 40, 1],
    ["a near miss, by default", 60, "difficult", 31, 0],
  ])("%s", (_name, base, difficulty, roll, points) => {
    const game = mechanic(base);
    game.play(task({ difficulty }), { skill: roll });
    expect(pointsOf(game)).toBe(points);
  });

  test("a near miss on a difficult task can earn a point", () => {
    const game = mechanic(60, { options: { nearMiss: 5 } });
    game.play(task({ difficulty: "difficult" }), { skill: 36 });
    expect(pointsOf(game)).toBe(0);
    game.play(task({ difficulty: "difficult" }), { skill: 35 });
    expect(pointsOf(game)).toBe(1);
  });

  test("a skill earns once an encounter", () => {
    const game = mechanic();
    const after = (command, script) => (game.play(command, script), pointsOf(game));
    expect([after(task(), { skill: 30 }), after(task(), { skill: 30 })]).toEqual([1, 1]);
    expect(after(task({ earnsAgain: true }), { skill: 30 })).toBe(2);
    game.play({ kind: "newEncounter", actor: "Hero" });
    expect(after(task(), { skill: 30 })).toBe(3);
    game.play({ kind: "endFight", target: "Hero" });
    expect(after(task(), { skill: 30 })).toBe(4);
  });

  test("being shown a task earns a point, and the task takes longer", () => {
    const pupil = { ...hero({}, [skill("Mechanic", 30)]), name: "Pupil" };
    const sketches = [hero({}, [skill("Mechanic", 60)]), pupil, foe()];
    const game = presetFight("mercury", sketches);
    const lesson = { kind: "teach", actor: "Hero", item: "Mechanic", targets: [{ id: "Pupil" }, { id: "Foe" }] };
    const { opening, outcome } = game.play(lesson, { lesson: 1 });
    expect(opening.report.outcome[0].data.percent).toBe(50);
    expect(outcome).toEqual(["TakesLonger", "SkillPoints", "NothingToImprove"]);
    expect(game.play(lesson, { lesson: 6 }).opening.report.outcome[0].data.percent).toBe(100);
    expect(pointsOf(game, "Pupil")).toBe(1);
    expect(presetFight("mercury", sketches, { tracked: true }).preview(lesson).refusal.key).toBe(
      "Refusal.NoTimeToTeach",
    );
  });

  test.each([
    [43, 6, 46, 0],
    [60, 12, 65, 0],
    [70, 1, 70, 1],
    [100, 10, 101, 0],
  ])("%i%% with %i points reconciles to %i%%, keeping %i", (base, points, rating, kept) => {
    const game = mechanic(base, { practice: { points } });
    const { undo } = game.play({ kind: "reconcile", actor: "Hero" });
    expect([game.rating("Hero", "Mechanic"), pointsOf(game)]).toEqual([rating, kept]);
    undo();
    expect([game.rating("Hero", "Mechanic"), pointsOf(game)]).toEqual([base, points]);
  });

  test("the GM is told that 12 points keep a 60% skill in step with a level", () => {
    expect(pointsToGain(5, 60, {})).toBe(12);
    const game = mechanic();
    const award = { kind: "awardSkillPoints", actor: "Hero", item: "Mechanic" };
    expect(fieldOf(game.preview(award), "skillPoints").label.data).toEqual({ pace: 12, gain: 5 });
    game.play({ ...award, given: { skillPoints: 12 } });
    expect(pointsOf(game)).toBe(12);
  });

  test("levels raise no skill, but for those kept from before the change", () => {
    const system = { level: 6 };
    expect(mechanic(40, { system }).rating("Hero", "Mechanic")).toBe(40);
    expect(mechanic(40, { system, options: { levelsKept: 4 } }).rating("Hero", "Mechanic")).toBe(55);
  });

  test("as an alternative, a level raises only the skills used during the last", () => {
    const game = mechanic(40, { options: { skillGrowth: "used" } });
    game.play(task(), { skill: 80 });
    const at = (level) => ((game.actor("Hero").system.level = level), game.rating("Hero", "Mechanic"));
    expect([at(1), at(2), at(3)]).toEqual([40, 45, 45]);
  });
});

describe("linked attributes", () => {
  const sewing = (attributes, details) =>
    presetFight("mercury", [hero({ attributes }, [skill("Sewing", 50, { category: "domestic", ...details })])]);

  test("Sewing is +5% at P.P. 15 and -3% at 9, and I.Q. adds nothing", () => {
    expect([15, 11, 9].map((pp) => sewing({ pp, iq: 18 }).rating("Hero", "Sewing"))).toEqual([55, 50, 47]);
  });

  test("a skill can name its own attribute", () => {
    expect(sewing({ pp: 15, iq: 18 }, { linkedAttribute: "iq" }).rating("Hero", "Sewing")).toBe(58);
  });
});

describe("specialties", () => {
  const add = (specialtyName, payment) => ({
    kind: "specialise",
    actor: "Hero",
    item: "Mechanic",
    given: { specialtyName, payment },
  });

  test("an I.Q. of 15 gives two, and more cost points", () => {
    const game = mechanic(60, { system: { attributes: { iq: 15 } }, practice: { points: 7 } });
    expect(freeSpecialtiesLeft(game.fighter("Hero"), {})).toBe(2);
    game.play(add("Jeeps", "free"));
    expect(() => game.play(add("jeeps", "free"))).toThrow(expect.objectContaining({ key: "Refusal.SpecialtyKnown" }));
    game.play(add("Tanks", "free"));
    expect(() => game.play(add("Boats", "free"))).toThrow(expect.objectContaining({ key: "Refusal.NoFreeSpecialty" }));
    game.play(add("Boats", "points:Mechanic"));
    expect(pointsOf(game)).toBe(2);
    expect(targetOf(game.play(task({ specialty: "Boats" }), { skill: 50 }))).toBe(75);
    game.play({ kind: "dropSpecialty", actor: "Hero", item: "Mechanic", given: { specialty: "Jeeps" } });
    expect(freeSpecialtiesLeft(game.fighter("Hero"), {})).toBe(1);
  });

  test("a blank name, or a skill that is never rolled, is refused", () => {
    expect(mechanic().preview(add(" ", "granted")).refusal.key).toBe("Refusal.SpecialtyName");
    expect(mechanic(0).preview(add("Jeeps", "granted")).refusal.key).toBe("Refusal.NoSpecialties");
  });

  test("one in a model of weapon adds 10% to hit with it", () => {
    const items = [
      gun(6, "sdc", { proficiency: "rifle" }),
      { name: "W.P.", type: "proficiency", system: { key: "rifle" } },
    ];
    const game = presetFight("mercury", [hero({}, items), foe()]);
    const chance = () => lineOf(game.preview(shot()).report, "ChanceToHit").data.chance;
    expect(chance()).toBe(50);
    game.play({ kind: "specialise", actor: "Hero", item: "W.P.", given: { payment: "granted" } });
    expect(chance()).toBe(60);
  });
});

describe("changed skills", () => {
  test("Boxing loses its attack, and men at arms gain one", () => {
    const boxing = skill("Boxing", 0, { grants: { a: { stat: "actions", amount: 1 } } });
    const calling = (id) => ({ name: "Class", type: "class", system: { calling: id } });
    const actions = (preset, items) => presetFight(preset, [hero({}, items)]).stat("Hero", "actions");
    expect(actions("core", [boxing, calling("menAtArms")])).toBe(3);
    expect(actions("mercury", [boxing, calling("mage")])).toBe(2);
    expect(actions("mercury", [boxing, calling("menAtArms")])).toBe(3);
  });

  test("any demolition skill sets and disarms at 60%, and is a step harder under water", () => {
    const game = presetFight("mercury", [hero({}, [skill("Undersea", 56, { key: "underseaDemolitions" })])]);
    const target = (given) => targetOf(game.play(task(given, "Undersea"), { skill: 50 }));
    expect([target({}), target({ disarming: true })]).toEqual([60, 60]);
    expect([target({ underwaterWork: true }), target({ underwaterWork: true, difficulty: "easy" })]).toEqual([30, 60]);
  });

  test("Sniper becomes Marksman: +2 on any shot, and never both bonuses", () => {
    const chance = (items, mode) =>
      lineOf(presetFight("mercury", [hero({}, [gun(), ...items]), foe()]).preview(shot({ mode })).report, "ChanceToHit")
        .data.chance;
    for (const mode of ["snap", "aimed"]) expect(chance([skill("Sniper", 0)], mode) - chance([], mode)).toBe(10);
  });
});

describe("encounter reactions", () => {
  const react = (attributes, conduct, dice) =>
    presetFight("mercury", [hero({ attributes })]).play(
      { kind: "reaction", actor: "Hero", given: { conduct } },
      { reaction: dice },
    );

  test("a trust of 40% or 45% is worth 4", () => {
    for (const ma of [12, 13]) expect(lineOf(react({ ma }, "friendly", [5, 4]), "Reaction").data.total).toBe(5);
  });

  test("the party's conduct picks the column", () => {
    const results = ["friendly", "indifferent", "threatening", "hostile"].map((conduct) => react({}, conduct, [6, 5]));
    expect(results.map(({ outcome }) => outcome[0])).toEqual(
      ["civil", "wary", "menacing", "menacing"].map((id) => `Reaction.${id}`),
    );
    expect(react({}, "hostile", [6, 6]).outcome).toEqual(["Reaction.attacks"]);
  });

  test("a poor speaker makes it worse", () => {
    // M.A. 5 is -36% and P.B. 3 provokes 17%.
    expect(lineOf(react({ ma: 5, pb: 3 }, "friendly", [5, 5]), "Reaction").data.total).toBe(14);
  });
});

describe("the cards and the edges", () => {
  const act = (kind, more) => ({ kind, actor: "Hero", item: "Mechanic", ...more });
  const cause = (game, command) => game.preview(command).refusal?.key.replace("Refusal.", "");

  test("a difficulty's button gives its percentage, rounded down", () => {
    const { kind, choices } = fieldOf(mechanic(61).preview(task()), "difficulty");
    expect([kind, choices.map(({ hint }) => hint.data.percent)]).toEqual(["buttons", [122, 61, 30]]);
  });

  test("under water an easy task earns as an average one, and an average one as a difficult one", () => {
    const earned = (difficulty, roll) => {
      const game = mechanic(60, { key: "demolitions", options: { nearMiss: 5 } });
      game.play(task({ difficulty, underwaterWork: true }), { skill: roll });
      return pointsOf(game);
    };
    expect([earned("easy", 50), earned("easy", 61), earned("average", 31)]).toEqual([1, 0, 1]);
  });

  test("only demolitions ask about disarming, which names the card", () => {
    const { opening } = mechanic(60, { key: "demolitions" }).play(task({ disarming: true }), { skill: 50 });
    expect([opening.report.title.key, fieldOf(mechanic().preview(task()), "disarming")]).toEqual([
      "Title.With",
      undefined,
    ]);
  });

  test("an NPC's skill, a printed total and a skill with no percentage do not grow", () => {
    const npc = presetFight("mercury", [foe({}, [skill("Mechanic", 60)])]);
    expect(npc.play({ ...task(), actor: "Foe" }, { skill: 50 }).outcome).toEqual(["SkillPassed"]);
    const award = act("awardSkillPoints");
    const causes = [
      cause(npc, { ...award, actor: "Foe" }),
      cause(mechanic(60, { total: 70 }), award),
      cause(mechanic(0), award),
    ];
    expect([...causes, cause(mechanic(1), award)]).toEqual(["CannotGrow", "CannotGrow", "CannotGrow", undefined]);
    expect(cause(mechanic(), { ...award, item: "" })).toBe("NoItem");
  });

  test("an award is one point unless the GM says more, and the card keeps the count", () => {
    const played = mechanic(60, { practice: { points: 3 } }).play(act("awardSkillPoints"));
    expect([played.opening.report.title, lineOf(played, "SkillPoints").data.count]).toEqual(["Mechanic", 4]);
  });

  test("a skill is marked as used once a level", () => {
    const game = mechanic(40, { options: { skillGrowth: "used" } });
    const marked = () => !!lineOf(game.play(task(), { skill: 80 }), "SkillUsed");
    expect([marked(), marked(), game.item("Hero", "Mechanic").practice.usedAt]).toEqual([true, false, [1]]);
  });

  test("reconciling counts the skills that rose, shows its sums and begins a new encounter", () => {
    const practised = (name, base, points) => skill(name, base, { practice: { points, awarded: true } });
    const game = presetFight("mercury", [
      hero({}, [practised("Mechanic", 60, 10), practised("Cook", 70, 1), practised("Sing", 30, 0)]),
    ]);
    const first = game.play({ kind: "reconcile", actor: "Hero" });
    expect(first.landings[0].report.outcome).toEqual([{ key: "Outcome.SkillsRise", data: { count: 1 } }]);
    expect(first.lines).toMatchObject([
      { key: "Line.Reconciled", data: { count: 10, multiplier: 0.4, from: 60, to: 64 } },
      { key: "Line.PointsKept", data: { name: "Cook" } },
    ]);
    expect(game.item("Hero", "Sing").practice.awarded).toBe(false);
    expect(game.play({ kind: "reconcile", actor: "Hero" }).outcome).toEqual(["NoSkillRises"]);
    expect(game.play({ kind: "newEncounter", actor: "Hero" }).outcome).toEqual(["MayEarnAgain"]);
    expect(cause(game, { kind: "reconcile" })).toBe("NoActor");
  });

  test("a lesson finds the pupil's skill by name, or else by a key that has no subjects", () => {
    const taught = (theirs, ours = {}) => {
      const game = presetFight("mercury", [
        hero({}, [skill("Mechanic", 60, ours)]),
        { ...hero({}, [theirs]), name: "Pupil" },
      ]);
      const { outcome, opening } = game.play(act("teach", { target: "Pupil" }), { lesson: 1 });
      expect(opening.report.title.data.name).toBe("Mechanic");
      return outcome[1];
    };
    const found = [taught(skill("Mechanic", 30, { key: "other" })), taught(skill("Tinker", 30, { key: "mechanic" }))];
    expect(found).toEqual(["SkillPoints", "SkillPoints"]);
    const others = [skill("Tinker", 30), skill("Tinker", 30, { key: "mechanic", bySubject: true })].map((each) =>
      taught(each),
    );
    expect([...others, taught(skill("Tinker", 30, { key: "" }), { key: "" })]).toEqual(
      Array(3).fill("NothingToImprove"),
    );
    expect([
      cause(mechanic(), act("teach", { target: "Hero" })),
      cause(mechanic(), act("teach", { item: "" })),
    ]).toEqual(["NoPupil", "NoItem"]);
  });

  test("a linked attribute counts from 12, and other bonuses to all skills stay", () => {
    const rating = (iq, bonuses = {}) =>
      mechanic(50, { system: { attributes: { iq }, bonuses } }).rating("Hero", "Mechanic");
    expect([rating(10), rating(12), rating(10, { skills: 7 })]).toEqual([50, 52, 57]);
    const doubled = { system: { attributes: { iq: 15 } }, options: { linkedModifiers: [2, -3] } };
    expect(mechanic(50, doubled).rating("Hero", "Mechanic")).toBe(60);
  });

  test("the card says how a specialty was come by, and dropping one keeps the others", () => {
    const game = mechanic(60, { system: { attributes: { iq: 12 } }, practice: { points: 5 } });
    const add = (specialtyName, payment) => game.play(act("specialise", { given: { specialtyName, payment } }));
    expect([fieldOf(game.preview(task()), "specialty"), cause(game, act("dropSpecialty"))]).toEqual([
      undefined,
      "NothingToGiveUp",
    ]);
    const added = [add("Jeeps", "free"), add("Tanks", "points:Mechanic"), add("B".repeat(60), "granted")];
    expect(added.map((each) => [each.opening.report.title, each.outcome[0], !!lineOf(each, "SpecialtyPaid")])).toEqual([
      ["Mechanic", "Specialises", false],
      ["Mechanic", "Specialises", true],
      ["Mechanic", "SpecialtyGranted", false],
    ]);
    expect(game.play(act("dropSpecialty", { given: { specialty: "Tanks" } })).outcome).toEqual(["SpecialtyDropped"]);
    expect(game.actor("Hero").system.specialties.map(({ paid }) => paid)).toEqual(["free", "granted"]);
    expect(cause(game, act("specialise", { item: "" }))).toBe("NoItem");
  });

  test("a skill pays for its own specialty, and any skill with points for a proficiency's", () => {
    const items = [
      skill("Mechanic", 60),
      skill("Cook", 60, { practice: { points: 1 } }),
      { name: "W.P.", type: "proficiency" },
    ];
    const payers = (item) =>
      fieldOf(presetFight("mercury", [hero({}, items)]).preview(act("specialise", { item })), "payment").choices[1].id;
    expect([payers("Mechanic"), payers("W.P.")]).toEqual(["points:Mechanic", "points:Cook"]);
  });

  test("the GM's modifier to a reaction is a favour of up to 20 either way", () => {
    const game = presetFight("mercury", [hero()]);
    const command = { kind: "reaction", actor: "Hero", given: { reactionModifier: 3 } };
    expect(lineOf(game.play(command, { reaction: [5, 5] }), "Reaction").data.total).toBe(7);
    expect(game.preview(command).fields).toMatchObject([
      { kind: "buttons", remember: true },
      { min: -20, max: 20 },
    ]);
  });
});
