import { USE_FIELDS } from "../powers/fields.ts";
import { LEVEL, supply } from "../shapes/common.ts";
import { choice, count, decimal, flag, group, text } from "../shapes/shape.ts";

export const FORM_FIELDS = {
  /** The form in which its owner has it. */
  form: choice(["any", "ownForm", "otherForm"], "any"),
};

/** What has been spent, and the melees since the first of it was. It all comes back once its period has passed. */
const TALLY = { spent: count(), since: count() };

export const ABILITY_FIELDS = {
  /** Its owner has it from this level. */
  level: LEVEL,
  actions: count(1, 20),
  cost: count(),
  pool: choice(["ppe", "isp"], "ppe"),
  /** With a maximum of 0 it can be used any number of times. */
  uses: group({ max: count(0, 1000), per: choice(["melee", "hour", "day"], "day"), ...TALLY }),
  /** It has a switch even with no row that needs one. */
  switchable: flag(),
  /** The hours a day that it can be on; 0 for no limit. `spent` is in melees. */
  budget: group({ hours: decimal(), perLevel: flag(), ...TALLY }),
  ...FORM_FIELDS,
  ...USE_FIELDS,
};

/** What a power has besides its own fields when it is stored inside gear, so that it goes wherever the gear does. */
export const CARRIED_POWER_FIELDS = {
  name: text(),
  img: text(),
  /** The device's charges that a use takes. With 0, or in a device that holds none, it costs energy instead. */
  charges: count(1, 1000),
};

export const DEVICE_FIELDS = {
  device: group({
    /** Its powers work at this level, whoever uses them. */
    level: LEVEL,
    charges: group(supply()),
    /** The P.P.E. that one charge takes; 0 when it cannot be recharged. */
    chargeCost: count(),
    /** The P.P.E. that switching it on takes. */
    switchCost: count(),
    /** The I.S.P. that stand in for one P.P.E.; 0 when it takes none. */
    ispRate: decimal(2),
    /** How long it stays on. `perLevel` is by its own level. */
    duration: USE_FIELDS.duration,
    /** Its powers work only while it is on. */
    needsSwitch: flag(),
  }),
};
