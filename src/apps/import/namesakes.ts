import { identityOf } from "../../importers/mapping/update.ts";

interface Named {
  name: string;
  type: string;
}

/** Makes a function that finds a document by type and name, and returns each document only once. */
export function namesakesAmong<Found extends Named>(documents: Found[]): (sought: Named) => Found | undefined {
  const unclaimed = new Map<string, Found[]>();
  for (const document of documents) {
    const key = identityOf(document);
    if (!unclaimed.get(key)?.push(document)) unclaimed.set(key, [document]);
  }
  return (sought) => unclaimed.get(identityOf(sought))?.shift();
}
