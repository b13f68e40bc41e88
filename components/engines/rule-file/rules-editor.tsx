import { useState, type ReactNode } from "react";
import { RuleList } from "@/components/rules/rule-list";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { Segmented } from "@/components/ui/segmented";
import { TextEditor } from "@/components/ui/text-editor";
import type { RuleFilePolicy } from "@/lib/engines/rule-file/policy";
import { ruleFileEngineOf } from "@/lib/engines/rule-files";
import { updatePolicy, useOpenPolicy } from "@/lib/store/policy";
import { asTyping } from "@/lib/store/typing";
import { checkFileSize } from "@/lib/trace/limits";
import { visible } from "@/lib/trace/visible";

const MOST_PROBLEMS = 5;

export function RulesEditor({ policy }: { readonly policy: RuleFilePolicy }): ReactNode {
  const engine = ruleFileEngineOf(policy);
  const agent = engine.agent();
  const sources = Object.keys(engine.paths);
  const [picked, setPicked] = useState<string>();
  const source = sources.find((one) => one === picked) ?? sources[0] ?? "";
  // The editor's own undo must not reach from one policy into the next.
  const policyId = useOpenPolicy((state) => state.id);
  const { problems } = agent.read(policy);
  const rules = engine.rules(policy);

  const setText = (text: string): boolean =>
    asTyping(() =>
      updatePolicy((current) => {
        checkFileSize(text);
        return { ...current, files: { ...(current as RuleFilePolicy).files, [source]: text } };
      }),
    );

  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <div className="flex min-w-0 flex-col gap-2">
        <div className="text-muted flex min-h-7 flex-wrap items-center gap-2">
          {sources.length > 1 && (
            <Segmented
              label="Tier"
              value={source}
              options={sources.map((value) => ({ value, label: value }))}
              onChange={setPicked}
            />
          )}
          <p>
            A copy of <Code>{engine.paths[source] ?? ""}</Code>. Export it to use your edits.
          </p>
        </div>
        <TextEditor
          key={`${policyId} ${source}`}
          label={`Text of the ${source} file`}
          text={policy.files[source] ?? ""}
          findProblems={(text) =>
            agent.readFile(text, source).problems.map((problem) => ({
              ...problem,
              severity: problem.kind === "ignored" ? "warning" : "error",
            }))
          }
          onChange={setText}
        />
      </div>
      <div className="flex min-w-0 flex-col gap-2">
        {problems.slice(0, MOST_PROBLEMS).map((problem, index) => (
          <Notice key={index} kind="warning">
            {visible(agent.describe(problem))}
          </Notice>
        ))}
        <Panel title="Rules for shell commands">
          <p className="text-muted mb-3">Of the rules that match, {agent.model.order}.</p>
          {rules.length > 0 ? <RuleList rules={rules} /> : <p>None so far.</p>}
        </Panel>
      </div>
    </div>
  );
}
