import { stats } from "../rows.ts";
import { skillsIn } from "../skill-entry.ts";

const description =
  "<p>Optional training for tables that play the Mercury scale. It raises an attribute as a physical skill does.</p>";

/** These skills are kept out of the skill list, so that a character has one only when the GM allows it. */
export default [
  ...skillsIn("technical", "chess-knight", { description }, [["Strategy Games", 0, 0, { effects: stats({ iq: 2 }) }]]),
  ...skillsIn("technical", "meditation", { description }, [["Mental Discipline", 0, 0, { effects: stats({ me: 2 }) }]]),
  ...skillsIn("domestic", "public-speaker", { description }, [["Oratory", 0, 0, { effects: stats({ ma: 2 }) }]]),
  ...skillsIn("domestic", "mirror-mirror", { description }, [["Deportment", 0, 0, { effects: stats({ pb: 1 }) }]]),
];
