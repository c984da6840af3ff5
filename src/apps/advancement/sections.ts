import type { Section } from "../feature.ts";

export const SECTIONS: Section[] = [
  { id: "person", types: ["character"], paths: ["alignment", "age", "experience", "mutations"] },
  { id: "biography", types: ["character"], paths: ["biography"] },
  {
    id: "learning",
    types: ["skill"],
    paths: ["secondCategory", "asSecondary", "bySubject", "subject", "twoRolls", "requires", "minimum", "synergies"],
    shows: (path, { type, system }) => path !== "subject" || (type === "skill" && system.bySubject),
  },
  {
    id: "birth",
    types: ["race"],
    paths: ["strength", "ppeBase", "psionics", "horrorFactor", "attributes", "regeneration"],
  },
  {
    id: "raceLimits",
    types: ["race"],
    paths: ["restricted", "classless", "classes", "alignments"],
    shows: (path, { type, system }) => path !== "classes" || (type === "race" && !system.classless),
  },
  { id: "calling", types: ["class"], paths: ["calling", "psionics", "restricted", "races", "minimums"] },
  { id: "originPools", types: ["race", "class"], paths: ["pools", "ownHitPoints"] },
  { id: "originSkills", types: ["race", "class"], paths: ["skills"] },
  { id: "classPicks", types: ["class"], paths: ["related", "secondary", "categories", "laterPicks", "powers"] },
  { id: "classKit", types: ["class"], paths: ["credits", "equipment"] },
  { id: "classExperience", types: ["class"], paths: ["experience"] },
  { id: "asLearned", types: ["style"], paths: ["learnedAt"] },
  { id: "implant", types: ["implant"], paths: ["grade", "attack"] },
];
