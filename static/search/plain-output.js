// Mirrors src/search/plain_output.rs: each line of plain output is an event, unless a known message runs on into it.

import { LIBRARY_EVIDENCE } from "./constants.js";
import { Alignment } from "./near.js";
import { Query } from "./query.js";
import { Template } from "./template.js";

/** @import { Event } from "./events.js" */
/** @import { Shards } from "./shards.js" */
/** @import { Span } from "./text.js" */

/** @type {(shards: Shards, event: Event) => Promise<Event[]>} */
export const separate = async (shards, event) => {
  const starts = new Set(event.possibleStarts());
  if (starts.size === 0) return [event];
  const query = new Query(event, false);
  const anchors = new Set(query.anchors(shards.manifest.anchors));
  const wanted = new Set([...anchors].map((anchor) => anchor % shards.manifest.entries.length));
  const entries = await Promise.all([...wanted].map((shard) => shards.entries(shard)));
  for (const { anchor = -1, parts } of entries.flat().flatMap(({ wordings }) => wordings)) {
    for (const { start, end } of anchors.has(anchor) ? spansOfMessage(query, parts) : []) {
      for (let line = query.lineAt(end - 1).number; line > query.lineAt(start).number; line--)
        starts.delete(line);
    }
  }
  return starts.size === 0 ? [event] : event.cutAt(starts);
};

/** @type {(query: Query, parts: string[]) => Span[]} */
const spansOfMessage = (query, parts) => {
  const template = new Template(parts);
  const found = template.isAllIn(query.text) ? template.findAll(query) : [];
  if (found.length === 0 && parts.some((part) => part.trim().includes("\n"))) {
    const { isNear, span } = new Alignment(query, parts);
    return isNear ? [span] : [];
  }
  const endsBelow = parts.at(-1) === "" && !!parts.at(-3)?.endsWith("\n");
  return found
    .filter(({ bounds, evidence }) => bounds > 0 && evidence >= LIBRARY_EVIDENCE)
    .map(({ span, values }) => (endsBelow ? { ...span, end: values[values.length - 1].end } : span));
};
