import type { StartUp } from "../feature.ts";

/** Only the referee draws markers, so players never load their code. */
async function watchIfGm(): Promise<void> {
  if (game.user.isGM) (await import("./markers.ts")).watchGrenades();
}

export const fusedGrenades: StartUp = {
  init: () => void Hooks.once("ready", watchIfGm),
};
