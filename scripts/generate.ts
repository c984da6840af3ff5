/** `npm run generate`: rewrites the files that follow from the source. Tests check that each is current. */
import { writeFileSync } from "node:fs";
import { API_REPORT, currentApiReport } from "./api-report.ts";
import { fromRoot } from "./paths.ts";
import { currentStepsPage, STEPS_PAGE } from "./steps-page.ts";
import { currentTemplate } from "./template.ts";

writeFileSync(fromRoot("template.json"), currentTemplate());
writeFileSync(STEPS_PAGE, await currentStepsPage());
writeFileSync(API_REPORT, currentApiReport());
