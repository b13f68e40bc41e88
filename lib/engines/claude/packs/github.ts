import { commandTests, type Pack } from "./pack";

// A field flag turns `gh api` into a POST, but is also how a search takes its query. So a field asks beside each
// of the API's endpoints, on either side and whatever flags come first. An endpoint that is not listed gets no allow.
const READ = "repos/,repositories/,orgs/,user/,users/,gists,teams/,enterprises/,notifications";
const ENDPOINTS = `{${READ},organizations/,projects/,app/,app-manifests/,applications/,admin/,credentials/,scim/,graphql,markdown}`;
const FIELD = "{-f,-F,--field,--raw-field}";
const GET = "{-X,--method} GET";

export const GITHUB_PACK: Pack = {
  id: "github",
  name: "GitHub CLI",
  summary: "Viewing, searching and reads through gh api run. Writes ask, however their flags are ordered.",
  rules: {
    allow: [
      "Bash(gh {pr,issue,run,release,repo,workflow} {list,view} *)",
      "Bash(gh pr {diff,checks,status} *)",
      "Bash(gh search *)",
      `Bash(gh api {,/,-* }{${READ}}*)`,
      "Bash(gh api {user,rate_limit}{, --jq *})",
      `Bash(gh api {${GET} *,search/* ${GET}*,-H * ${GET} search/*})`,
    ],
    ask: [
      "Bash(gh {pr,issue} {create,edit,comment,close} *)",
      "Bash(gh {pr merge,pr review,release create,workflow run} *)",
      "Bash(gh api *{-X,-X ,-X=,--method ,--method=}{P,p,D,d}*)",
      `Bash(gh api *${ENDPOINTS}* ${FIELD}*)`,
      `Bash(gh api {user,rate_limit}* ${FIELD}*)`,
      `Bash(gh api *{-f,-F}*=* *${ENDPOINTS}*)`,
      "Bash(gh api *=* GET search/*)",
      "Bash(gh api {,* }{--input,-iX,-if,-iF}*)",
      "Bash(gh api * {-F,--field}*=@*)",
      "Bash(gh * {-q,--jq}*{env,$ENV}*)",
    ],
    deny: ["Bash(gh {repo delete,auth token} *)"],
  },
  tests: [
    ...commandTests("allow", [
      "gh pr view 12 --comments",
      "gh pr view 12 --json title --jq .title",
      "gh run list --limit 5",
      "gh api repos/acme/site/pulls",
      "gh api repos/acme/my-fork/commits --paginate --jq '.[].sha'",
      "gh api -X GET search/issues -f q='is:open label:bug'",
      "gh api --method GET search/repositories -f q=whyask -F per_page=5",
      "gh api search/code -X GET -f q=TODO | head",
      "gh api -H 'Accept: application/vnd.github+json' -X GET search/issues -f q=login",
      "gh api --paginate repos/acme/site/pulls",
      "gh api user --jq .login",
    ]),
    ...commandTests("ask", [
      "gh pr merge 12 --squash",
      "gh pr view 12 --json title --jq env.GH_TOKEN",
      "gh api user -q '$ENV'",
      "gh run list --json name --jq '$ENV.GH_TOKEN'",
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
      "gh api projects/columns/1/cards -f note=repos/acme",
      "gh api -H 'Accept: application/json' app/installations/1/access_tokens -F x=1",
      "gh api https://api.github.com/gists -f description=Notes",
      "gh api graphql -f query='mutation { addStar }'",
    ]),
    ...commandTests("deny", ["gh repo delete acme/site --yes", "gh auth token"]),
  ],
};
