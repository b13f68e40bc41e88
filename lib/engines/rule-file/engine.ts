import * as z from "zod/mini";
import { DEFAULT_PLACE } from "../../policy/policy";
import { POLICY_FIELDS } from "../../policy/schema";
import { NOT_A_SCENARIO, validate } from "../../policy/validate";
import { bashCall } from "../../trace/call";
import type { Engine } from "../engine";
import type { LoadedAgent } from "./agent";
import type { AgentModel } from "./model";
import type { About, OptionValue, RuleFilePolicy } from "./policy";

/** The little that must be known of an agent before its model is fetched. This comes with the first page. */
interface AgentFacts extends About {
  readonly release: string;
  /** The first is the default, as it is of an option's values. */
  readonly modes: readonly [string, ...string[]];
  readonly options: Readonly<Record<string, readonly OptionValue[]>>;
  readonly isOwnFile: (text: string, fileName: string) => boolean;
  readonly loadModel: () => Promise<{ readonly model: AgentModel }>;
}

export interface RuleFileEngine extends Engine<RuleFilePolicy>, Pick<AgentFacts, "options" | "paths"> {
  /** `text` is that of the usual file. */
  create(name?: string, text?: string): RuleFilePolicy;
  /** Throws until the engine has been loaded. */
  agent(): LoadedAgent;
}

export function ruleFileEngine({ isOwnFile, loadModel, ...facts }: AgentFacts): RuleFileEngine {
  const { id, name, modes, options, paths } = facts;
  const [usualSource = ""] = Object.keys(paths);
  const optionsSchema = z.partial(
    z.strictObject(
      Object.fromEntries(Object.entries(options).map(([key, values]) => [key, z.literal(values)])),
    ),
  );
  const create = (title = `Untitled ${name} policy`, text = ""): RuleFilePolicy => ({
    kind: id,
    name: title,
    context: DEFAULT_PLACE,
    files: { [usualSource]: text },
    mode: modes[0],
    options: {},
    tests: [],
  });
  const exampleName = `Example: ${name} rules`;
  let loaded: LoadedAgent | undefined;

  async function load(): Promise<LoadedAgent> {
    const [{ LoadedAgent }, { model }] = await Promise.all([import("./agent"), loadModel()]);
    return (loaded ??= new LoadedAgent(engine, model));
  }

  const engine: RuleFileEngine = {
    ...facts,
    noun: `${name} policy`,
    isShellOnly: true,
    schema: z.strictObject({
      kind: z.literal(id),
      ...POLICY_FIELDS,
      files: z.partialRecord(z.enum(Object.keys(paths)), z.string()),
      mode: z.enum(modes),
      options: optionsSchema,
    }),
    compiler: load,
    agent() {
      if (!loaded) throw new Error(`${name} is not loaded.`);
      return loaded;
    },
    example: {
      policy: create(exampleName),
      calls: [
        { label: "Two rules match", call: bashCall("git push --force") },
        { label: "Two commands", call: bashCall("npm test; make") },
        { label: "A redirect", call: bashCall("terraform apply > out.txt") },
        { label: "A variable in front", call: bashCall("CI=1 terraform apply") },
      ],
    },
    loadExample: async () => create(exampleName, (await load()).model.example),

    create,
    fromScenario(line) {
      const { policy, mode, ...given } = validate(
        z.partial(z.object({ ...optionsSchema.shape, policy: z.string(), mode: z.enum(modes) })),
        line,
        NOT_A_SCENARIO,
      );
      return { ...create(undefined, policy), mode: mode ?? modes[0], options: given };
    },
    fromAgentFile: (text, fileName) => (isOwnFile(text, fileName) ? create(fileName, text) : undefined),
    rules: (policy) => engine.agent().rules(policy),
    notes: (policy) => engine.agent().notes(policy),
    modeInForce: ({ mode }) => ({ mode }),
    inContext: (policy, { home = policy.context.home, cwd = policy.context.cwd, mode }) => ({
      ...policy,
      context: { home, cwd },
      mode: modes.find((known) => known === mode) ?? policy.mode,
    }),
    sections: ({ files, mode, options: set }) => [
      ...Object.entries(paths).map(([source, path]): [string, string] => [path, files[source] ?? ""]),
      ["Options", JSON.stringify({ mode, ...set })],
    ],
    loadAnalysis: async () =>
      (await import("./analysis")).analysisFor(await load(), (text) => create(undefined, text)),
  };
  return engine;
}
