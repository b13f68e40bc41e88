import type { Call } from "../../../trace/call";
import { remembered } from "../../../trace/remembered";
import type { Check, Match, Note } from "../../../trace/trace";
import type { CompiledClaude } from "../compiled";
import { conclude, type Conclusion } from "../conclude";
import { checksOf, lookWith } from "../stages";
import { powerShellFactsOf } from "./facts";
import { POWERSHELL_STAGES } from "./stages";

// The rest of the engine imports this as `#powershell`, which package.json turns into on-demand.ts for the site.

const checksByPolicy = new WeakMap<CompiledClaude, readonly Check[]>();

export function judgePowerShell(
  compiled: CompiledClaude,
  call: Call,
  matches: readonly Match[],
): Conclusion & { notes: Note[]; checks: readonly Check[] } {
  const facts = powerShellFactsOf(compiled, call, matches);
  const [error] = facts.script.errors;
  return {
    ...conclude(POWERSHELL_STAGES, facts, lookWith(POWERSHELL_STAGES, facts)),
    notes: error ? [{ kind: "incomplete", text: `This command looks incomplete: ${error.message}.` }] : [],
    checks: remembered(checksByPolicy, compiled, () => checksOf(POWERSHELL_STAGES, compiled)),
  };
}

/** Outside the browser there is nothing to fetch. */
export function loadPowerShell(): Promise<void> | undefined {
  return undefined;
}
