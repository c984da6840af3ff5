import { inform } from "../../platform/notifications.ts";
import { currentRulebook } from "../../platform/settings.ts";
import { renderTemplate, SYSTEM_ID } from "../../platform/system.ts";
import { t } from "../../platform/localize.ts";
import { entriesOf } from "../../rules/advancement/catalogue.ts";
import { nameNotes } from "../../rules/advancement/name-notes.ts";
import { randomNpc } from "../../rules/advancement/random-npc.ts";
import { RuleError } from "../../rules/errors.ts";
import { isRecord } from "../../rules/shapes/fill.ts";
import { Library } from "./library.ts";

/** The dialog's last values, which are its defaults the next time. */
let last: Record<string, unknown> = { level: 1 };

export async function askForNpc(): Promise<void> {
  const library = await Library.load();
  const { catalogue } = library;
  const [classes, races] = [entriesOf(catalogue, "class"), entriesOf(catalogue, "race")];
  if (!classes.length) throw new RuleError("Refusal.NoClasses");
  const given: unknown = await foundry.applications.api.DialogV2.input({
    classes: [SYSTEM_ID],
    window: { title: t("Builder.Npc.title") },
    position: { width: 340 },
    content: await renderTemplate("advancement/npc", { classes, races, last }),
    ok: { label: t("Builder.Npc.make"), icon: "fa-solid fa-dice" },
  });
  if (!isRecord(given)) return;
  last = given;
  const career = classes.find(({ id }) => id === given.career);
  if (!career) return;
  const options = { career, race: races.find(({ id }) => id === given.race), level: Number(given.level) };
  const npc = randomNpc({ book: currentRulebook(), catalogue }, options, CONFIG.Dice.randomUniform);
  const img = library.documentOf(career)?.img;
  const items = npc.items.map((item) => library.dataFor(item));
  const { name, type, system } = npc;
  // The data model is built from the core's shape, so the core's `system` fits it.
  const data = { name, type, system, items, img, prototypeToken: { texture: { src: img } } } as Actor.CreateData;
  const actor = await Actor.implementation.create(data);
  for (const origin of npc.items.filter((item) => item.type === "race" || item.type === "class"))
    for (const note of nameNotes(origin, catalogue)) inform(note);
  await actor?.sheet?.render(true);
}
