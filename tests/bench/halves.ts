// Cuts a transcript in two, so that a plan can learn from the first half and be measured on the second.
import { DEFAULT_PLACE } from "@/lib/policy/policy";
import { fieldsOf, textOf, type Fields } from "@/lib/replay/transcript-format";
import { bashCall, type Call } from "@/lib/trace/call";

export interface Halves {
  /** The lines before the middle shell call, as a transcript. */
  readonly earlier: string;
  /** The shell calls from that one on. */
  readonly later: readonly Call[];
}

const A_HOME = /(?<![\w.-])\/(Users|home)\/[\w.-]+/g;

/** A shell on Windows writes `D:\app` as `D:/app` and `/d/app` too. */
function spellingsOf(folder: string): string[] {
  const [, drive, rest = ""] = /^([A-Z]):(\\.*)/.exec(folder) ?? [];
  const slashed = rest.replaceAll("\\", "/");
  return drive ? [folder, `${drive}:${slashed}`, `/${drive.toLowerCase()}${slashed}`] : [folder];
}

function renamed(text: string, project: string): string {
  const folders = spellingsOf(project).map((one) => one.replace(/[^\w/]/g, "\\$&"));
  const inProject = new RegExp(`(?:${folders.join("|")})(?![\\w.-])((?:\\\\[\\w.@-]+)*)`, "g");
  return text
    .replace(inProject, (_, below: string) => DEFAULT_PLACE.cwd + below.replaceAll("\\", "/"))
    .replace(A_HOME, DEFAULT_PLACE.home);
}

/** Each session's folder and home become those of the recorder, so that one set of settings serves them all. */
function linesInOneFolder(transcript: string): Fields[] {
  const projects = new Map<unknown, string | undefined>();
  return transcript
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const { sessionId, cwd } = fieldsOf(JSON.parse(line));
      const project = projects.get(sessionId) ?? textOf(cwd);
      projects.set(sessionId, project);
      return JSON.parse(line, (_, value: unknown) =>
        typeof value === "string" && project ? renamed(value, project) : value,
      );
    });
}

function shellCallsIn({ message }: Fields): Call[] {
  const { content } = fieldsOf(message);
  return (Array.isArray(content) ? content.map(fieldsOf) : []).flatMap(({ type, name, input }) =>
    type === "tool_use" && name === "Bash" ? bashCall(textOf(fieldsOf(input).command) ?? "") : [],
  );
}

export function halvesOf(transcript: string): Halves {
  const lines = linesInOneFolder(transcript);
  const places = lines.flatMap((line, place) => shellCallsIn(line).map(() => place));
  const middle = places[places.length >> 1];
  return {
    earlier: lines
      .slice(0, middle)
      .map((line) => `${JSON.stringify(line)}\n`)
      .join(""),
    later: lines.slice(middle).flatMap(shellCallsIn),
  };
}
