import type { ProficiencyBonus } from "../../src/rules/skills/fields.ts";
import { FIREARM_BONUSES } from "../../src/rules/skills/proficiency.ts";
import type { PackItem } from "../entry.ts";

type Ladders = Partial<Record<ProficiencyBonus, { start: number; levels: number[] }>>;
type Row = [key: string, name: string, icon: string, covers: string, ladders: Ladders];

const at = (...levels: number[]) => ({ start: 0, levels });

// The sword's and the knife's steps are the base game's. The other ancient weapons' are our own, built from these.
const QUICK = at(1, 3, 6, 9, 12, 15);
const STEADY = at(2, 4, 7, 10, 13);
const SLOW = at(4, 8, 12);

// prettier-ignore
const ANCIENT: Row[] = [
  ["battleaxe", "Battleaxe", "battle-axe", "Axes and picks, in one hand or two.", { strike: QUICK, parry: SLOW, thrown: SLOW }],
  ["blunt", "Blunt", "flanged-mace", "Clubs, maces and hammers.", { strike: STEADY, parry: STEADY, thrown: SLOW }],
  ["polearm", "Polearm and Staff", "halberd", "Staves, and blades on long hafts.", { strike: STEADY, parry: QUICK }],
  ["forked", "Forked and Trident", "trident", "Tridents, forks and other pronged weapons.", { strike: STEADY, parry: STEADY, thrown: SLOW }],
  ["spear", "Spear", "barbed-spear", "Spears and javelins, thrust or thrown.", { strike: STEADY, parry: SLOW, thrown: QUICK }],
  ["chain", "Chain", "flail", "Flails and weighted chains.", { strike: QUICK, parry: SLOW }],
  ["whip", "Whip", "whip", "Whips and lashes, which cannot parry with any skill.", { strike: QUICK }],
  ["knife", "Knife", "bowie-knife", "Knives and daggers.", { strike: STEADY, parry: at(1, 3, 6, 9, 12), thrown: at(1, 3, 6, 8, 10, 13) }],
  ["sword", "Sword", "broadsword", "Swords of every length.", { strike: QUICK, parry: STEADY, thrown: SLOW }],
  ["smallThrown", "Small Thrown Weapons", "thrown-daggers", "Darts, stars, stones and hand grenades.", { thrown: QUICK }],
  ["mouthWeapons", "Mouth Weapons", "dart", "Blowpipes and spat needles.", { strike: STEADY }],
  ["bow", "Bow", "bow-arrow", "Bows of every draw.", { strike: QUICK }],
  ["crossbow", "Crossbow", "crossbow", "Crossbows, from pistol size up.", { strike: QUICK }],
  ["slingshot", "Slingshot", "slingshot", "Slings and slingshots.", { strike: STEADY }],
];

// prettier-ignore
const MODERN: Row[] = [
  ["revolver", "Revolver", "revolver", "Revolvers.", FIREARM_BONUSES],
  ["automaticPistol", "Automatic Pistol", "pistol-gun", "Self-loading pistols that fire bullets.", FIREARM_BONUSES],
  ["harpoonGun", "Harpoon Gun", "harpoon-chain", "Harpoon and spear guns.", FIREARM_BONUSES],
  ["shotgun", "Shotgun", "sawed-off-shotgun", "Shotguns, with shot or slugs.", FIREARM_BONUSES],
  ["boltActionRifle", "Bolt Action Rifle", "lee-enfield", "Rifles that are worked by hand between shots.", FIREARM_BONUSES],
  ["automaticRifle", "Automatic and Semi-Automatic Rifles", "ak47", "Self-loading rifles that fire bullets.", FIREARM_BONUSES],
  ["subMachinegun", "Sub-Machinegun", "mp5", "Sub-machineguns that fire bullets.", FIREARM_BONUSES],
  ["grenadeLauncher", "Grenade Launcher", "mortar", "Grenade launchers, alone or under a barrel.", FIREARM_BONUSES],
  ["heavy", "Heavy", "machine-gun", "Machineguns, mortars and rocket launchers.", FIREARM_BONUSES],
  ["torpedo", "Torpedo", "torpedo", "Torpedoes and their tubes.", FIREARM_BONUSES],
  ["energyPistol", "Energy Pistol", "ray-gun", "Energy weapons held in one hand.", FIREARM_BONUSES],
  ["energyRifle", "Energy Rifle", "laser-blast", "Energy weapons fired from the shoulder, whatever their shape: a proficiency goes by how a gun is maintained.", FIREARM_BONUSES],
  ["heavyEnergy", "Heavy Energy Weapons", "laser-turret", "Energy cannon, and railguns, which run on electricity and not on powder.", FIREARM_BONUSES],
];

export default [...ANCIENT, ...MODERN].map(([key, name, icon, covers, ladders]): PackItem<"proficiency"> => ({
  name: `W.P. ${name}`,
  icon,
  type: "proficiency",
  system: { key, description: `<p>${covers}</p>`, ladders },
}));
