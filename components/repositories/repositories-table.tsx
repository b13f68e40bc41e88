import type { ReactNode } from "react";
import { StatusBadge } from "@/components/guarantees/status-badge";
import { CallLink } from "@/components/ui/call-link";
import { Prose } from "@/components/ui/code";
import { wordFor } from "@/lib/analysis/guarantees/explain";
import { columnsOf, resultIn, worstFirst } from "@/lib/analysis/guarantees/table";
import type { Guarantee } from "@/lib/policy/guarantee";
import { titleOf } from "@/lib/policy/guarantee-list";
import { openPreview } from "@/lib/store/preview";
import { describeCall } from "@/lib/trace/call";
import { plainText } from "@/lib/trace/sentence";
import { visible } from "@/lib/trace/visible";
import { otherAgentOf } from "@/lib/workspace/audit-rows";
import type { RepositoryRow } from "./use-rows";

function Cell({ row, guarantee }: { readonly row: RepositoryRow; readonly guarantee: Guarantee }): ReactNode {
  const { name, policy, problem } = row;
  const result = resultIn(row, guarantee);
  const call = result?.examples[0]?.call ?? result?.samples[0];
  if (!result || !policy || !call)
    return (
      <span className="text-muted inline-block w-24 text-center text-xs">
        {problem ? "unchecked" : "not its own"}
      </span>
    );
  const label = `${plainText(titleOf(guarantee))} in ${name}: ${wordFor(result)}, as for ${describeCall(call)}`;
  return (
    <CallLink
      call={call}
      className="inline-flex min-h-6 items-center rounded-md no-underline! hover:opacity-80 max-md:min-h-11"
      onOpen={() => void openPreview(policy, { subject: visible(name), from: location.pathname })}
    >
      <span aria-hidden title={visible(describeCall(call))} className="inline-flex">
        <StatusBadge result={result} />
      </span>
      <span className="sr-only">{visible(label)}</span>
    </CallLink>
  );
}

/** On a narrow screen each row becomes a card, in which every cell names its guarantee. */
export function RepositoriesTable({ rows }: { readonly rows: readonly RepositoryRow[] }): ReactNode {
  const columns = columnsOf(rows);
  return (
    <div className="relative overflow-x-auto">
      <table aria-label="Repositories" className="w-full text-left text-[13px] max-md:block">
        <thead className="text-muted max-md:hidden">
          <tr className="border-t">
            <th scope="col" className="px-4 py-2 align-bottom font-medium">
              Repository
            </th>
            {columns.map((guarantee) => (
              <th
                key={guarantee.id}
                scope="col"
                className="w-30 px-2 py-2 text-center align-bottom font-medium last:pr-4 xl:w-38"
              >
                <Prose>{titleOf(guarantee)}</Prose>
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="max-md:block">
          {worstFirst(rows).map((row) => (
            <tr
              key={row.name}
              className="border-t max-md:grid max-md:grid-cols-3 max-md:gap-x-1 max-md:px-3 max-md:pb-1"
            >
              <th
                scope="row"
                className="py-2 font-normal wrap-anywhere max-md:col-span-full md:min-w-48 md:px-4"
              >
                <span className="font-medium">{visible(row.name)}</span>{" "}
                {row.audit && (
                  <span className="text-muted text-xs whitespace-nowrap">
                    {row.audit.mode} mode{otherAgentOf(row) && ` (${otherAgentOf(row)})`}
                  </span>
                )}
                {row.problem && <span className="text-muted block">{visible(row.problem)}</span>}
              </th>
              {columns.map((guarantee) => (
                <td
                  key={guarantee.id}
                  className="max-md:flex max-md:flex-col max-md:justify-end md:px-2 md:py-1.5 md:text-center md:last:pr-4"
                >
                  <span aria-hidden className="text-muted -mb-2 text-xs wrap-anywhere md:hidden">
                    <Prose>{titleOf(guarantee)}</Prose>
                  </span>
                  <span className="max-md:flex max-md:min-h-11 max-md:items-center">
                    <Cell row={row} guarantee={guarantee} />
                  </span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
