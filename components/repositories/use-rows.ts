import { useEffect, useMemo, useState } from "react";
import { JobQueue, type JobAnswer } from "@/components/analysis/analyst";
import type { Row } from "@/lib/analysis/guarantees/table";
import { newClaudePolicy, setSettingsText } from "@/lib/engines/claude";
import { loadPolicy } from "@/lib/engines/load";
import type { Policy } from "@/lib/policy/policy";
import { attempt } from "@/lib/store/attempt";
import { useFiles } from "@/lib/store/files/state";
import { projectPolicy, whyNotInForce } from "@/lib/workspace/audit-rows";
import { AGENT_FILES } from "@/lib/workspace/shared-files";
import { useRepositories, type PickedFolder } from "./state";

export interface RepositoryRow extends Row {
  /** Absent when its files could not be read. */
  readonly policy?: Policy;
}

function rowsOfFolder(folder: PickedFolder, managed: string | undefined): RepositoryRow[] {
  const { name, refusal, agentFiles = {}, ...texts } = folder;
  if (refusal) return [{ name, problem: refusal }];
  const { value: policy, problem } = attempt(() =>
    projectPolicy(setSettingsText(newClaudePolicy(name), "managed", managed), texts),
  );
  const ofAgents = Object.entries(agentFiles).map(([file, text]) => ({
    name: `${name}/${file}`,
    policy: AGENT_FILES.get(file)?.create(`${name}/${file}`, text),
  }));
  return [{ name, policy, problem }, ...ofAgents];
}

/** Every folder in which Claude Code has been used, with its files as they are on disk. */
async function projectRows(): Promise<RepositoryRow[]> {
  const { ask } = await import("@/lib/store/files/connection");
  const folders = new Set([
    ...useFiles.getState().projects.keys(),
    ...(await ask("projects", {})).projects.map(({ folder }) => folder),
  ]);
  const rows: RepositoryRow[] = [];
  for (const name of folders)
    try {
      const files = (await ask("look", { folder: name })).look?.files;
      if (!files) continue;
      // An audit takes every folder to be trusted, and so must the trace that a cell opens.
      const { machine, untrusted, ...context } = files.policy.context;
      rows.push({ name, policy: { ...files.policy, context }, problem: files.keptProblem });
      for (const { path, policy, problem } of (await ask("agentFiles", { folder: name })).files) {
        const file = path.slice(path.lastIndexOf("/") + 1);
        if (AGENT_FILES.has(file)) rows.push({ name: `${name}/${file}`, policy, problem });
      }
    } catch (error) {
      rows.push({ name, problem: (error as Error).message });
    }
  return rows;
}

const NO_ROWS: readonly RepositoryRow[] = [];

/** Absent until they have come. */
function useProjectRows(): readonly RepositoryRow[] | undefined {
  const isServed = useFiles(({ connection }) => connection !== undefined);
  const opened = useFiles(({ projects }) => [...projects.values()].map(({ look }) => look.version).join());
  const [rows, setRows] = useState<readonly RepositoryRow[]>();
  useEffect(() => {
    let isCurrent = isServed;
    if (isServed)
      void projectRows()
        .catch(({ message }: Error) => [{ name: "Your projects", problem: message }])
        .then((found) => isCurrent && setRows(found));
    return () => void (isCurrent = false);
  }, [isServed, opened]);
  return isServed ? rows : NO_ROWS;
}

/** A worker of its own, so that forty audits never hold up the open policy's. */
const queue = new JobQueue();
/** By all that an audit reads, so that coming back from a trace costs nothing. */
const answers = new Map<string, JobAnswer<Omit<Row, "name">>>();

/** The rows that have been audited, and how many are still to come. */
export function useRows(managed: string | undefined): {
  rows: RepositoryRow[];
  waiting: number;
  isLoading: boolean;
} {
  const folders = useRepositories((state) => state.folders);
  const projects = useProjectRows();
  const all = useMemo(
    () =>
      [...(projects ?? []), ...folders.flatMap((folder) => rowsOfFolder(folder, managed))].map((row) => ({
        row,
        key: JSON.stringify(row.policy),
      })),
    [folders, projects, managed],
  );
  const [known, setKnown] = useState(() => new Map(answers));
  useEffect(() => {
    const withdrawals = all.flatMap(({ row: { policy }, key }) =>
      policy && !answers.has(key)
        ? queue.submit(
            async (analyst) => ({
              audit: await analyst.audit(policy),
              problem: whyNotInForce(await loadPolicy(policy)),
            }),
            (answer) => setKnown(new Map(answers.set(key, answer))),
          )
        : [],
    );
    return () => withdrawals.forEach((withdraw) => withdraw());
  }, [all]);
  const rows = all.flatMap(({ row, key }): RepositoryRow[] => {
    const answer = known.get(key);
    if (!row.policy || !answer) return row.policy ? [] : [row];
    return [
      {
        ...row,
        audit: answer.result?.audit,
        problem: answer.problem ?? row.problem ?? answer.result?.problem,
      },
    ];
  });
  return { rows, waiting: all.length - rows.length, isLoading: !projects };
}
