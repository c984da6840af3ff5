/** Random commands among the sample actors, under every preset, for tests of what must always hold. */
import guns from "../../packs/armory/guns.ts";
import patterned from "../../packs/armory/patterned.ts";
import weapons from "../../packs/armory/weapons.ts";
import spells from "../../packs/powers/spells.ts";
import psionics from "../../packs/powers/psionics.ts";
import { FLYING_SUIT, ROBOT } from "../../packs/samples/machines.ts";
import { BEAST, CHIEF, DUELLIST, GUARD } from "../../packs/samples/people.ts";
import spacecraft from "../../packs/samples/spacecraft.ts";
import { offersFor } from "../../src/rules/engine/command-rule.ts";
import { RuleError } from "../../src/rules/errors.ts";
import { presetOptions } from "../../src/rules/presets.ts";
import { allPresets } from "../../src/rules/registry.ts";
import { full } from "../support/actors.ts";
import { fight } from "../support/fight.ts";
import { seededRandom } from "../support/random.ts";

export const PRESETS = allPresets().map(({ id }) => id);

/** Ignores a refusal, but not a rule that broke. */
export function unlessRefused(run) {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof RuleError) || error.key === "Refusal.StepFailed") throw error;
  }
}

export function randomFight(preset, seed) {
  const { below, pick } = seededRandom(seed * 7919);
  const armed = (sample) => ({
    ...sample,
    system: { ...sample.system, autoDefend: false, ppe: full(500), isp: full(500) },
    items: [...sample.items, ...[weapons, guns, patterned, spells, psionics].map(pick)],
  });
  const sketches = [...[GUARD, DUELLIST, CHIEF, BEAST].map(armed), FLYING_SUIT, ROBOT, ...spacecraft];
  const table = fight(
    sketches.map(({ icon: _icon, ...sketch }) => structuredClone(sketch)),
    { options: presetOptions(preset), tracked: seed % 2 === 0 },
  );
  const ids = sketches.map(({ name }) => name);
  const unscripted = (ask) =>
    ask.choices ? pick(ask.choices.filter(({ blocked }) => !blocked)).id : 1 + below(ask.sides);
  const play = (command) => unlessRefused(() => table.play(command, {}, { unscripted }));
  play({ kind: "board", actor: GUARD.name, target: FLYING_SUIT.name });

  /** A command that a sheet offers, with random inputs. */
  function randomCommand(wanted = () => true) {
    const fighter = table.fighter(pick(ids));
    const offers = [undefined, ...fighter.items].flatMap((item) =>
      offersFor(table.book, fighter, item).map(({ kind, given }) => ({
        kind,
        given: { ...given },
        item: item?.id ?? "",
      })),
    );
    const offer = pick(offers.filter(wanted)) ?? { kind: "attack", given: {} };
    const command = { ...offer, actor: fighter.id, targets: [{ id: pick(ids), feet: pick([3, 3, 40]) }] };
    for (const { id, fold, choices } of table.preview(command).fields) {
      if (choices && (!fold || !below(10))) command.given[id] ??= pick(choices).id;
    }
    return command;
  }

  return { table, ids, below, pick, unscripted, play, randomCommand };
}
