import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readFile, readText, WEAPON_TYPES, writeCsv } from "../../src/importers/index.ts";

const utf8 = (text) => new TextEncoder().encode(text);
const utf16 = (text) => Buffer.from(text, "utf16le");
const read = (text) => readText(text, { fileName: "items.csv" }).entries;
const open = async (saved) => (await readFile(typeof saved === "string" ? utf8(saved) : saved, "items.csv")).entries;
const refusal = (name, data = {}) =>
  expect.objectContaining({ key: `LEYFALL.Import.Error.${name}`, data: expect.objectContaining(data) });

const CLEAN = 'Name,Damage,Range,Payload,Weight\nZoë’s Laser,2D6 M.D.,"1,200",20,2.5\nClub,1D6 S.D.C.,,,3\n';
const EXPECTED = [
  {
    kind: "weapon",
    name: "Zoë’s Laser",
    damage: "2d6",
    scale: "md",
    range: 1200,
    payload: 20,
    weight: 2.5,
    unread: [],
    warnings: [],
  },
  { kind: "weapon", name: "Club", damage: "1d6", scale: "sdc", weight: 3 },
];

describe("a table as people save it", () => {
  test.each([
    ["clean", CLEAN],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["mixed line ends", CLEAN.replace("\n", "\r\n")],
    ["a BOM", `\ufeff${CLEAN}`],
    ["UTF-16", utf16(`\ufeff${CLEAN}`)],
    ["UTF-16 without a BOM", utf16(CLEAN)],
    ["big-endian UTF-16", utf16(`\ufeff${CLEAN}`).swap16()],
    ["Windows-1252", Buffer.from(CLEAN.replace("’", "\x92"), "latin1")],
    ["a title and blank rows", `Guns of the coast,,,,\n\n${CLEAN.replace("\nClub", "\n,,,,\n\nClub")}`],
    [
      "semicolons and decimal commas",
      "sep=;\nNAME;damage;RANGE;Payload;Weight\nZoë’s Laser;2d6 md;1200;20;2,5\nClub;1d6 sdc;;;3",
    ],
    ["metres in the heading", CLEAN.replace("Range", "Range (m)").replace('"1,200"', "365.76")],
    ["metres in the cell", CLEAN.replace('"1,200"', '"365,76 m"')],
  ])("%s", async (_name, saved) => expect(await open(saved)).toMatchObject(EXPECTED));

  test("cells pasted from a spreadsheet, with the place of each", () => {
    const { format, text, entries } = readText("Armour\tM.D.C.\tHelmet\tMaker\nDrover\t65\t40\tDunmore");
    expect(format).toBe("table");
    expect(entries).toMatchObject([
      { kind: "armor", name: "Drover", mdc: 65, locations: { Helmet: 40 }, extra: { Maker: "Dunmore" } },
    ]);
    expect(text.slice(...entries[0].source.values.mdc)).toBe("65");
  });

  test("skills and powers are told by their columns", () => {
    expect(read("Name,Base %,Per level\nRuin Lore,25%,+5%")).toMatchObject([{ kind: "skill", base: 25, perLevel: 5 }]);
    expect(read("Name,I.S.P.,Range\nHush,6,Touch")).toMatchObject([
      { kind: "power", isp: 6, rangeText: "Touch", powerType: "psionic" },
    ]);
  });

  test("an ambiguous figure and an unreadable cell are named", () => {
    const [entry] = read("Name;Damage;Range\nLance;lots;1.200");
    expect(entry).toMatchObject({ range: 1200, unread: ["Damage: lots"], notes: "Damage: lots" });
    expect(entry.warnings).toContainEqual({
      key: "LEYFALL.Import.Warning.Ambiguous",
      data: { column: "Range", text: "1.200", value: 1200 },
    });
  });

  test.each([
    ['Name,Damage\nA,1D6\n"B,2D6\nC,3D6', refusal("Quotes", { line: 3 })],
    ["Damage,Range\n1D6,20", refusal("NoNameColumn")],
    ["a,b\n1,2", refusal("NoHeader")],
    ["Name,Damage\n", refusal("NoRows")],
    ["Name,Cost\nRope,5", refusal("NoKind")],
    ["%PDF-1.4", refusal("Document", { format: "PDF" })],
    ["ab\0\x01\x02cdefgh", refusal("Binary")],
    [" \n", refusal("Empty")],
  ])("refuses %j", (text, error) => expect(open(text)).rejects.toThrow(error));
});

describe("export", () => {
  const words = fc.oneof(
    fc.constantFrom("=1+1", "+2 Sword", "-x", "@home", "'=quoted", 'a "b", c; d', "<b>é</b>", "None", "x\ny"),
    fc.stringMatching(/^[a-z][ -~]{0,12}[a-z]$/),
  );
  const count = fc.integer({ min: 1, max: 20000 });
  const dice = fc.oneof(
    fc.constantFrom("2d6", "1d4*10", "3d6*10+15", "2d4-1", "1d6+2d4"),
    fc.integer({ min: 1, max: 99 }),
  );
  const scale = fc.constantFrom("md", "sdc");
  const item = (kind, fields) =>
    fc.record(
      {
        kind: fc.constant(kind),
        name: words,
        notes: words,
        cost: count,
        weight: count.map((n) => n / 1000),
        extra: fc.record({ "system.heat": words }),
        ...fields,
      },
      { requiredKeys: ["kind", "name"] },
    );
  const items = fc.oneof(
    item("weapon", {
      damage: dice,
      scale,
      range: count,
      payload: count,
      volley: count,
      rateOfFire: words,
      mount: words,
      natural: fc.boolean(),
      weaponType: fc.constantFrom(...WEAPON_TYPES),
      strikeBonus: fc.integer({ min: -5, max: 5 }),
      actionCost: fc.constantFrom(1, 2, "all"),
      profiles: fc.array(fc.record({ damage: dice, scale, rounds: count, label: words }), {
        minLength: 1,
        maxLength: 3,
      }),
    }),
    item("armor", {
      mdc: dice,
      sdc: count,
      armorRating: count,
      locations: fc.dictionary(words, dice, { minKeys: 1, maxKeys: 3 }),
    }),
    item("skill", { base: count, perLevel: count, category: words }),
    item("power", {
      ppe: dice,
      isp: count,
      range: count,
      rangeText: words,
      duration: words,
      description: words,
      powerType: fc.constantFrom("spell", "psionic"),
    }),
  );

  test("items come back the same", () => {
    const property = fc.property(fc.array(items, { minLength: 1, maxLength: 5 }), (drafts) => {
      expect(read(writeCsv(drafts)).map(({ source: _source, ...entry }) => entry)).toEqual(
        drafts.map((draft) => ({ ...draft, warnings: [], unread: [] })),
      );
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  });

  test("a cell that begins like a formula stays text", () => {
    expect(writeCsv([{ kind: "skill", name: "=SUM(A1)", extra: { "@x": "-1+1" } }])).toBe(
      "\ufeffKind,Name,'@x\r\nskill,'=SUM(A1),'-1+1\r\n",
    );
  });
});
