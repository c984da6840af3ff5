import { afterAll, beforeAll, expect, it } from "vitest";
import { closeWindows, openGame, openSheet, stateOf, withActor } from "../support/game.ts";
import { reload } from "../support/table.ts";

const NAME = "Wren <b>Ash</b>";
const actors = [
  { name: NAME, type: "character", player: 1 },
  { name: "Odo", type: "character", player: 1, system: { level: 4 } },
];

let table, gm, player;
beforeAll(async () => ({ table, gm, player1: player } = await openGame({ actors })));
afterAll(() => table.close());

const dialog = () => player.locator(".lf-advancement");

async function click(name, within = dialog()) {
  await within.getByRole("button", { name, exact: true }).last().click();
  await table.settled();
}

async function pick(name, subject) {
  await dialog().getByRole("searchbox").fill(name);
  if (subject) await dialog().getByLabel(`Subject of ${name}`).fill(subject);
  await click(`Add ${name}`);
}

/** Every die from now on shows this face, or its highest; percentile dice show 50. */
function loadDice(face) {
  return player.evaluate((face) => {
    const { Die } = foundry.dice.terms;
    Die.prototype.randomFace = function () {
      return this.faces === 100 ? 50 : Math.min(face, this.faces);
    };
  }, face);
}

async function fromSheet(name, tab, button) {
  const sheet = await openSheet(player, name);
  await sheet.locator(`nav [data-tab="${tab}"]`).click();
  await click(button, sheet);
}

const maximum = (pool) => withActor(player, NAME, (actor, pool) => actor.system[pool].max, pool);
const cards = () => gm.locator("#chat .message .lf-card");

it("builds a mage as a player, across a reload", async () => {
  await loadDice(4);
  await click("Build this character", await openSheet(player, NAME));
  await click("Human");
  await click("Next");
  await click("Roll");
  await expect.poll(() => cards().last().textContent()).toContain("Column 3: I.Q. 12, M.E. 12");
  expect(await cards().last().locator("strong").textContent()).toBe(`Building ${NAME}`);
  await click("Column 2");

  await reload(player);
  await loadDice(3);
  await click("Resume building", await openSheet(player, NAME));
  expect(await dialog().getByRole("button", { name: "Column 2" }).getAttribute("aria-pressed")).toBe("true");
  await click("Next");
  await click("Scrupulous");
  await dialog().getByLabel("Age").fill("19");
  // Slowly, so that the age is saved while the button is down.
  await dialog().getByRole("button", { name: "Roll" }).click({ delay: 200 });
  await click("Next");
  await click("Lamp Warden");
  await click("Next");

  for (const name of ["Mathematics: Advanced", "Running", "First Aid", "Cook"]) await pick(name);
  await pick("Language", "Cant");
  await pick("Lore: Faerie");
  await click("Totals");
  await click("Roll");
  expect(await dialog().locator(".lf-problems").textContent()).toContain("needs Mathematics: Basic");
  expect(await dialog().getByRole("button", { name: "Finish", exact: true }).isDisabled()).toBe(true);
  await click("Unfinished Skills");
  await pick("Mathematics: Basic");
  await dialog().locator('[data-action="slot"]').last().click();
  await table.settled();
  for (const name of ["Cinder Dart", "Wick Light", "Glass Mantle", "Moth's Lantern"]) await pick(name);
  await click("Next");
  await dialog().getByRole("button", { name: "Finish", exact: true }).dblclick();
  await table.settled();

  const { system, items } = await stateOf(gm, NAME);
  // P.E. 12 and 1 for Running; every die since the reload shows 3.
  expect(system).toMatchObject({ age: 19, credits: 300, hp: { value: 16 }, sdc: { value: 15 } });
  expect(await maximum("ppe")).toBe(80 + 13 + 12);
  expect(items["Language: Cant"]).toMatchObject({ origin: "related", bonus: 10 });
  expect(items["Lore: Faerie"].origin).toBe("secondary");
  expect(await withActor(gm, NAME, ({ items }) => items.filter(({ type }) => type === "class").length)).toBe(1);
});

it("levels the mage to 5, and undoes a level without rolling it again", async () => {
  const picks = { 2: ["Red Thread"], 3: ["Pathology", "Heat Haze"], 4: [], 5: ["Swimming"] };
  for (const names of Object.values(picks)) {
    await fromSheet(NAME, "details", "Level up");
    for (const name of names) await pick(name);
    await click("Roll");
    await click("Finish");
  }
  expect([await maximum("hp"), await maximum("ppe")]).toEqual([16 + 4 * 3, 105 + 4 * 6]);
  const fifth = await stateOf(gm, NAME);
  expect(fifth.system).toMatchObject({ level: 5, hp: { value: 28 } });
  expect(fifth.items.Pathology).toMatchObject({ origin: "other", learnedAt: 3 });

  await fromSheet(NAME, "details", "Undo level 5");
  await click("Yes", player);
  const fourth = await stateOf(gm, NAME);
  expect([fourth.system.level, fourth.system.hp.value, fourth.items.Swimming]).toEqual([4, 25, undefined]);

  await loadDice(6);
  await fromSheet(NAME, "details", "Level up");
  await click("Finish");
  const again = await stateOf(gm, NAME);
  expect([again.system.hp, again.items]).toEqual([fifth.system.hp, fifth.items]);
  await closeWindows(player);
});

it("finds skills by name and category, and adds one once", async () => {
  await loadDice(6);
  await fromSheet("Odo", "skills", "Add skills");
  const listed = () => dialog().locator("li:visible .lf-link").allTextContents();
  await dialog().getByRole("searchbox").fill("trap");
  await dialog().getByLabel("Category").selectOption("wilderness");
  expect(await listed()).toEqual(["Trap Construction", "Trap/Mine Detection"]);
  await dialog().getByLabel("Category").selectOption("");
  await pick("Boxing");
  expect(await dialog().getByLabel("Add Boxing").isDisabled()).toBe(true);
  const { items } = await stateOf(gm, "Odo");
  expect(items.Boxing).toMatchObject({ learnedAt: 4, effects: { sdc: { amount: 18 } } });
});

it("settles the column before the classes are shown, at a table that asks for it", async () => {
  await closeWindows(player);
  await gm.evaluate(() => game.settings.set("leyfall", "rules", { blindColumns: true }));
  await fromSheet("Odo", "details", "Build this character");
  await click("Human");
  await click("Class");
  expect(await dialog().getByRole("button", { name: "Verge Runner", exact: true }).count()).toBe(0);
  for (const name of ["Unfinished Attributes", "Roll", "Column 1", "Class", "Verge Runner", "Attributes"])
    await click(name);
  expect(await dialog().getByRole("button", { name: "Column 2" }).isDisabled()).toBe(true);
});

it("makes a random NPC of a class and level", async () => {
  await gm.locator("#sidebar-tabs [data-tab=actors]").click();
  await click("Random NPC", gm);
  await gm.locator("[name=career]").selectOption({ label: "Causeway Guard" });
  await gm.locator("[name=race]").selectOption({ label: "Human" });
  await gm.locator("dialog [name=level], .dialog [name=level]").fill("9");
  await click("Make one", gm);
  const { system, items } = await stateOf(gm, "Human Causeway Guard");
  expect(system).toMatchObject({ level: 9, hp: { value: system.hp.max } });
  expect(system.bonuses.actions).toBeGreaterThanOrEqual(4);
  expect(Object.keys(items)).toEqual(expect.arrayContaining(["Hand to Hand: Expert", "Lamplighter Laser Rifle"]));
});
