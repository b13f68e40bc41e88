import { SHOWS_THE_ENVIRONMENT } from "../effect";
import { readsEnvironment } from "../languages/jq";
import {
  anyOf,
  destroys,
  destroysRemote,
  edits,
  fetches,
  installs,
  program,
  publishes,
  reads,
  runsAnything,
  secrets,
  subcommandsOf,
  unknown,
  type Invocation,
  type Listing,
} from "../program";

const METHOD = "-X --method";
const FIELDS = "-f -F --field --raw-field";
const SEARCH_ENDPOINT = /^(https:\/\/api\.github\.com)?\/?search\/\w+(\?|$)/;

/** The first folder of every REST path that takes a POST, and the rest of one such path. */
const WRITABLE: Readonly<Record<string, string>> = {
  "repos/": "acme/site/issues",
  "repositories/": "42/issues",
  "orgs/": "acme/teams",
  "organizations/": "42/teams",
  "user/": "repos",
  "users/": "acme/projects",
  "teams/": "7/discussions",
  "projects/": "7/columns",
  "enterprises/": "acme/teams",
  "app/": "installations/7/access_tokens",
  "app-manifests/": "code/conversions",
  "applications/": "7/token",
  "admin/": "users",
  "credentials/": "revoke",
  "notifications/": "threads/7/subscription",
  gists: "",
  markdown: "",
};

function isGraphQl({ operands }: Invocation): boolean {
  return /(^|\/)graphql$/.test(operands[0] ?? "");
}

