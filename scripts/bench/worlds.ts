import type { PackItem } from "../../packs/entry.ts";
import { GUARD, RAIDER } from "../../packs/samples/people.ts";
import { worldFor } from "../build-world.ts";
import { actorDocument, packEntries, stableId } from "../pack-documents.ts";

export const ITEM_COUNTS = [50, 500];

/** The first player's guard, 30 feet from a raider. */
export function skirmish() {
  const cast = [
    { actor: GUARD, player: 1 as const, tokens: [{ x: 2, y: 2 }] },
    { actor: RAIDER, tokens: [{ x: 8, y: 2 }] },
  ];
  return worldFor({ scene: "Bench", cast });
}

/** The guard and 39 raiders. Thirty of the raiders stand within a grenade's blast of the eighth. */
export function horde() {
  const packed = Array.from({ length: 30 }, (_, index) => ({
    x: 12 + (index % 5),
    y: 6 + (Math.floor(index / 5) % 3),
  }));
  const apart = Array.from({ length: 9 }, (_, index) => ({ x: 20 + index, y: 18 }));
  const cast = [
    { actor: GUARD, player: 1 as const, tokens: [{ x: 5, y: 7 }] },
    { actor: RAIDER, tokens: [...packed, ...apart] },
  ];
  return worldFor({ scene: "Bench", cast });
}

/** The skirmish, grown to some numbers of actors and of copies of a card. */
export function crowded(actors: number, cards: number, card: object) {
  const world = skirmish();
  const extras = Array.from({ length: actors - world.actors.length }, (_, index) =>
    actorDocument({ ...(index % 2 ? GUARD : RAIDER), name: `Extra ${index}` }),
  );
  const messages = Array.from({ length: cards }, (_, index) => ({ ...card, _id: stableId(String(index)) }));
  return { ...world, actors: [...world.actors, ...extras], messages };
}

/** Characters named by their number of items, which are one mix of weapons, gear, skills and powers, repeated. */
export async function stocked() {
  const packs = await Promise.all(["armory", "skills", "powers"].map(packEntries));
  const entries = packs.flat().filter((entry): entry is PackItem => !("items" in entry));
  const [kinds = 0] = ITEM_COUNTS;
  const cast = ITEM_COUNTS.map((count) => {
    const items = Array.from({ length: count }, (_, index) => index).flatMap((index) => {
      const entry = entries[Math.floor(((index % kinds) * entries.length) / kinds)];
      return entry ? { ...entry, name: `${entry.name} ${index}` } : [];
    });
    return { actor: { ...GUARD, name: String(count), items }, tokens: [] };
  });
  return worldFor({ scene: "Bench", cast });
}
