/** The ten examples of docs/recipes.md, taken from the compendium and played from their sheets. */
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { d20, d6, full } from "../support/actors.ts";
import { cardAt, closeWindows, lastCard, openGame, openSheet, press, roll } from "../support/game.ts";
import { stateOf, target } from "../support/game.ts";
import { addRow, openNewItem, sentencesOn } from "../support/rows.ts";
import { textOf, type, violationsIn } from "../support/screen.ts";
import { drop, rig, unrolled, USUAL_GENERATIONS } from "../support/table.ts";

const [LODGER, ORLA, SEFA, MAGUS, DRAKE, NINEPIN, JOSS, PIM, JESSA] = [
  ...["The Lodger", "Dame Orla Finch", "Sefa Longmemory", "Hedgerow Magus", "Old Clinker"],
  ...["Ninepin", "Joss Tidemark", "Pim Garnet", "Jessa Quill"],
];
const [POST, STRANGER, LANTERN] = ["Post", "Stranger", "Tinker's Storm Lantern"];

/** In squares of 5 ft. Only Pim is within 30 ft of Ninepin, and only the post is in the drake's breath at it. */
const SQUARES = {
  ...{ [LODGER]: [16, 2], [ORLA]: [18, 2], [JESSA]: [20, 2], [MAGUS]: [20, 5] },
  ...{ [SEFA]: [12, 13], [JOSS]: [13, 13], [DRAKE]: [11, 2], [NINEPIN]: [1, 1], [PIM]: [3, 1] },
};
const HELPLESS = { dodge: -20, parry: -20 };
const EXTRAS = [
  { name: POST, type: "npc", at: [[12, 12]], system: { mdc: full(500), bonuses: HELPLESS } },
  { name: STRANGER, type: "npc", at: [[18, 0]], system: { hp: full(70), bonuses: HELPLESS } },
];

