import { createHash } from "node:crypto";
import { plainText } from "../../trace/sentence";
import type { Remark } from "./report";

/** For each remark, a name that survives edits elsewhere in its file. Of several alike, each gets its own. */
export function fingerprintsOf(remarks: readonly Remark[]): string[] {
  const seen = new Map<string, number>();
  return remarks.map(({ id, severity, message, subject = plainText(message) }) => {
    const hash = createHash("sha256")
      .update(JSON.stringify([id, severity, subject]))
      .digest("hex")
      .slice(0, 20);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}:${seen.get(hash)}`;
  });
}
