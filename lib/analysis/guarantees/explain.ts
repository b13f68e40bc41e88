import { describeCall } from "../../trace/call";
import { count, listed, type Sentence } from "../../trace/sentence";
import type { Audit, Breach, GuaranteeResult } from "./audit";

// The words for an audit, the same on the command line and on the screen.

/** What a guarantee that holds does to its calls, or else its status. */
export function wordFor({ status, isDenied }: GuaranteeResult): "open" | "classifier" | "asks" | "denied" {
  return status !== "holds" ? status : isDenied ? "denied" : "asks";
}

/** "through `Bash(git push *)`", or "with no rule (read-only)". */
export function explainWayIn({ rule, cause, decision }: Breach): Sentence {
  if (decision === "classifier") return ["left to the classifier"];
  if (decision === "ask") return ["asked for and not denied"];
  return rule ? ["through ", { code: rule.text }] : [`with no rule (${cause})`];
}

/** What follows the first example, or stands alone where there is none. */
export function explainResult({
  status,
  tried,
  found,
  examples: [first],
  isShellOnly,
}: GuaranteeResult): Sentence {
  if (!first && isShellOnly)
    return [`No way found in ${count(tried, "shell command")}. The agent's other tools are not modelled.`];
  if (!first) return [`No way found in ${count(tried, "spelling")}.`];
  return [
    ...explainWayIn(first),
    `. ${found.toLocaleString("en")} of ${count(tried, "spelling")} ${found === 1 ? "gets" : "get"} `,
    status === "classifier" ? "that far, and no rule can say what it will answer." : "through.",
  ];
}

const MOST_IN_A_HEADLINE = 3;

function subjectsOf(results: readonly GuaranteeResult[]): Sentence {
  const named = results.length > MOST_IN_A_HEADLINE ? results.slice(0, MOST_IN_A_HEADLINE - 1) : results;
  const titles = named.map(({ title }, index) =>
    title.map((piece) => (index > 0 && typeof piece === "string" ? piece.toLowerCase() : piece)),
  );
  return listed(named === results ? titles : [...titles, [`${results.length - named.length} other things`]]);
}

/** The worst news in one sentence. It never says "safe": all that is known is what was tried. */
export function headlineOf({ mode, results, beyond }: Audit): Sentence {
  const having = (decision: string): GuaranteeResult[] =>
    results.filter(({ examples }) => examples[0]?.decision === decision);
  const [unasked, undenied, judged] = [having("allow"), having("ask"), having("classifier")];
  if (unasked.length > 0) return [...subjectsOf(unasked), " can happen here without a prompt"];
  if (undenied.length > 0) return [...subjectsOf(undenied), " can still be approved at a prompt"];
  if (judged.length > 0)
    return [...subjectsOf(judged), ` may happen without a prompt: in ${mode} mode a classifier decides`];
  if (results.some(({ isShellOnly }) => isShellOnly))
    return ["No shell command was found to break a guarantee, but the agent's other tools were not checked"];
  return beyond.length > 0
    ? ["No command was found to break a guarantee, but code that runs unasked could"]
    : ["No way was found to break a guarantee"];
}

/** What no rule can stop. */
export function explainBeyond({ beyond }: Audit): Sentence {
  const sandbox = "can do anything, and only a sandbox stops that.";
  if (beyond.length === 0) return [`A build or a script that you approve ${sandbox}`];
  return [
    ...listed(beyond.map(({ call, rule }) => [{ code: rule?.text ?? describeCall(call) }])),
    ` ${beyond.length === 1 ? "runs" : "run"} code unasked. Such code ${sandbox}`,
  ];
}
