import { DEFAULT_HARNESS } from "../engines/harness/config";
import { bashCall, callOf, type Call } from "../trace/call";
import { newClaudePolicy, newHarnessPolicy } from "./create";
import { formatJson } from "./json";
import type { ClaudePolicy, HarnessPolicy, Policy } from "./policy";

export interface Example {
  /** What the call shows, in a few words. */
  readonly label: string;
  readonly call: Call;
}

const GH_API_READ = bashCall("gh api -X GET search/issues -f q='is:open label:bug' | jq '.items[].title'");

/** What a first visit opens on: an allow for `gh api` that loses to a broad ask. */
export function exampleClaudePolicy(): ClaudePolicy {
  const policy = newClaudePolicy("Example: why does gh api ask?");
  const permissions = {
    allow: ["Bash(gh api:*)", "Bash(jq *)", "Bash(git add:*)", "Bash(git commit *)", "Bash(npm test *)"],
    ask: ["Bash(gh api * -f *)", "Bash(git push *)"],
    deny: ["Read(.env)", "Bash(sudo *)"],
  };
  return {
    ...policy,
    context: { ...policy.context, mode: "default" },
    settings: { project: formatJson({ permissions }) },
    tests: [
      { call: bashCall("gh api repos/acme/site/pulls"), expect: "allow", note: "A plain read." },
      {
        call: bashCall("gh api repos/acme/site/issues -f title=Hello"),
        expect: "ask",
        note: "It opens an issue.",
      },
      { call: bashCall("cat .env"), expect: "deny" },
    ],
  };
}

export function exampleHarnessPolicy(): HarnessPolicy {
  return {
    ...newHarnessPolicy("Example: a harness gate"),
    harness: { ...DEFAULT_HARNESS, allowlist: ["^pytest"] },
    tests: [
      { call: bashCall("pytest -q"), expect: "allow" },
      { call: bashCall("ls && npm install"), expect: "ask", note: "Every part is judged." },
      { call: bashCall("rm -fr build"), expect: "deny" },
    ],
  };
}

/** Calls worth trying against each kind's example policy. The playground opens on the first. */
export const EXAMPLES: Record<Policy["kind"], readonly [Example, ...Example[]]> = {
  claude: [
    { label: "An allow loses to an ask", call: GH_API_READ },
    {
      label: "One part spoils the line",
      call: bashCall("git add -A && git commit -m 'Fix login' && git push"),
    },
    { label: "A near miss", call: bashCall("git -C packages/web add .") },
    { label: "A wrapper is looked through", call: bashCall("timeout 60 npm test -- --watch=false") },
    { label: "No pattern covers a variable", call: bashCall("npm test -- $FILE") },
    { label: "A path rule stops a command", call: bashCall("cat .env") },
    { label: "A protected file", call: callOf("Edit", "/home/dev/project/.git/config") },
  ],
  harness: [
    { label: "Every part is judged", call: bashCall("ls && npm install") },
    { label: "On the allowlist", call: bashCall("pytest -q") },
    { label: "A dangerous pattern, respelt", call: bashCall("rm -r -f build") },
    { label: "A safe command that writes", call: bashCall("echo 'alias ll=ls' > ~/.bashrc") },
    { label: "A file to checkpoint", call: bashCall("sed -i s/foo/bar/ src/index.ts") },
  ],
};
