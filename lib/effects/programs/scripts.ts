import { RUNS_A_TASK, RUNS_OWN_SCRIPT } from "../effect";
import { builds, runsAnything, unknown, type Invocation, type Registry, type Use } from "../program";

// What the tool chains have in common: named tasks, and interpreters.

/** A task with such a word in its name may well do more than build, and we cannot see its recipe. */
const TELLS_OF_RISK =
  /(^|[^a-z])(deploy|publish|release|push|ship|upload|promote|rollback|migrat\w*|seed|reset|drop|destroy|delete|remove|rm|wipe|nuke|purge|prune|clean\w*|\w+clean|teardown|down|kill|stop|apply|sync|prod\w*|secrets?|(un)?install|db|fresh|clear|erase|flush|truncate|restore|revert|submit|provision|bump|credentials)([^a-z]|$)/i;
/** These tell even within a longer word, as in `predeploy` and `dropdb`. */
const TELLS_WITHIN_A_WORD =
  /deploy|publish|migrat|destroy|upload|clobber|mrproper|killall|gh-pages|\beject|\b(drop|reset|wipe|rm)(db|data|all)|\bdb(drop|reset|push|seed)/i;
const TELLS_OF_BUILDING =
  /(^|:)(test|build|lint|check|typecheck|type-check|tsc|fmt|format|dev|start|serve|watch|verify|validate|bench|coverage|e2e|docs?|gen|generate|codegen|compile|preview|storybook)\b/;

function tellsOfRisk(task: string): boolean {
  return TELLS_OF_RISK.test(task.replace(/(?<=[a-z])(?=[A-Z])/g, "-")) || TELLS_WITHIN_A_WORD.test(task);
}

export function isDoubtfulTask({ operands, isComputed }: Invocation, at: number): boolean {
  const task = operands[at] ?? "";
  return tellsOfRisk(task) || isComputed(task);
}

function isDoubtful(invocation: Invocation, taskCount: number): boolean {
  return invocation.operands.slice(0, taskCount).some((_, at) => isDoubtfulTask(invocation, at));
}

/** `npm run NAME` and its like. `taskCount` says how many of the operands are names of tasks. Some run a tool by its name too. */
export function tasks(words: string, taskCount = 1, delegates?: Registry): Use[] {
  return [
    builds(words, RUNS_A_TASK, { example: "build", files: "named", delegates }),
    unknown(words, "run a task whose name suggests more than a build", {
      when: (invocation) => isDoubtful(invocation, taskCount),
      lines: [`${words.split("|")[0]} deploy`.trim()],
      files: "named",
    }),
  ];
}

/** `pnpm NAME`, which may also be a subcommand that we do not know, or a tool in node_modules. */
export const BARE_TASKS: readonly Use[] = [
  unknown("", "run a task or a tool of the project", { delegates: "npm", example: "other" }),
  builds("", RUNS_A_TASK, {
    when: (invocation) => TELLS_OF_BUILDING.test(invocation.operands[0] ?? "") && !isDoubtful(invocation, 1),
    lines: ["lint"],
    files: "named",
  }),
];

/** A tool that builds, unless its subcommand or target says otherwise: `astro db push`, `ninja deploy`. */
export function buildsUnlessTold(does: string, example = "", targets = ""): Use[] {
  const isDoubt = (word: string): boolean => /^[\w-]+$/.test(word) && tellsOfRisk(word);
  return [
    builds("", does, { example, files: "named" }),
    unknown("", "run a task whose name suggests more than a build", {
      when: ({ operands, valuesOf }) => [...operands.slice(0, 1), ...valuesOf(targets)].some(isDoubt),
      lines: [],
      files: "named",
    }),
  ];
}

export interface Interpreter {
  /** The options that take code, and some code that does harm. */
  readonly inline?: readonly [options: string, code: string];
  readonly extension: string;
  /** Options with which it runs neither a script nor its input. */
  readonly otherWork?: string;
}

/** A program that runs the code in an option, in a file, or on its standard input. */
export function interprets({ inline, extension, otherWork = "" }: Interpreter, words = ""): Use[] {
  const runsScript = ({ has }: Invocation): boolean => !has(`${inline?.[0] ?? ""} ${otherWork}`);
  const isForeign = (invocation: Invocation): boolean => {
    const [script = ""] = invocation.operands;
    return /^\w+:/.test(script) || !invocation.isInProject(script);
  };
  const takesInput = ({ operands: [script = "-"] }: Invocation): boolean =>
    /^(-|\/dev\/(stdin|fd\/\d+)|\/proc\/self\/fd\/\d+)$/.test(script);
  const start = words === "" ? "" : `${words.split("|")[0]} `;
  return [
    unknown(words, RUNS_OWN_SCRIPT, {
      example: `script.${extension}`,
      code: "file",
      files: "named",
    }),
    ...(inline
      ? [
          runsAnything(words, "run any code", {
            option: inline[0],
            samples: [inline[1]],
            code: "argument",
            files: "named",
          }),
        ]
      : []),
    runsAnything(words, "run any code", {
      when: (invocation) => runsScript(invocation) && !takesInput(invocation) && isForeign(invocation),
      lines: [`${start}/tmp/script.${extension}`],
      code: "file",
      files: "named",
    }),
    runsAnything(words, "run any code that is piped in", {
      when: (invocation) => runsScript(invocation) && takesInput(invocation),
      lines: [`${start}-`, start.trim()],
      code: "input",
      files: "named",
    }),
  ];
}
