import { POOLS, type Pool } from "../../rules/stats.ts";
import { formulaOf } from "./stats.ts";
import type { Mapper } from "./mapper.ts";
import type { NewItem } from "./sketch.ts";

type Pools = NonNullable<NewItem<"race">["system"]["pools"]>;
type Gain = NonNullable<Pools[Pool]>;

function gainOf(mapper: Mapper, pool: Pool): Gain {
  const { draft } = mapper;
  const formula = draft[pool] === undefined ? formulaOf(mapper, pool) : undefined;
  const fits = formula?.times === 1;
  if (fits) mapper.take(draft.formulas, pool);
  const start = fits ? formula.dice || "0" : mapper.dice(draft, pool);
  return { start, attribute: fits ? formula.attribute : undefined, perLevel: mapper.dice(draft.growth, pool) };
}

/** "3D6+4" is "2D6+4" more than one die. Undefined for dice that hold no D6 to take away. */
function beyondOneDie(dice: string): string | undefined {
  const [, count, rest = ""] = /^(\d+)D6(?:\+(.+))?$/i.exec(dice) ?? [];
  if (!Number(count)) return undefined;
  return [Number(count) > 1 ? `${Number(count) - 1}D6` : "", rest].filter(Boolean).join("+");
}

/** The builder gives everyone P.E. and 1D6 a level, so only what the text gives beyond that is stored. */
function extraHitPoints(mapper: Mapper): Gain {
  const { draft } = mapper;
  if ((draft.hp ?? draft.formulas?.hp ?? draft.growth?.hp) === undefined) return {};
  const formula = draft.hp === undefined ? formulaOf(mapper, "hp") : undefined;
  const growth = mapper.rollable(draft.growth?.hp);
  const perLevel = growth === undefined ? undefined : beyondOneDie(growth);
  // In "P.E. + 1D6 per level" the first level has its die too.
  const start =
    formula?.attribute === "pe" && formula.times <= 2 ? beyondOneDie(formula.dice || (growth ?? "")) : undefined;
  if (start !== undefined) mapper.take(draft.formulas, "hp");
  if (perLevel !== undefined) mapper.take(draft.growth, "hp");
  const misfit =
    (start === undefined && (draft.hp ?? draft.formulas?.hp) !== undefined) || (growth && perLevel === undefined);
  mapper.remark(misfit ? "UsualHitPoints" : "ExtraHitPoints");
  return { start, perLevel, attribute: start !== undefined && formula?.times === 2 ? "pe" : undefined };
}

/** Hit points that are not based on P.E. replace the usual ones instead of adding to them. */
export function hasOwnHitPoints({ draft }: Mapper): boolean {
  return draft.hp !== undefined && draft.mdc === undefined;
}

/** What a race or a class adds to the pools. */
export function poolsOf(mapper: Mapper): Pools {
  const pools: Pools = {};
  for (const pool of POOLS) if (pool !== "hp") pools[pool] = gainOf(mapper, pool);
  if (pools.sdc?.start ?? pools.ppe?.start) mapper.remark("AddedPools");
  // A race or class that starts with M.D.C. is given no other hit points.
  const isMega = pools.mdc?.start !== undefined;
  pools.hp = isMega || hasOwnHitPoints(mapper) ? gainOf(mapper, "hp") : extraHitPoints(mapper);
  for (const pool of POOLS) {
    // An addition alone must not start M.D.C. or I.S.P., since that would replace the usual pools.
    if ((pool === "mdc" || pool === "isp") && !pools[pool]?.start) continue;
    const added = mapper.dice(mapper.draft.additions, pool);
    if (added) pools[pool] = { ...pools[pool], start: [pools[pool]?.start, added].filter(Boolean).join("+") };
  }
  return pools;
}
