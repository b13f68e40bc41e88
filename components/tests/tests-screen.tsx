"use client";

import { FlaskConical, Plus } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { Panel } from "@/components/ui/panel";
import { Screen } from "@/components/ui/screen";
import { useTestResults } from "@/lib/store/decide";
import { openDialog } from "@/lib/store/dialog";
import { usePolicy } from "@/lib/store/policy";
import { count } from "@/lib/trace/sentence";
import { TestRow } from "./test-row";

const PAGE_SIZE = 200;

export function TestsScreen(): ReactNode {
  const policy = usePolicy();
  const results = useTestResults(policy);
  const [limit, setLimit] = useState(PAGE_SIZE);
  const failing = results.filter(({ passed }) => !passed).length;
  const failingFirst = [...results.entries()].sort(
    ([, one], [, other]) => Number(one.passed) - Number(other.passed),
  );
  const total = count(results.length, "test");

  return (
    <Screen
      title="Tests"
      summary="Calls with the decision that you expect. They run again on every edit."
      actions={
        <Button variant="primary" icon={Plus} onClick={() => openDialog({ name: "test" })}>
          Add a test
        </Button>
      }
    >
      {results.length === 0 ? (
        <EmptyState icon={FlaskConical} title="No tests yet">
          Add one here, or press “Save as test” on any verdict in the playground. Starter packs bring their
          own.
        </EmptyState>
      ) : (
        <Panel
          flush
          title={
            <span aria-live="polite">
              {failing === 0 ? `${total}, all passing` : `${total}, ${failing} failing`}
            </span>
          }
        >
          <ul aria-label="Tests">
            {failingFirst.slice(0, limit).map(([index, result]) => (
              <TestRow
                key={index}
                index={index}
                result={result}
                onEdit={() => openDialog({ name: "test", old: result.test })}
              />
            ))}
          </ul>
          {results.length > limit && (
            <div className="border-t p-3 text-center">
              <Button onClick={() => setLimit(limit + PAGE_SIZE)}>Show more</Button>
            </div>
          )}
        </Panel>
      )}
      <p className="text-muted text-[13px]">
        To run them in CI, export the policy file and call{" "}
        <Code className="text-ink">whyask test --policy FILE</Code>. That checks the policy&apos;s guarantees
        too, which are on{" "}
        <Link href="/findings/" className="underline underline-offset-2">
          Findings
        </Link>
        .
      </p>
    </Screen>
  );
}
