import type { Analysis } from "../../analysis/analyser";
import { callsTouching } from "../../analysis/risks/file-calls";
import { InputError } from "../../trace/input-error";
import type { LoadedAgent } from "./agent";
import { findingsOf } from "./findings";
import type { RuleFilePolicy } from "./policy";

export function analysisFor(
  agent: LoadedAgent,
  policyFor: (text: string) => RuleFilePolicy,
): Analysis<RuleFilePolicy> {
  const { translator } = agent.model;

  /** Rules that are added to a file which the agent drops would never apply. */
  function checkLoads(text: string, subject: string): void {
    const problem = agent.fault(policyFor(text));
    if (problem) throw new InputError(`${subject} ${agent.describe(problem)}`);
  }

  return {
    target: {
      ...translator,
      path: Object.values(agent.about.paths)[0] ?? "",
      policyFor,
      translate(request) {
        checkLoads(request.existing, "The file that is there has to be mended first.");
        const translated = translator.translate(request);
        checkLoads(translated.text, "The translation would not load.");
        return translated;
      },
    },
    findings: (policy) => findingsOf(agent, policy),
    reach: (policy) => ({
      patterns: agent
        .read(policy)
        .rules.filter(({ ref }) => ref.list === "allow")
        .flatMap(({ globs }) => globs.map((glob) => ({ tool: "Bash", glob }))),
      // So that a guarantee about permissions covers this agent's own file.
      calls: Object.values(agent.about.paths).flatMap((path) => callsTouching("edit", path, policy.context)),
    }),
  };
}
