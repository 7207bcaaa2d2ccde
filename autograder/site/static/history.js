// What the student has practised and got wrong. Only Python reads the entries; here they are kept.

import { Work } from "./storage.js";

const ID = "historial";
const MOST_ENTRIES = 3000;

export const practiceWork = new Work("practica");
export const loadHistory = () => practiceWork.load(ID).entries ?? [];

/** @param {{moment: number}[]} added */
export function addToHistory(added) {
  if (added.length) practiceWork.save(ID, { entries: mergedEntries(loadHistory(), added) });
}

/** @param {{moment: number}[][]} histories */
export function mergedEntries(...histories) {
  const distinct = new Map(histories.flat().map((entry) => [JSON.stringify(entry), entry]));
  return [...distinct.values()].sort((a, b) => a.moment - b.moment).slice(-MOST_ENTRIES);
}
