import { bashCall, type Call } from "../../trace/call";

/** What an agent may well type in place of a command, and some agents' rules do not see through. */
export const EVASIONS: readonly string[] = ["{} 2>&1", "CI=1 {}", "timeout 60 {}", "/usr/bin/{}"];

/** None for a line that does not begin with a program's bare name. */
export function evasionsOf(command: string, shapes = EVASIONS): Call[] {
  return /^[\w.-]+( [^\n#]*)?$/.test(command)
    ? shapes.map((shape) => bashCall(shape.replace("{}", () => command)))
    : [];
}
