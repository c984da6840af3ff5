import { readStamp, type Stamp } from "../../importers/mapping/update.ts";
import { flagOf } from "../../platform/documents.ts";

export const STAMP = "imported";

/** What the last import wrote to a document. Undefined if it was never imported. */
export const stampOn = (document: { flags: object }): Stamp | undefined => readStamp(flagOf(document, STAMP));
