import { leadingWords } from "../shell/leading-words";
import { subjectOf } from "../trace/call";
import type { Trace } from "../trace/trace";

/** What similar calls have in common: the deciding part's leading words, a file's folder, or a URL's host. */
export function shapeOf({ call, parts, decidingPart = 0 }: Trace): string {
  const subject = subjectOf(call);
  if (call.tool === "Bash") return leadingWords(parts[decidingPart]?.seenAs || subject);
  const place =
    call.tool === "WebSearch" ? undefined : /(?<=^\w+:\/\/)[^/]+|^(?!\w+:\/\/).*[\\/]/.exec(subject)?.[0];
  return place === undefined ? call.tool : `${call.tool} ${place}`;
}
