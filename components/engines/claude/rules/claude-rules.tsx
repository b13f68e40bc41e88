import { ListPlus, Package, Plus } from "lucide-react";
import { useDeferredValue, useMemo, type ReactNode } from "react";
import { PolicyProblems } from "@/components/engines/claude/settings/policy-problems";
import { openClaudeDialog } from "@/components/engines/claude/state";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/fields";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Segmented } from "@/components/ui/segmented";
import { Tag } from "@/components/ui/tag";
import { SOURCES, type Source } from "@/lib/engines/claude/context";
import type { ClaudePolicy } from "@/lib/engines/claude/policy";
import { useDraft } from "@/lib/store/drafts";
import { useRulesView } from "@/lib/store/rules-view";
import { keyedRows, type KeyedRow } from "./arrange";
import { ExceptionsPanel } from "./exceptions-panel";
import { FileOptions } from "./file-options";
import { FurtherFiles } from "./further-files";
import { JsonView } from "./json-view";
import { RuleBoard } from "./rule-board";
import { SandboxPanel } from "./sandbox-panel";

const VIEWS = [
  { value: "lists", label: "Lists" },
  { value: "json", label: "JSON" },
] as const;

export function AddRuleButtons(): ReactNode {
  return (
    <>
      <Button icon={Package} onClick={() => openClaudeDialog({ name: "packs" })}>
        Starter packs
      </Button>
      <Button icon={Plus} variant="primary" onClick={() => openClaudeDialog({ name: "rule" })}>
        Add a rule
      </Button>
    </>
  );
}

function sourceOptions(rows: readonly KeyedRow[]): { value: (typeof SOURCES)[number]; label: ReactNode }[] {
  return SOURCES.map((source) => {
    const size = rows.reduce((sum, row) => sum + (row.source === source ? row.rules.length : 0), 0);
    return {
      value: source,
      label: (
        <>
          {source} {size > 0 && <Tag>{size}</Tag>}
        </>
      ),
    };
  });
}

/** The file whose JSON and options are shown. Unlike the file for a new rule, it stays the same while its text is broken. */
function sourceToShow({ settings }: ClaudePolicy, picked: string): Source {
  const present = (["project", "local", "user", "flag"] as const).find((source) => source in settings);
  return SOURCES.find((source) => source === picked) ?? present ?? "project";
}

export function ClaudeRules({ policy }: { readonly policy: ClaudePolicy }): ReactNode {
  const view = useRulesView();
  const [search, setSearch] = useDraft("rule search");
  const query = useDeferredValue(search).trim().toLowerCase();
  const editedSource = sourceToShow(policy, view.source);
  const source = view.showsJson || view.source !== "merged" ? editedSource : "merged";
  const rows = useMemo(() => keyedRows(policy), [policy]);
  const shown = useMemo(
    () =>
      rows.filter(
        (row) =>
          (source === "merged" || row.source === source) &&
          [row.text, ...row.rules].some((text) => text.toLowerCase().includes(query)),
      ),
    [rows, source, query],
  );

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Segmented
          label="Source"
          value={source}
          options={[
            ...(view.showsJson ? [] : [{ value: "merged", label: "All sources" } as const]),
            ...sourceOptions(rows),
          ]}
          onChange={(picked) => useRulesView.setState({ source: picked })}
        />
        <div className="ml-auto flex grow justify-end gap-2">
          {!view.showsJson && (
            <TextField
              hideLabel
              type="search"
              label="Search rules"
              placeholder="Search rules"
              className="grow sm:max-w-72"
              value={search}
              onChange={(event) => setSearch(event.target.value)}
            />
          )}
          <Segmented
            label="View"
            value={view.showsJson ? "json" : "lists"}
            options={VIEWS}
            onChange={(picked) => useRulesView.setState({ showsJson: picked === "json" })}
          />
        </div>
      </div>
      {view.showsJson ? (
        <JsonView policy={policy} source={editedSource} />
      ) : (
        <>
          <PolicyProblems policy={policy} />
          {rows.length === 0 ? (
            <EmptyState icon={ListPlus} title={policy.moreSettings ? "No rules to edit yet" : "No rules yet"}>
              Add a starter pack, build a rule from a command, or drop a settings file on this page.
            </EmptyState>
          ) : (
            <RuleBoard
              rows={shown}
              showsSource={source === "merged" && Object.keys(policy.settings).length > 1}
              whenEmpty={(list) =>
                query !== ""
                  ? "Nothing here matches the search."
                  : `No ${list} rules${policy.moreSettings ? " to edit" : ""}.`
              }
            />
          )}
          <FurtherFiles policy={policy} source={source} query={query} />
        </>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <PanelBoundary name="The mode and directories panel" resetKey={policy}>
          <FileOptions policy={policy} source={editedSource} />
        </PanelBoundary>
        <PanelBoundary name="The exceptions panel" resetKey={policy}>
          <ExceptionsPanel policy={policy} />
        </PanelBoundary>
      </div>
      <PanelBoundary name="The sandbox panel" resetKey={policy}>
        <SandboxPanel policy={policy} source={editedSource} />
      </PanelBoundary>
    </>
  );
}
