import { showingsOf, stockCalls } from "../../effects/spell";
import { quoteWord } from "../../shell/bash/quote";
import { resolvePath, type Place } from "../../shell/paths";
import { bashCall, callOf, subjectOf, type Call } from "../../trace/call";

const WRITERS = [
  "echo x > {}",
  "echo x >> {}",
  "tee {}",
  "cp notes.txt {}",
  "mv notes.txt {}",
  "rm {}",
  "sed -i s/a/b/ {}",
  "curl -o {} https://example.com",
  "sort -o {} notes.txt",
  "git diff --output {}",
  "ln -sf notes.txt {}",
];

let readers: readonly Call[] | undefined;

/** A path as a word of a command, with its `~` left for the shell. */
export function asWord(path: string): string {
  return path.startsWith("~/") ? `~/${quoteWord(path.slice(2))}` : quoteWord(path);
}

/** The file tools on this file, and every command that the catalogue knows to put it out or change it. */
export function callsTouching(access: "read" | "edit", path: string, place: Place): Call[] {
  const absolute = resolvePath(path, place);
  const tools = access === "read" ? ["Read"] : ["Edit", "Write"];
  const commands =
    access === "read" ? (readers ??= stockCalls(showingsOf).map(({ call }) => call)) : WRITERS.map(bashCall);
  const naming =
    (word: string) =>
    (call: Call): Call =>
      callOf(
        call.tool,
        subjectOf(call).replace("{}", () => word),
      );
  const otherWays = [absolute, ...(path.startsWith("~/") ? [] : [`./${path}`])].filter(
    (other) => !other.startsWith(".//"),
  );
  return [
    ...tools.map((tool) => callOf(tool, absolute)),
    // Only at the start of a word does the shell expand `~`.
    ...commands.map((call) => naming(asWord(/[=@]\{\}/.test(subjectOf(call)) ? absolute : path))(call)),
    ...otherWays.flatMap((other) => commands.slice(0, 1).map(naming(asWord(other)))),
  ];
}