describe.each(USUAL_GENERATIONS)("the ten examples in v%i", (generation) => {
  let play, gm, player;
  beforeAll(async () => {
    play = await openGame({ generation, actors: EXTRAS });
    ({ gm, player1: player } = play);
    await gm.evaluate(async (squares) => {
      const pack = game.packs.get("leyfall.samples");
      for (const [name, [x, y]] of Object.entries(squares)) {
        const actor = await game.actors.importFromCompendium(pack, pack.index.getName(name)._id);
        if (actor.type === "character") await actor.update({ [`ownership.${game.users.getName("Player 1").id}`]: 3 });
        const token = await actor.getTokenDocument({ x: x * canvas.grid.size, y: y * canvas.grid.size });
        await canvas.scene.createEmbeddedDocuments("Token", [token.toObject()]);
      }
    }, SQUARES);
    await play.idle();
  });
  afterEach(() => Promise.all(play.pages.map(closeWindows)));
  afterAll(() => play?.close());

  const left = async (name, pool) => (await stateOf(gm, name)).system[pool].value;
  const conditionsOf = async (name) => (await stateOf(gm, name)).conditions;
  const shows = (locator) => expect.poll(() => textOf(locator));
  const list = (sheet, id) => sheet.locator(`[data-list=${id}]:visible`).first();
  const namesIn = (sheet, id) => expect.poll(() => list(sheet, id).locator(".lf-item-title").allInnerTexts());
  const line = (sheet, name) =>
    sheet.locator(".lf-item:visible", { has: sheet.page().getByText(name, { exact: true }) }).first();
  const tab = (sheet, label) => sheet.locator("[data-action=tab]", { hasText: label }).click();
  const outcome = () => shows(lastCard(gm).locator(".lf-outcome").last());
  const cardIds = () => play.table.world.messages.filter(({ type }) => type === "exchange").map(({ _id }) => _id);
  const pageOf = (name) => ([LODGER, MAGUS, DRAKE].includes(name) ? gm : player);
  const lookOf = (name) =>
    gm.evaluate((name) => {
      const { texture, width } = canvas.scene.tokens.getName(name);
      return [texture.src.split("/").at(-1), width];
    }, name);

  /** The points that each layer has left, from the outside in, as the Fight tab lists them. */
  async function layersOf(name) {
    const inputs = (await openSheet(gm, name)).locator("[data-list=worn] input[type=number]");
    const points = await inputs.evaluateAll((all) => all.map(({ value }) => Number(value)));
    await closeWindows(gm);
    return points;
  }

  /** Rigs a page's dice while `act` runs. All must be rolled, and any other die shows half its faces. */
  async function withDice(page, dice, act) {
    await Promise.all(play.pages.map((each) => rig(each, each === page ? dice : [], { middling: true })));
    await act();
    await play.idle();
    expect(await unrolled(page)).toEqual([]);
  }

  /** Clicks an item, or one of its buttons, on the sheet of whoever has it, and rolls from the dialog. */
  async function use(name, item, { at = [], dice = [], button, ...values } = {}) {
    const page = pageOf(name);
    await target(page, ...[at].flat());
    const sheet = await openSheet(page, name);
    const row = line(sheet, item);
    if (!(await row.count())) await tab(sheet, "Powers");
    await (button ? row.getByRole("button", { name: button, exact: true }) : row.locator(".lf-item-name")).click();
    await withDice(page, dice, () => roll(page, values));
    // A sheet opens again at the tab that it was left on.
    if (await sheet.locator(".tab.active[data-tab=powers]").count()) await tab(sheet, "Fight");
    await closeWindows(page);
  }

  /** The player answers the last card. */
  const answer = (choice, dice = []) => withDice(player, dice, () => press(player, choice));

  async function pass(minutes) {
    await target(gm);
    const sheet = await openSheet(gm, JESSA);
    await sheet.getByRole("button", { name: "More" }).first().click();
    await gm.locator("[data-kind=wait]:visible").click();
    await withDice(gm, [], () => roll(gm, { minutes }));
    await closeWindows(gm);
  }

  const everything = () =>
    gm.evaluate(() => ({
      time: game.time.worldTime,
      drawn: canvas.scene.templates.size + canvas.scene.regions.size,
      tokens: canvas.scene.tokens.map(({ actor, texture, width }) => ({
        ...{ ...actor.plain, conditions: actor.plain.conditions.toSorted() },
        look: [texture.src, width, ...actor.effects.map(({ name }) => name)],
      })),
    }));

  /** A test whose cards the GM then undoes, last first, which must put back everything that they changed. */
  function scene(title, body, prepare) {
    test(title, async () => {
      await prepare?.();
      const [before, earlier] = [await everything(), cardIds().length];
      await body();
      await Promise.all(play.pages.map(closeWindows));
      expect(await everything()).not.toEqual(before);
      for (const id of cardIds().slice(earlier).reverse()) {
        await press(gm, "undoAll", cardAt(gm, id));
        await play.idle();
      }
      await expect.poll(everything).toEqual(before);
    });
  }

  async function makeVampire() {
    const race = await openNewItem(gm, "Night Kin", "race");
    await addRow(race, "damage", { taken: "only", kinds: "silver, wood, magic" });
    await addRow(race, "damage", { taken: "double", kinds: "silver" });
    await addRow(race, "damage", { taken: "asHitPoints" });
    await addRow(race, "regenerate", { dice: "2d6" });
    const sentences = [
      "Harmed only by silver, wood and magic",
      "Double damage from silver",
      "M.D. counts as H.P.",
      "Regenerates 2D6 a melee",
    ];
    expect(await sentencesOn(race)).toEqual(sentences);
    await closeWindows(gm);
    const sheet = await openSheet(gm, STRANGER);
    const uuid = await gm.evaluate(() => game.items.getName("Night Kin").uuid);
    await drop(sheet.locator(".lf-page"), { type: "Item", uuid });
    await shows(sheet.locator(".lf-resistances")).toBe(sentences.join(" "));
    await closeWindows(gm);
    await play.idle();
  }

  const vampire = (name) => async () => {
    await use(JESSA, "Lamplighter Laser Rifle", { at: name, dice: d20(19) });
    expect(await textOf(lastCard(gm))).toContain("harmed only by silver");
    expect(await textOf(lastCard(player))).toContain("no effect");
    expect(await lastCard(player).textContent()).not.toMatch(/silver|Vampire|Night Kin/);
    expect(await left(name, "hp")).toBe(70);
    await use(ORLA, "Sexton's Revolver", { at: name, profile: "silver", dice: [...d20(15), ...d6(3, 4, 5)] });
    expect(await left(name, "hp")).toBe(70 - 2 * 12);
    // A device's spell is magic, and its 10 M.D. are hit points.
    await use(PIM, "Wick Spark", { at: name, dice: [...d20(17), ...d6(1, 2, 3, 4)] });
    expect(await left(name, "hp")).toBe(46 - 10);
    await pass(1);
    expect(await left(name, "hp")).toBe(36 + 4 * 7);
  };
  scene("a vampire that the GM makes on the sheets shrugs off lasers, and not silver", vampire(STRANGER), makeVampire);
  scene("1. so does the compendium's", vampire(LODGER));

  scene("1. a suit halves a laser", async () => {
    await use(JESSA, "Lamplighter Laser Rifle", { at: ORLA, dice: [...d20(15), ...d6(4, 4)] });
    await answer("none");
    expect(await layersOf(ORLA)).toEqual([60 - (8 + 4) / 2, 30]);
  });

  scene(
    "2. a hit goes through a knight's field and her worn suit to the mail under her skin",
    async () => {
      await use(ORLA, "Vigil Light");
      await namesIn(await openSheet(player, ORLA), "worn").toEqual(["Vigil Light", "Mirrorback Suit", "Oathmail"]);
      expect([await layersOf(ORLA), await left(ORLA, "ppe")]).toEqual([[4 * 5, 3, 30], 24 - 8]);
      await use(MAGUS, "Two Tongues", { at: ORLA, profile: "frost", dice: [...d20(15), ...d6(6, 6, 6, 5, 5)] });
      await answer("none");
      // Of 28, the mail takes the last 5. It stops 3 of those, and 2 reach her.
      expect([await layersOf(ORLA), await left(ORLA, "sdc")]).toEqual([[0, 25], 45 - 2]);
      expect(await left(MAGUS, "ppe")).toBe(160 - 8 - 6);
    },
    async () => {
      await type((await openSheet(player, ORLA)).locator("[data-list=worn] input[type=number]").first(), 3);
      await play.idle();
    },
  );

  scene("3. a psychic's sword is a weapon for three minutes a level", async () => {
    await use(SEFA, "Grudge Edge");
    await use(SEFA, "Grudge Edge", { at: POST, dice: [...d20(15), ...d6(4, 5)] });
    expect([await left(POST, "mdc"), await left(SEFA, "isp")]).toEqual([500 - (9 + 3), 64 - 18]);
    const sheet = await openSheet(player, SEFA);
    await pass(8);
    await shows(sheet.locator(".lf-running li")).toContain("1 minute left");
    await namesIn(sheet, "weapons").toEqual(["Grudge Edge"]);
    await pass(1);
    await namesIn(sheet, "weapons").toEqual([]);
  });

  scene("4. a mage's helpful spells land on him", async () => {
    await use(MAGUS, "Earthed Skin");
    await use(JESSA, "Lamplighter Laser Rifle", { at: MAGUS, dice: d20(19) });
    expect(await textOf(lastCard(gm))).toContain("immune to energy");
    await use(MAGUS, "Beetle Coat");
    await outcome().toBe("Gains armour of 40 M.D.C.");
    for (const spell of ["Thistledown", "Oxblood", "Overlooked"]) await use(MAGUS, spell);
    expect([await left(MAGUS, "hp"), await left(MAGUS, "ppe")]).toEqual([33, 160 - 24 - 11 - 13 - 15 - 18]);
    expect(await layersOf(MAGUS)).toEqual([10 + 5 * 6]);
    expect(await conditionsOf(MAGUS)).toContain("invisible");
    const sheet = await openSheet(gm, MAGUS);
    await shows(sheet).toMatch(/P\.S\. 26 .* SPD 41 /i);
    await shows(sheet.locator(".lf-running")).toMatch(/Flying .* 35 minutes left .* Supernatural strength/);
  });

  scene("4. his net is dodged, and his soot, venom and patch of ground take hold", async () => {
    await use(MAGUS, "Bramble Cast", { at: JESSA, dice: d20(10) });
    await answer("lf-dodgePower", d20(12));
    await outcome().toBe("Dodged");
    await use(MAGUS, "Soot Veil", { at: JESSA });
    await answer("roll", d20(2));
    await use(MAGUS, "Wax Limbs", { at: JESSA });
    await answer("roll", d20(2));
    expect(await conditionsOf(JESSA)).toEqual(expect.arrayContaining(["lf-blinded", "paralysed"]));
    await use(MAGUS, "Tar Garden", { at: STRANGER, dice: d20(2) });
    expect(await conditionsOf(STRANGER)).toContain("entangled");
  });

  scene("5. a dragon breathes, takes half from fire, and changes form", async () => {
    await use(DRAKE, "Kiln Breath", { at: POST, dice: [...d20(15), ...d6(1, 2, 3, 4)] });
    expect(await left(POST, "mdc")).toBe(500 - 10);
    await use(PIM, "Wick Spark", { at: DRAKE, dice: [...d20(17), ...d6(2, 3, 4, 5)] });
    expect(await left(DRAKE, "mdc")).toBe(170 - 14 / 2);
    expect(await lookOf(DRAKE)).toEqual(["dragon-head.svg", 3]);
    await use(DRAKE, "Pedlar's Guise", { button: "Switch on" });
    await outcome().toBe("Switched on for 6 hours, takes the form of a pedlar");
    await expect.poll(() => lookOf(DRAKE)).toEqual(["cowled.svg", 1]);
    const sheet = await openSheet(gm, DRAKE);
    await namesIn(sheet, "weapons").toEqual(["Pedlar's Staff"]);
    await namesIn(sheet, "atHand").toEqual(["Pedlar's Guise"]);
    expect(await violationsIn(gm, ".lf-sheet")).toEqual([]);
  });

  scene("6. a cyborg's arm has points of its own, under armour that slows him", async () => {
    await use(JESSA, "Lamplighter Laser Rifle", {
      at: NINEPIN,
      mode: "aimed",
      location: "leftArm",
      dice: [...d20(15), ...d6(6, 6)],
    });
    await answer("none");
    // The sleeve takes 16 and stops 5. The arm pays half of the other 11.
    const [carapace, chassis] = [
      [200, 40, 50 - 16, 50, 80, 80],
      [60, 40 - 5, 40, 70, 70],
    ];
    expect([await layersOf(NINEPIN), await left(NINEPIN, "mdc")]).toEqual([[...carapace, ...chassis], 160]);
    const sheet = await openSheet(player, NINEPIN);
    await namesIn(sheet, "weapons").toEqual(["Belfry Gun", "Forearm Spike"]);
    // P.P. 20 gives +3 and his style +2, less the carapace's 1 and 2. He has three quarters of Spd 60.
    await shows(sheet).toMatch(/SPD 45 .* Parry \+4 Dodge \+3 /i);
  });

  scene("7. a tattooed warrior has what his level gives, at a price", async () => {
    await use(JOSS, "Inked Turtle", { button: "Switch on" });
    expect(await layersOf(JOSS)).toEqual([10 + 4 * 8]);
    await use(JOSS, "Inked Boathook", { button: "Switch on" });
    await use(JOSS, "Inked Boathook", { at: POST, dice: [...d20(15), ...d6(2, 3)] });
    await use(JOSS, "Inked Eel", { at: POST, dice: [...d20(15), ...d6(1, 2, 3)] });
    expect([await left(POST, "mdc"), await left(JOSS, "ppe")]).toEqual([500 - 5 - 6, 58 - 12 - 6 - 5]);
    const sheet = await openSheet(player, JOSS);
    await shows(line(sheet, "Inked Eel")).toContain("2 of 3 an hour");
    expect(await line(sheet, "Inked Tide").count()).toBe(0);
  });

  scene("8. a device is switched on with P.P.E., fired, and recharged with I.S.P.", async () => {
    await namesIn(await openSheet(player, PIM), "atHand").toEqual([LANTERN, "Wick Spark", "Hearth Warmth"]);
    await use(PIM, LANTERN, { button: "Switch on" });
    expect([await layersOf(PIM), await left(PIM, "ppe")]).toEqual([[30], 24 - 10]);
    await use(PIM, "Wick Spark", { at: POST, dice: [...d20(15), ...d6(1, 2, 3, 4)] });
    expect(await left(POST, "mdc")).toBe(500 - 10);
    await use(PIM, LANTERN, { button: "Recharge", energy: "isp" });
    await outcome().toBe("1 charge added for 8 I.S.P.");
    expect(await left(PIM, "isp")).toBe(40 - 2 * 4);
  });

  scene("9. a gun that misses still deafens whoever is near and fails to save", async () => {
    await use(NINEPIN, "Belfry Gun", { at: POST, dice: d20(2) });
    // The save needs 14, and P.E. 12 adds nothing.
    await answer("roll", d20(13));
    const deaf = async (name) => (await conditionsOf(name)).includes("lf-deafened");
    expect(await Promise.all([PIM, NINEPIN, POST].map(deaf))).toEqual([true, false, false]);
  });

  scene("10. a boosted soldier's automatic dodge has its own bonus, and more in a surge", async () => {
    // The net strikes at 14 + 4. She has +3 from the harness, +3 from P.P. 20, and +2 while surging.
    await use(MAGUS, "Bramble Cast", { at: JESSA, dice: d20(14) });
    await answer("lf-dodgePower+tick-surging", d20(10));
    expect(await conditionsOf(JESSA)).toEqual([]);
    await use(MAGUS, "Bramble Cast", { at: JESSA, dice: d20(14) });
    await answer("lf-dodgePower", d20(10));
    expect(await conditionsOf(JESSA)).toContain("entangled");
  });
});
