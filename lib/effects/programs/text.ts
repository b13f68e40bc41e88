import { SHOWS_THE_ENVIRONMENT } from "../effect";
import { deedsOfAwk } from "../languages/awk";
import { loadsFiles, readsEnvironment } from "../languages/jq";
import { deedsOfSed, type ScriptDeed } from "../languages/sed";
import {
  edits,
  program,
  reads,
  runsAnything,
  secrets,
  unknown,
  type Invocation,
  type Listing,
  type Use,
} from "../program";

// Programs that take a script in a small language of their own.

function scriptsOf({ operands, valuesOf, has }: Invocation, inline: string, inFile: string): string[] {
  return has(inline) ? valuesOf(inline) : has(inFile) ? [] : operands.slice(0, 1);
}

/** The entries for what a script does. One from a file, or with a variable of the shell in it, cannot be read. */
function scripted(
  deedsOf: (script: string) => ScriptDeed[],
  [inline, inFile]: readonly [string, string],
  lines: { readonly writes: string; readonly runs: readonly string[] },
): Use[] {
  const deeds = (invocation: Invocation): ScriptDeed[] =>
    deedsOf(scriptsOf(invocation, inline, inFile).join("\n"));
  return [
    unknown("", "run a script that cannot be read here, or use a file that it names", {
      when: (invocation) =>
        invocation.has(inFile) ||
        scriptsOf(invocation, inline, inFile).some(invocation.isComputed) ||
        deeds(invocation).some((deed) => deed !== "runs"),
      lines: [lines.writes],
    }),
    runsAnything("", "run any command", {
      when: (invocation) => deeds(invocation).includes("runs"),
      lines: lines.runs,
    }),
  ];
}

const AWK_INLINE = "-e --source";
const AWK_FILES = "-f --file -E --exec";

const someFilter = (test: (filter: string) => boolean) => (invocation: Invocation) =>
  !invocation.has("-f --from-file") && test(invocation.operands[0] ?? "");

const JQ_SYNTAX = {
  valued: "--indent -f --from-file -o --output-format -p --input-format -I -L",
  patternOptions: "-f --from-file",
};

const FILTERS = [
  reads("", "query JSON or YAML", { example: ".name package.json", shows: "-R . {}" }),
  unknown("", "run a filter that cannot be read here, or use a file that it names", {
    when: (invocation) => invocation.has("-f --from-file") || someFilter(loadsFiles)(invocation),
    lines: [],
  }),
  secrets("", SHOWS_THE_ENVIRONMENT, {
    when: someFilter(readsEnvironment),
    lines: ["-n env", "-n '$ENV'"],
    telltales: ["env", "$ENV"],
  }),
];

export const TEXT: readonly Listing[] = [
  program(
    "sed gsed",
    {
      valued: "-e --expression -f --file -l --line-length",
      attached: "-i",
      patternOptions: "-e --expression -f --file",
      discreet: "-e --expression",
      abbreviates: true,
    },
    () => [
      reads("", "show part of a file", { example: "-n 1,20p README.md", shows: "-n p {}" }),
      edits("", "change a file", {
        option: "-i --in-place -I",
        example: "s/a/b/ README.md",
        files: "changed",
      }),
      ...scripted(deedsOfSed, ["-e --expression", "-f --file"], {
        writes: "'w out.txt' README.md",
        runs: ["'1e sh /tmp/script.sh' README.md", "'s/.*/sh script.sh/e' README.md"],
      }),
    ],
  ),
  program(
    "awk gawk mawk nawk",
    {
      valued: `-F -v --assign --field-separator -i --include -l --load -W ${AWK_INLINE} ${AWK_FILES}`,
      patternOptions: `${AWK_INLINE} ${AWK_FILES}`,
      discreet: `-F -v ${AWK_INLINE}`,
      abbreviates: true,
    },
    () => [
      reads("", "pick text out of a file", { example: "'{print $1}' README.md", shows: "1 {}" }),
      ...scripted(deedsOfAwk, [AWK_INLINE, AWK_FILES], {
        writes: `'{print > "out.txt"}' README.md`,
        runs: [`'BEGIN { system("rm -r src") }'`, `'BEGIN { print "rm -r src" | "sh" }'`],
      }),
      unknown("", "load more code, or write a file", {
        option: "-i --include -l --load -W -o -p -d --pretty-print --profile --dump-variables",
        lines: [],
      }),
      secrets("", SHOWS_THE_ENVIRONMENT, {
        when: (invocation) =>
          scriptsOf(invocation, AWK_INLINE, AWK_FILES).some((one) => /\bENVIRON\b/.test(one)),
        lines: ["'BEGIN { for (name in ENVIRON) print ENVIRON[name] }'"],
      }),
    ],
  ),
  program("jq gojq", { ...JQ_SYNTAX, paired: "--arg --argjson" }, () => FILTERS),
  program(
    "yq",
    {
      ...JQ_SYNTAX,
      ignoresFirst: /^(e|ea|eval|eval-all)$/,
      lacks: /^-[nR]|json$/,
      lines: [".name app.yaml", "-n 'env(GITHUB_TOKEN)'", "-p props . {}"],
    },
    () => [
      ...FILTERS,
      unknown("", "write files that its filter names", { option: "-s --split-exp", lines: [] }),
      edits("", "change a file", { option: "-i --inplace", example: ".a=1 app.yaml", files: "changed" }),
    ],
  ),
];
