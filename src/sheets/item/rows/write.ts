/** What one input of a row stores. */
import { isThreshold, onliesFor } from "../../../apps/effects/options.ts";
import { amountFor } from "../../../apps/effects/rows.ts";
import { readControl, type Control } from "../../../apps/kit/read.ts";
import { parseDice, printDice } from "../../../rules/dice/parse.ts";
import { isRolledOnce } from "../../../rules/effects/describe-size.ts";
import { ROW, type Row } from "../../../rules/effects/fields.ts";
import { hasPoints } from "../../../rules/effects/rows.ts";
import { RuleError } from "../../../rules/errors.ts";
import { specAt, variantFor } from "../../../rules/shapes/shape.ts";

type Values = Record<string, unknown>;

const NATURAL = { min: 1, max: 20 };

/** Dice typed with M.D. or S.D.C. also set the row's scale. A percent sign after a figure is dropped. */
function readDice(row: Row, name: string, typed: string): Values {
  const text = typed.replace(/(?<=\d)\s*%$/, "");
  if (/^[-+−]?\d*\.\d+$/.test(text)) throw new RuleError("Input.NotWhole", { text });
  const { groups, bonus, min, max, scale } = parseDice(text);
  if (isThreshold(row) && min < NATURAL.min) throw new RuleError("Input.TooSmall", { text, ...NATURAL });
  if (isThreshold(row) && max > NATURAL.max) throw new RuleError("Input.TooLarge", { text, ...NATURAL });
  if (row.kind !== "stat" && max < 0) throw new RuleError("Input.TooSmall", { text, min: 0 });
  const isAmount = name === "dice" && hasPoints(row) && !groups.length;
  return {
    ...(isAmount ? { amount: bonus, dice: "" } : { [name]: printDice(text) }),
    ...(scale && "scale" in row && { scale }),
  };
}

function readInput(row: Row, name: string, control: Control): Values {
  const [spec, text] = [specAt(variantFor(ROW, row), name), control.value.trim()];
  // The input was drawn for a field that the row does not have.
  if (!spec) return {};
  if (spec.kind === "text" && spec.format === "dice" && text) return readDice(row, name, text);
  return { [name]: readControl(control, spec), ...(name === "dice" && hasPoints(row) && { amount: 0 }) };
}

/** Clears only what would otherwise mislead, since an arrow key passes through a list's other choices on its way. */
function tidied(item: Item.Implementation, before: Row, row: Row): Values {
  const cleared: Values = {};
  if (row.kind === "layer" && !isRolledOnce(row)) cleared.lost = 0;
  if ((row.only === "condition") !== (before.only === "condition")) cleared.onlyWith = "";
  if (row.when !== before.when && !onliesFor(item.plain, row).includes(row.only)) cleared.only = "none";
  return cleared;
}

/** The update for an input at `system.effects.<id>.<name>`. Throws a `RuleError` at what the row cannot hold. */
export async function rowUpdate(
  item: Item.Implementation,
  id: string,
  name: string,
  control: Control,
): Promise<Values> {
  const before = item.plain.system.effects[id];
  // Someone has deleted the row. A lone field would bring it back with no kind.
  if (!before) return {};
  const changes = readInput(before, name, control);
  Object.assign(changes, tidied(item, before, Object.assign({}, before, changes)));
  const row: Row = Object.assign({}, before, changes);
  if (name === "dice" || isRolledOnce(row) !== isRolledOnce(before)) Object.assign(changes, await amountFor(item, row));
  return Object.fromEntries(Object.entries(changes).map(([field, value]) => [`system.effects.${id}.${field}`, value]));
}
