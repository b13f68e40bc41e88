import { DEFAULT_CONTEXT } from "../engines/claude";
import { bashCall, callOf, type Call } from "../trace/call";

// A made-up week of work on a web project. It records no real decisions, because Claude Code never saw it.

const { cwd } = DEFAULT_CONTEXT;

const APPROVED: readonly (readonly [times: number, call: string | Call])[] = [
  [24, "git status"],
  [14, "git diff --stat"],
  [9, "git log --oneline -10"],
  [12, "git add -A && git commit -m 'Fix the login form'"],
  [6, "git push"],
  [2, "git push -u origin fix-login"],
  [3, "git -C packages/web add ."],
  [21, "npm test"],
  [8, "npm test -- src/login.test.ts"],
  [3, "npm test -- $FILE"],
  [17, "npm run build"],
  [6, "npm run build 2>&1 | tail -20"],
  [13, "npm run lint"],
  [4, "npm run lint -- --fix"],
  [3, "npm install zod"],
  [9, "npx tsc --noEmit"],
  [7, "gh pr view 212 --comments"],
  [4, "gh pr view 198"],
  [6, "gh pr checks 212"],
  [8, "gh api repos/acme/site/pulls/212/comments | jq '.[].body'"],
  [11, "gh api -X GET search/issues -f q='is:open label:bug'"],
  [7, "gh api -X GET search/code -f q='useSession repo:acme/site'"],
  [2, "gh api repos/acme/site/issues -f title='Flaky login test'"],
  [5, "docker compose logs --tail 50 web"],
  [15, "grep -rn useSession src"],
  [10, "ls src/components"],
  [2, "cat /etc/hosts"],
  [2, "cat .env"],
  [1, "sudo lsof -i :3000"],
  [26, callOf("Read", `${cwd}/src/login.ts`)],
  [11, callOf("Read", `${cwd}/package.json`)],
  [9, callOf("Edit", `${cwd}/src/login.ts`)],
  [3, callOf("Edit", `${cwd}/src/session.ts`)],
  [4, callOf("WebFetch", "https://docs.example.com/guide/sessions")],
];

const REFUSED = ["npm install left-pad", "git push --force", "rm -rf node_modules package-lock.json"];

const SESSIONS = 6;

/** The calls are dealt out in turn, to a session a day. */
function exchange(call: string | Call, index: number, isRefused: boolean): object[] {
  const [id, day] = [`${isRefused}-${index}`, 1 + (index % SESSIONS)];
  const session = { cwd, sessionId: `session-${day}`, timestamp: `2026-03-0${day}T09:00:00Z` };
  const { tool: name, input } = typeof call === "string" ? bashCall(call) : call;
  const content = isRefused ? "The user doesn't want to proceed with this tool use." : "Done.";
  return [
    { type: "assistant", ...session, message: { content: [{ type: "tool_use", id, name, input }] } },
    {
      type: "user",
      ...session,
      message: { content: [{ type: "tool_result", tool_use_id: id, content, is_error: isRefused }] },
    },
  ];
}

/** The text of a transcript for a newcomer to try. */
export function sampleTranscript(): string {
  const approved = APPROVED.flatMap(([times, call]) => Array.from({ length: times }, () => call));
  const lines = [
    { type: "permission-mode", permissionMode: "default" },
    ...approved.flatMap((call, index) => exchange(call, index, false)),
    ...REFUSED.flatMap((call, index) => exchange(call, index, true)),
  ];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}
