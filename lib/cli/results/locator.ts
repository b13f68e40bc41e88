import type { SettingPlace } from "../../analysis/findings/finding";
import { allFilesOf, compiledFor, isClaudePolicy, type Source } from "../../engines/claude";
import { isRuleFilePolicy } from "../../engines/rule-file/policy";
import { finderIn, type JsonAddress } from "../../policy/json-place";
import type { Policy } from "../../policy/policy";
import { remembered } from "../../trace/remembered";
import type { RuleRef } from "../../trace/trace";
import type { SettingsPaths } from "../../workspace/places";
import type { Location } from "./report";

export interface TextFile {
  readonly path: string;
  readonly text: string;
}

/** Where the parts of a policy were read from. */
export interface PolicyFiles {
  /** Absolute. A source that has none is inside the policy file. */
  readonly paths: SettingsPaths;
  /** The file with its tests and guarantees. One that does not exist has no text. */
  readonly policyFile: TextFile;
}

/** A rule that is missing would go into the first of these that exists. */
const NEAREST_FIRST: readonly Source[] = ["project", "local", "user", "flag", "managed"];

/** Finds the file, line and column of each part of a policy. */
export class Locator {
  readonly #finders = new Map<string, ReturnType<typeof finderIn>>();

  constructor(
    readonly policy: Policy,
    readonly files: PolicyFiles,
  ) {}

  inFile({ path, text }: TextFile, address: JsonAddress): Location {
    const { line, column } = remembered(this.#finders, text, () => finderIn(text))(address);
    return { path, line, column };
  }

  inPolicyFile(address: JsonAddress): Location {
    return this.inFile(this.files.policyFile, address);
  }

  /** Set when the file that was named is that source of another agent, and no policy file around it. */
  #agentFile(source: string): string | undefined {
    const { policy, files } = this;
    if (!isRuleFilePolicy(policy)) return undefined;
    if (source === "admin") return files.paths.managed;
    return policy.files[source] === files.policyFile.text ? files.policyFile.path : undefined;
  }

  setting({ source, file, at }: SettingPlace): Location {
    const { policy, files } = this;
    const agentFile = this.#agentFile(source);
    if (agentFile && "line" in at) return { path: agentFile, line: at.line, column: at.column };
    const all = isClaudePolicy(policy) ? allFilesOf(policy) : [];
    const text = all.find((one) => one.source === source && one.path === file)?.text ?? "";
    const own = files.paths[source as Source];
    const path = own && (file ?? own);
    if (path)
      return "keys" in at ? this.inFile({ path, text }, at) : { path, line: at.line, column: at.column };
    const inside = "keys" in at ? at : { keys: [] };
    return this.inPolicyFile({
      ...inside,
      keys: [...(file ? ["moreSettings"] : ["settings", source]), ...inside.keys],
    });
  }

  rule({ source, file, list, text, place, index }: RuleRef & { readonly index?: number }): Location {
    const { policy, files } = this;
    const path = this.#agentFile(source);
    if (path) return { path, line: Number(/line (\d+)/.exec(place)?.[1] ?? 1), column: 1 };
    if (!isClaudePolicy(policy)) return this.inPolicyFile({ keys: [], item: text });
    const { entry } =
      compiledFor(policy).rules.find(
        ({ ref, entry }) =>
          ref.text === text &&
          ref.place === place &&
          ref.list === list &&
          (index ?? entry.index) === entry.index,
      ) ?? {};
    const at = entry && files.paths[source as Source] ? entry : { keys: ["permissions", list], item: text };
    return this.setting({ source, file, at });
  }

  /** For what no line is to blame for: the permissions of the file that would have to change. */
  whole(): Location {
    const { policy } = this;
    const source = NEAREST_FIRST.find((one) => isClaudePolicy(policy) && policy.settings[one] !== undefined);
    const keys = ["permissions"];
    if (source) return this.setting({ source, at: { keys } });
    const { project } = this.files.paths;
    return project && this.files.policyFile.text === ""
      ? { path: project, line: 1, column: 1 }
      : this.inPolicyFile({ keys });
  }
}
