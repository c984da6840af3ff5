import { mkdirSync, writeFileSync } from "node:fs";
import { SAMPLE } from "../packs/world.ts";
import { actorDocument, stableId } from "./pack-documents.ts";
import { fromRoot } from "./paths.ts";

const SQUARE = 100;
const ROLE = { player: 1, gamemaster: 4 };
const OWNER = 3;
const [OWNERS, ALWAYS] = [40, 50];

/** A world for the practice table: a GM, at least two players, and one scene with the cast on it. */
export function worldFor(sample: typeof SAMPLE) {
  const cast = sample.cast.map((member) => {
    const owners = member.player ? { [stableId("player", String(member.player))]: OWNER } : {};
    const actor = actorDocument(member.actor, "world");
    // A machine that is a player's, or that is placed only once, is one particular machine.
    if (actor.type === "machine") actor.prototypeToken.actorLink = !!member.player || member.tokens.length < 2;
    return { ...member, actor: { ...actor, ownership: { default: 0, ...owners } } };
  });
  const numbers = new Set([1, 2, ...cast.flatMap(({ player }) => player ?? [])]);
  const players = [...numbers].map((number) => ({
    _id: stableId("player", String(number)),
    name: `Player ${number}`,
    role: ROLE.player,
    character: cast.find(({ player }) => player === number)?.actor._id ?? null,
  }));
  const tokens = cast.flatMap(({ actor, tokens }) =>
    tokens.map(({ x, y }, index) => ({
      ...actor.prototypeToken,
      _id: stableId("token", actor._id, String(index)),
      name: tokens.length > 1 ? `${actor.name} ${index + 1}` : actor.name,
      displayName: ALWAYS,
      displayBars: OWNERS,
      actorId: actor._id,
      x: x * SQUARE,
      y: y * SQUARE,
    })),
  );
  const grid = { size: SQUARE, distance: 5, units: "ft" };
  const scene = { _id: stableId("scene"), name: sample.scene, active: true, width: 22 * SQUARE, height: 14 * SQUARE };
  return {
    users: [{ _id: stableId("gamemaster"), name: "Gamemaster", role: ROLE.gamemaster }, ...players],
    actors: cast.map(({ actor }) => actor),
    scenes: [{ ...scene, grid, tokens }],
  };
}

/** Makes the world that the practice table opens with. */
export function buildSampleWorld(): void {
  mkdirSync(fromRoot("lib"), { recursive: true });
  writeFileSync(fromRoot("lib", "sample-world.json"), JSON.stringify(worldFor(SAMPLE)));
}
