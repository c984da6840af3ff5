import { phrase, type Message } from "../message.ts";

/** What a table's row of whole numbers has to be like. */
export interface Figures {
  min?: number;
  max?: number;
  /** Each figure against the one before it: `rising` is above it, `level` at least equal, and `falling` at most equal. */
  order?: "rising" | "level" | "falling";
  /** The figures are the highest faces of this die that give each result, so the last has to be its highest. */
  die?: number;
}

const LIMIT = 1_000_000_000;

/** The first thing that is wrong with a row, naming its column. */
export function flawInFigures(
  row: readonly number[],
  columns: readonly string[],
  figures: Figures,
): Message | undefined {
  const { die, min = die ? 0 : -LIMIT, max = die ?? LIMIT, order = die && "level" } = figures;
  const heading = (index: number) => {
    const column = columns[index] ?? "";
    return /^\d+$/.test(column) ? column : phrase(column);
  };
  for (const [index, value] of row.entries()) {
    const data = { column: heading(index), value };
    if (!Number.isInteger(value)) return phrase("Flaw.NotWhole", data);
    if (value < min) return phrase("Flaw.TooSmall", { ...data, min });
    if (value > max) return phrase("Flaw.TooLarge", { ...data, max });
    const before = row[index - 1];
    if (before === undefined || !order) continue;
    const inOrder = { rising: value > before, level: value >= before, falling: value <= before }[order];
    if (!inOrder) return phrase(`Flaw.Order.${order}`, { ...data, previous: heading(index - 1), before });
  }
  const last = row.at(-1) ?? 0;
  return die && last < die ? phrase("Flaw.Gap", { column: heading(row.length - 1), value: last, die }) : undefined;
}
