import { NEAR } from "../attack/strike.ts";
import type { ConditionRule } from "../character/conditions.ts";
import { numberOption } from "../engine/options.ts";
import { statOf } from "../fighter.ts";
import type { Circumstances, Modifier } from "./modifier.ts";

export const speedPerDodge = numberOption({ id: "speedPerDodge", group: "situation" }, 1, 1, 100);

const FAST_RUNNER = 50;
/** For a slow vehicle, and for a machine that is marked as running, whatever its Spd. */
const SLOW_DODGE = 2;
/** Within this many feet, someone lying down is an easier mark. The distance is our own. */
const STANDING_OVER = 5;
const OPTICS = ["thermal", "nightVision"];

export const SITUATION_CONDITIONS: ConditionRule[] = [
  { id: "kneeling", icon: "kneeling", family: "posture" },
  { id: "walking", icon: "walk", family: "movement" },
  { id: "running", icon: "run", family: "movement" },
  { id: "crawling", icon: "snake", family: "movement" },
  { id: "jumping", icon: "jump-across", family: "movement", brief: true },
  { id: "evading", icon: "dodging", family: "movement" },
  { id: "slowVehicle", icon: "jeep", family: "movement" },
  { id: "fastVehicle", icon: "speedometer", family: "movement" },
  { id: "cover", icon: "barrier", family: "cover" },
  { id: "heavyCover", icon: "broken-wall", family: "cover" },
  { id: "totalCover", icon: "brick-wall", family: "cover" },
  { id: "invisible", icon: "invisible" },
  { id: "stressed", icon: "heart-beats", family: "nerve" },
  { id: "terrified", icon: "terror", family: "nerve" },
];

type Row = Omit<Modifier, "side">;

// prettier-ignore
const ATTACKER: Row[] = [
  { id: "walking", family: "movement", condition: "walking", strike: -1, limit: "unaimed", rangedOnly: true },
  { id: "running", family: "movement", condition: "running", strike: -4, limit: "unaimed", rangedOnly: true },
  { id: "crawling", family: "movement", condition: "crawling", strike: 0, covers: "prone", limit: "unaimed", rangedOnly: true },
  { id: "jumping", family: "movement", condition: "jumping", strike: -6, limit: "wild", rangedOnly: true },
  { id: "evading", family: "movement", condition: "evading", strike: -6 },
  { id: "slowVehicle", family: "movement", condition: "slowVehicle", lasts: true, strike: -4, limit: "burstOrCalled", rangedOnly: true },
  { id: "fastVehicle", family: "movement", condition: "fastVehicle", lasts: true, strike: -6, limit: "wild", rangedOnly: true },
  { id: "kneeling", family: "posture", condition: "kneeling", strike: 1, rangedOnly: true },
  { id: "prone", family: "posture", condition: "prone", lasts: true, strike: 2, rangedOnly: true },
  { id: "awkward", family: "posture", strike: -6, limit: "wild", rangedOnly: true },
  { id: "overShoulder", family: "sight", strike: 0, limit: "wild", luckOnlyWithout: [], rangedOnly: true },
  { id: "indirect", family: "sight", strike: -10, rangedOnly: true },
  { id: "indirectFeed", family: "sight", strike: -8, rangedOnly: true },
  { id: "stressed", family: "nerve", condition: "stressed", strike: -1 },
  { id: "terrified", family: "nerve", condition: "terrified", strike: -6, limit: "wild" },
];

const lowProfile = ({ feet }: Circumstances) => (feet > NEAR ? -2 : 0);

const TARGET: Row[] = [
  { id: "targetCrawling", family: "targetMovement", condition: "crawling", strike: lowProfile, covers: "targetProne" },
  {
    id: "targetRunning",
    family: "targetMovement",
    condition: "running",
    strike: -2,
    dodge: (runner, options) =>
      runner.type === "machine"
        ? SLOW_DODGE
        : Math.max(0, Math.floor((statOf(runner, "spd") - FAST_RUNNER) / speedPerDodge.of(options))),
  },
  { id: "targetJumping", family: "targetMovement", condition: "jumping", strike: -4, dodge: 3 },
  { id: "targetEvading", family: "targetMovement", condition: "evading", strike: -6, dodge: 3 },
  { id: "targetSlowVehicle", family: "targetMovement", condition: "slowVehicle", strike: -3, dodge: SLOW_DODGE },
  { id: "targetFastVehicle", family: "targetMovement", condition: "fastVehicle", strike: -6, dodge: 3 },
  {
    id: "targetProne",
    family: "targetPosture",
    condition: "prone",
    strike: (circumstances) => (circumstances.feet <= STANDING_OVER ? 2 : lowProfile(circumstances)),
    dodge: -3,
  },
  { id: "cover", family: "cover", condition: "cover", strike: -6, rangedOnly: true },
  { id: "heavyCover", family: "cover", condition: "heavyCover", strike: -6, detect: -5, rangedOnly: true },
  { id: "totalCover", family: "cover", condition: "totalCover", strike: 0, blocks: true, rangedOnly: true },
  {
    id: "invisible",
    family: "invisible",
    condition: "invisible",
    strike: -6,
    detect: -20,
    cancelledBy: ["seeInvisible"],
  },
];

const SCENE: Row[] = [
  { id: "dim", family: "light", strike: -3, cancelledBy: OPTICS },
  { id: "dark", family: "light", strike: -6, luckOnlyWithout: OPTICS },
  { id: "rain", family: "weather", strike: -2, rangedOnly: true },
  { id: "storm", family: "weather", strike: -6 },
  { id: "hurricane", family: "weather", strike: -12 },
  { id: "underwater", family: "medium", strike: -6, limit: "wild", cancelledBy: ["underwaterTraining"] },
  { id: "vacuum", family: "medium", strike: -6, limit: "wild", cancelledBy: ["vacuumTraining"] },
  { id: "smoke", family: "smoke", strike: -5 },
  { id: "fire", family: "fire", strike: -2, rangedOnly: true },
];

export const MODIFIERS: Modifier[] = [
  ...ATTACKER.map((row): Modifier => ({ ...row, side: "attacker" })),
  ...TARGET.map((row): Modifier => ({ ...row, side: "target" })),
  ...SCENE.map((row): Modifier => ({ ...row, side: "scene" })),
];
