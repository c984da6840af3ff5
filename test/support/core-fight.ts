import { offersFor } from "../../src/rules/engine/command.ts";
import { total } from "../../src/rules/explain.ts";
import { actionsLeft } from "../../src/rules/round/actions.ts";
import { fight } from "./fight.ts";
import { allEnglish, english, resultLine } from "./english.ts";

export const full = (points) => ({ value: points, max: points });

const item = (type, name, system = {}) => ({ name, type, system });

/** A character with no bonuses: 30 H.P., 100 S.D.C., four actions and free parries, unless `system` says otherwise. */
export function person(name, { items = [], conditions = [], traits = [], ...system } = {}) {
  const usual = { hp: full(30), sdc: full(100), traits: ["trained", ...traits] };
  const bonuses = { actions: 2, ...system.bonuses };
  return { name, type: "character", system: { ...usual, ...system, bonuses }, items, conditions };
}

export const weapon = (name, system) => item("weapon", name, system);
export const gun = (name, { damage = "1D6", scale = "sdc", profile, ...system } = {}) =>
  item("gun", name, { profiles: { main: { damage, scale, ...profile } }, ...system });
export const armor = (points, system) => item("armor", "Armour", { locations: { body: full(points) }, ...system });
export const field = (tech, points, system) => item("forcefield", "Field", { tech, capacity: full(points), ...system });
export const skill = (key, base) => item("skill", key, { key, base });

/**
 * `fight`, for the Core rules' tests. Everything that a play says is put into English, so a missing string or an unfilled
 * placeholder fails whichever test meets it. The first of the cast attacks the second unless a command says otherwise.
 */
export function arena(cast, setting) {
  const table = fight(cast, setting);
  const [actor, target] = cast.map(({ name }) => name);

  function worded(played) {
    const reports = [played.opening, ...played.landings].map(({ report }) => report);
    allEnglish([reports, played.questions, played.blows]);
    const [blow] = played.blows;
    return {
      ...played,
      result: resultLine(...reports),
      working: played.lines.map(english),
      /** The working's steps by name, and the figures in one of them. */
      steps: played.lines.map(({ key }) => key.replace("Line.", "")),
      said: (step) => played.lines.find(({ key }) => key.replace("Line.", "") === step)?.data,
      title: played.opening.report.title && english(played.opening.report.title),
      blow,
      bonus: blow?.terms && total(blow.terms),
      offered: played.questions[0]?.choices.map(({ id }) => id),
    };
  }

  const play = (command, script, how) => worded(table.play({ actor, ...command }, script, how));
  const aimed = (sketch) => ({ kind: "attack", actor, ...(sketch.targets ? {} : { target }), ...sketch });
  const preview = (sketch = {}) => {
    const seen = table.preview(aimed(sketch));
    allEnglish(seen);
    const ids = seen.fields.map(({ id }) => id);
    const open = (id) => seen.fields.find((each) => each.id === id).choices.filter(({ blocked }) => !blocked);
    const blow = seen.reaches[0]?.data;
    return {
      ...seen,
      ids,
      blow,
      refused: seen.refusal && english(seen.refusal),
      cause: seen.refusal?.key.replace("Refusal.", ""),
      field: (id) => seen.fields.find((each) => each.id === id),
      bonus: blow?.terms && total(blow.terms),
      dodge: blow?.dodgeTerms && total(blow.dodgeTerms),
      open: (id) => open(id).map((choice) => choice.id),
    };
  };

  return {
    ...table,
    play,
    preview,
    attack: (sketch, script, how) => play(aimed(sketch), script, how),
    nextMelee: (script) => worded(table.nextMelee(script)),
    endFight() {
      for (const { name } of cast) delete table.actor(name).melee;
      return play({ kind: "endFight", actor: "", targets: cast.map(({ name }) => ({ id: name })) });
    },
    left: (id) => actionsLeft(table.fighter(id)),
    conditions: (id) => table.actor(id).conditions,
    /** The points that an actor has lost from S.D.C., H.P. and M.D.C. together. */
    hurt(id) {
      const { sdc, hp, mdc } = table.actor(id).system;
      return [sdc, hp, mdc].reduce((sum, { value, max }) => sum + max - value, 0);
    },
    buttons(id, itemId) {
      const fighter = table.fighter(id);
      const offers = offersFor(
        table.book,
        fighter,
        fighter.items.find((each) => each.id === itemId),
      );
      allEnglish(offers);
      return offers.map(({ kind }) => kind);
    },
  };
}

/** Answers whatever a script leaves out: no defence, and every die at its highest, so that chances do not come up. */
export const quietly = { rest: (ask) => (ask.choices ? ask.choices.at(-1).id : ask.sides) };