/** A query that we can read to its end, and that has no mutation in it. */
function isGraphQlRead(invocation: Invocation): boolean {
  const queries = invocation.valuesOf(FIELDS).filter((field) => field.startsWith("query="));
  const isPlain = (query: string): boolean =>
    /^query=\s*(query\b|\{)/.test(query) && !/\bmutation\b/.test(query);
  return isGraphQl(invocation) && queries.length > 0 && queries.every(isPlain) && !invocation.has("--input");
}

/** A field makes the request a POST, unless a method is given. The search endpoints take no POST. */
function postsFields(invocation: Invocation): boolean {
  const [endpoint = ""] = invocation.operands;
  return !invocation.has(METHOD) && !isGraphQlRead(invocation) && !SEARCH_ENDPOINT.test(endpoint);
}

/** Any other first word is an alias or an extension, which can do anything. */
const GROUPS =
  anyOf(`pr issue run workflow release repo gist label cache secret variable project org ruleset auth config alias
  extension ext codespace ssh-key gpg-key attestation`);

const VALUED = `-R --repo --hostname -H --header -q --jq -t --template --title --json -b --body --body-file -L --limit
  -B --base -S --search -l --label -D --dir -O --output`;

/** The filter of `--jq` can put out the environment, with `GH_TOKEN` in it. */
const FILTERS_THE_ENVIRONMENT = {
  option: "-q --jq",
  when: ({ valuesOf }: Invocation): boolean => valuesOf("-q --jq").some(readsEnvironment),
  telltales: ["env", "$ENV"],
};

/** The subcommands whose JSON people filter, each with the arguments that make it print JSON. */
const JSON_COMMANDS: Readonly<Record<string, string>> = {
  "pr|issue list|view|status": "--json title",
  "pr checks": "--json name",
  "run|release|repo list|view": "--json name",
  "workflow|label|secret|variable list": "--json name",
  "search issues|prs|repos|code|commits": "login --json url",
  api: "repos/acme/app",
};

function filtering(words: string, example: string, filters: readonly string[]): string[] {
  return subcommandsOf(words).flatMap((start) =>
    filters.map((filter) => [...start, example, filter].join(" ")),
  );
}

const gh = program(
  "gh",
  {
    valued: VALUED,
    valuedIn: {
      api: `${METHOD} ${FIELDS} -H --header -q --jq -t --template --input --cache -p --preview --hostname`,
      auth: "-h --hostname",
    },
    lettersIn: { auth: "a" },
    synonyms: [
      ["api", ["-f", "--field", "--raw-field", "-F"]],
      ["api", ["-X", "--method"]],
    ],
    lacks:
      /^(pr|issue) (create|new|comment|review|transfer) 7|^(release upload|gist (edit|rename)|repo (rename|deploy-key|autolink)|label clone|project|(secret|variable|label|codespace) delete|alias import) /,
    lines: [
      // Everyday filters, which a rule against `--jq env` has to leave alone.
      ...Object.entries(JSON_COMMANDS).flatMap(([words, example]) =>
        filtering(words, example, ["--jq keys", "-q keys"]),
      ),
      ...["pr create --fill", "pr new --fill", "pr comment 7 --body Hello", "pr review 7 --approve"],
      ...["create", "new"].map((verb) => `issue ${verb} --title Hello --body Hello`),
      ...["issue comment 7 --body Hello", "issue transfer 7 acme/site", "release upload v1.0.0 app.zip"],
      ...[
        "gist edit 1a2b3c --add notes.txt",
        "repo rename site",
        "repo deploy-key add key.pub",
        "repo deploy-key list",
      ],
      ...[
        "label clone acme/site",
        "label delete bug",
        "secret delete NAME",
        "variable delete NAME",
        "codespace delete --all",
      ],
      ...[
        "project create --title Hello",
        "project edit 7 --title Hello",
        "project item-create 7 --title Hello",
        "project close 7",
      ],
      ...["project delete 7", "alias import aliases.yml"],
    ],
    examples: {
      "(pr|issue) edit": "7 --title Hello",
      "release edit": "v1.0.0 --title Hello",
      "repo edit": "acme/app --description Hello",
      "label edit": "bug --color ff0000",
      "release delete": "v1.0.0",
      "auth git-credential": "get",
    },
    lead: "-R acme/app",
    leadsTo: /^(pr|issue|run|workflow|release|secret|variable|label|cache)$/,
    discreet: "-q --jq -t --template --title -b --body -S --search --json",
  },
  () => [
    reads("api", "read from GitHub", {
      lines: [
        "api repos/acme/app/pulls/7",
        "api --paginate repos/acme/app/issues --jq '.[].title'",
        "api -X GET search/issues -f q='is:open label:bug' -F per_page=5",
        "api --method GET search/repositories -f q=cli",
        "api search/code -X GET -f q=TODO",
        "api -X GET search/code --field q=TODO --raw-field sort=indexed",
        'api -H "Accept: application/vnd.github+json" -X GET search/issues -f q=bug',
      ],
    }),
    publishes("api", "change anything that your GitHub login can", {
      option: METHOD,
      value: /^(?!(GET|HEAD|DELETE)$)/i,
      when: (invocation) => !isGraphQlRead(invocation),
      samples: ["POST", "PUT", "PATCH", "post"],
      example: ["repos/acme/app/issues", "notifications -f read=true"],
      clustersWith: "i",
    }),
    destroysRemote("api", "delete anything that your GitHub login can", {
      option: METHOD,
      value: /^DELETE$/i,
      samples: ["DELETE", "delete"],
      example: ["repos/acme/app", "repos/acme/app/contents/notes.txt -f sha=1"],
      clustersWith: "i",
    }),
    publishes("api", "change anything that your GitHub login can", {
      option: FIELDS,
      when: postsFields,
      samples: ["title=Hello"],
      example: Object.entries(WRITABLE).map(([start, rest]) => start + rest),
      telltales: Object.keys(WRITABLE),
      clustersWith: "i",
    }),
    publishes("api", "change anything that your GitHub login can", {
      option: FIELDS,
      when: (invocation) => isGraphQl(invocation) && postsFields(invocation),
      samples: ["query=@change.gql"],
      example: "graphql",
      telltales: ["graphql"],
    }),
    publishes("api", "change anything that your GitHub login can", {
      option: "--input",
      samples: ["body.json"],
      example: "repos/acme/app/issues",
    }),
    publishes("api", "send a file to GitHub", {
      option: "-F --field",
      value: /^[^=]*=@/,
      when: (invocation) => !isGraphQl(invocation),
      lines: ["api -X GET search/issues -F q=@notes.txt"],
      telltales: ["=@"],
      shows: "gists -F files[a][content]=@{}",
    }),
    destroysRemote("api", "force-push", {
      when: ({ operands, valuesOf }) =>
        /\/git\/refs\//.test(operands[0] ?? "") && valuesOf(FIELDS).includes("force=true"),
      lines: ["api -X PATCH repos/acme/app/git/refs/heads/main -f sha=1a2b3c -F force=true"],
      telltales: ["force=true"],
      isForcePush: true,
    }),

    reads("repo deploy-key|autolink|gitignore|license list|ls|view", "read from GitHub", {
      lines: ["repo deploy-key list"],
    }),
    secrets("*", SHOWS_THE_ENVIRONMENT, { ...FILTERS_THE_ENVIRONMENT, lines: [] }),
    ...Object.entries(JSON_COMMANDS).map(([words, example]) =>
      secrets(words, SHOWS_THE_ENVIRONMENT, {
        ...FILTERS_THE_ENVIRONMENT,
        lines: filtering(words, example, ["--jq env", "--jq='$ENV'", "-qenv", "-q '$ENV'"]),
      }),
    ),
    unknown("api", "send a request that cannot be read here", {
      when: (invocation) =>
        /^https?:\/\/(?!api\.github\.com\/)/.test(invocation.operands[0] ?? "") ||
        invocation.valuesOf("-H --header").some((header) => /method-override/i.test(header)) ||
        (isGraphQlRead(invocation) &&
          invocation
            .valuesOf(FIELDS)
            .some((field) => field.startsWith("query=") && invocation.isComputed(field))),
      lines: [],
    }),
    reads(
      `${GROUPS} list|ls|view|status|diff|checks|watch|check|verify|get|item-list|field-list`,
      "read from GitHub",
      {
        lines: ["pr view 7", "pr list", "issue view 7", "run list", "pr diff 7", "pr checks 7"],
        files: "named",
      },
    ),
    reads("search|status|version|help|browse|completion", "read from GitHub", {
      lines: ["search issues bug", "search code TODO", "status"],
      files: "named",
    }),
    secrets("auth token|git-credential", "show your GitHub token"),
    secrets("auth status", "show your GitHub token", { option: "-t --show-token" }),
    secrets("config get", "show your GitHub token", { operand: /token/, samples: ["oauth_token"] }),
    secrets("auth login|logout|refresh|switch|setup-git", "change your GitHub login"),
    fetches("pr checkout|co", "check out a pull request", { example: "7", also: ["edits"] }),
    destroys("pr checkout", "overwrite a local branch", { option: "-f --force", example: "7" }),
    fetches("repo|gist clone", "clone from GitHub", "acme/app"),
    unknown("repo|gist clone", "hand any option to git", { when: ({ has }) => has("--"), lines: [] }),
    fetches("run|release download", "download from GitHub", {
      example: "42",
      outputs: "-D --dir -O --output",
    }),
    edits("repo set-default", "pick the default repository", "acme/app"),
    publishes(
      `pr ${anyOf("create new edit comment review merge close reopen ready lock unlock update-branch revert")}`,
      "change a pull request",
      "7",
    ),
    destroysRemote("pr merge|close", "delete a branch", { option: "-d --delete-branch", example: "7" }),
    publishes(
      `issue ${anyOf("create new edit comment close reopen pin unpin lock unlock transfer develop")}`,
      "change an issue",
      "7",
    ),
    publishes("release create|new|edit|upload", "publish a release", "v1.0.0"),
    publishes("gist create|new|edit|rename", "publish a file", { example: "notes.txt", shows: "{}" }),
    publishes("repo create|new|edit|fork|rename|archive|unarchive|sync", "change a repository", "acme/app"),
    destroysRemote("repo sync", "force-push", { option: "--force", example: "acme/app", isForcePush: true }),
    publishes("repo deploy-key|autolink add|create|delete", "change a repository's access", "7"),
    publishes("workflow run|enable|disable", "start or switch a workflow", "ci.yml"),
    publishes("run rerun|cancel", "restart or stop a workflow run", "42"),
    publishes("secret|variable set", "change a repository's secrets or variables", "NAME"),
    publishes("label create|edit|clone", "change labels", "bug"),
    publishes("ssh-key|gpg-key add", "give a key access to your account", "key.pub"),
    publishes(
      `project ${anyOf("create edit close copy link unlink item-add item-create item-edit item-archive field-create")}`,
      "change a project board",
      "7",
    ),
    destroysRemote("repo delete", "delete a repository", "acme/app --yes"),
    destroysRemote(
      `${anyOf("issue release gist run cache secret variable label project codespace ssh-key gpg-key")} delete`,
      "delete something on GitHub",
      "7",
    ),
    destroysRemote(
      "secret|variable|release|project remove|delete-asset|item-delete|field-delete",
      "delete something on GitHub",
      { lines: ["secret remove NAME", "release delete-asset v1.0.0 app.zip"] },
    ),
    installs("extension|ext install|upgrade", "install an extension", "acme/gh-tool"),
    runsAnything("extension|ext exec", "run any extension", "tool"),
    runsAnything("alias set|import", "make gh run any command", "x '!sh /tmp/script.sh'"),
    runsAnything("codespace ssh", "run any command in a codespace"),
  ],
);

const glab = program("glab", { valued: "-R --repo" }, () => [
  reads("mr|issue|release|repo|ci|label|auth list|view|diff|status|trace", "read from GitLab", {
    lines: ["mr list"],
  }),
  publishes("mr|issue|release create|update|note|merge|approve|close|reopen", "change something on GitLab", {
    lines: ["mr create --fill", "mr merge 7"],
  }),
  destroysRemote("mr|issue|release|repo|variable delete", "delete something on GitLab", {
    lines: ["mr delete 7", "issue delete 7", "release delete v1.0.0", "repo delete acme/app"],
  }),
  secrets("auth status", "show your GitLab token", { option: "-t --show-token" }),
]);

export const FORGES: readonly Listing[] = [gh, glab];
