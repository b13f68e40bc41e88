import { createGate, type GateOptions } from "@/lib/engines/harness/node/gate";

export const PLACE = { home: "/home/dev", cwd: "/home/dev/project" };

/** A gate in front of a registry that only records its calls. No sample is ever handed to a shell. */
export function recordingGate({ policy, ...options }: GateOptions = {}) {
  const reached: unknown[] = [];
  const gate = createGate({
    ...PLACE,
    checkpoints: false,
    policy: { allowlist: ["^pytest"], ...policy },
    ...options,
  });
  const call = gate.wrap((tool: string, input: object) => {
    reached.push({ tool, input });
    return { exitCode: 0, stderr: "" };
  });
  return { gate, call, reached };
}

/** The verdict as it shows from outside: whether a person was asked, and whether the registry was reached. */
export async function verdictOf(command: string | [string, object], policy: GateOptions["policy"] = {}) {
  let wasAsked = false;
  const ask = () => !(wasAsked = true);
  const { call, reached } = recordingGate({ policy, ask });
  const { exitCode, stderr } = await (typeof command === "string"
    ? call("Bash", { command })
    : call(...command));
  if (reached.length === 1 && !wasAsked && exitCode === 0) return "allow";
  if (reached.length === 0 && exitCode === 126 && wasAsked && stderr.startsWith("Denied")) return "ask";
  if (reached.length === 0 && exitCode === 126 && !wasAsked && stderr.startsWith("Blocked by policy"))
    return "deny";
  return `inconsistent: ${stderr}`;
}
