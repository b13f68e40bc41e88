import { commandTests, type Pack } from "./pack";

export const GIT_PACK: Pack = {
  id: "git",
  name: "git",
  summary:
    "Staging, committing and switching branches run. Pushing and discarding work ask. A forced push is denied.",
  rules: {
    allow: [
      "Bash(git {add,commit,switch,stash} *)",
      "Bash(git {fetch,fetch origin,fetch --prune,pull --ff-only})",
    ],
    ask: [
      "Bash(git {push,reset,clean,rebase,restore} *)",
      "Bash(git -C * {push,reset,clean,rebase,restore}*)",
      "Bash(git stash {drop,clear} *)",
      "Bash(git switch {,* }{-f,-qf,--force,--di,-C}*)",
      "Bash(git commit {,* }{--no-verify,-n}*)",
    ],
    deny: ["Bash(git push {--force,-f} *)", "Bash(git push * {--force,-f}{, *})"],
  },
  tests: [
    ...commandTests("allow", [
      "git status",
      "git log --oneline -10",
      "git add -A && git commit -m 'Fix the login form'",
      "git switch -c fix-login",
      "git stash pop",
      "git fetch origin",
    ]),
    ...commandTests("ask", [
      "git push",
      "git push --force-with-lease origin fix-login",
      "git -C packages/web push",
      "git reset --hard HEAD~1",
      "git clean -fd",
      "git stash drop",
      "git switch --discard-changes main",
      "git commit -m wip --no-verify",
    ]),
    ...commandTests("deny", ["git push --force", "git push -f origin main", "git push origin main --force"]),
  ],
};
