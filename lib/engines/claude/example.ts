import { formatJson } from "../../policy/json";
import { bashCall, callOf } from "../../trace/call";
import type { ExamplePolicy } from "../engine";
import { newClaudePolicy, type ClaudePolicy } from "./policy";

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

export const CLAUDE_EXAMPLE: ExamplePolicy<ClaudePolicy> = {
  policy: exampleClaudePolicy(),
  calls: [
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
};
