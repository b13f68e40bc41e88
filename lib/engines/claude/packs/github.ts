import { commandTests, type Pack } from "./pack";

// A field flag turns `gh api` into a POST, but is also how a search takes its query. So fields ask only
// beside an endpoint that accepts writes, on either side of it and whatever other flags come first.
const WRITABLE = "{repos/,repositories/,orgs/,user/,gists,graphql,markdown,teams/,enterprises/}";

export const GITHUB_PACK: Pack = {
  id: "github",
  name: "GitHub CLI",
  summary: "Viewing, searching and reads through gh api run. Writes ask, however their flags are ordered.",
  rules: {
    allow: [
      "Bash(gh {pr,issue,run,release,repo,workflow} {list,view} *)",
      "Bash(gh pr {diff,checks,status} *)",
      "Bash(gh search *)",
      "Bash(gh api *)",
    ],
    ask: [
      "Bash(gh {pr,issue} {create,edit,comment,close} *)",
      "Bash(gh {pr merge,pr review,release create,workflow run} *)",
      "Bash(gh api *{-X,-X ,-X=,--method ,--method=}{P,p,D,d}*)",
      `Bash(gh api *${WRITABLE}* {-f,-F,--field,--raw-field}*)`,
      `Bash(gh api *{-f,-F}*=* *${WRITABLE}*)`,
      "Bash(gh api {,* }{--input,-iX,-if,-iF}*)",
    ],
    deny: ["Bash(gh {repo delete,auth token} *)"],
  },
  tests: [
    ...commandTests("allow", [
      "gh pr view 12 --comments",
      "gh run list --limit 5",
      "gh api repos/acme/site/pulls",
      "gh api repos/acme/my-fork/commits --paginate --jq '.[].sha'",
      "gh api -X GET search/issues -f q='is:open label:bug'",
      "gh api --method GET search/repositories -f q=whyask -F per_page=5",
      "gh api search/code -X GET -f q=TODO | head",
    ]),
    ...commandTests("ask", [
      "gh pr merge 12 --squash",
      "gh api repos/acme/site/issues -f title=Hello",
      "gh api /repos/acme/site/issues -F title=Hello",
      "gh api repos/acme/site/issues -f title=Hello | head",
      "gh api repos/acme/site/issues -f title=Hello > out.json",
      "gh api 'repos/acme/site/issues' -f 'title=Hello there'",
      "gh api -X POST repos/acme/site/issues -f title=Hello",
      "gh api --silent repos/acme/site/issues -f title=Hello",
      "gh api -f title=Hello repos/acme/site/issues",
      "gh api --silent --field title=Hello repos/acme/site/issues",
      "gh api repos/acme/site/issues -ftitle=Hello",
      "gh api repos/acme/site/issues --field title=Hello",
      "gh api repos/acme/site/issues --raw-field=title=Hello",
      "gh api repos/acme/site/issues --input issue.json",
      "gh api -X DELETE repos/acme/site",
      "gh api repos/acme/site -XDELETE",
      "gh api --method=patch user",
      "gh api https://api.github.com/gists -f description=Notes",
      "gh api graphql -f query='mutation { addStar }'",
    ]),
    ...commandTests("deny", ["gh repo delete acme/site --yes", "gh auth token"]),
  ],
};
