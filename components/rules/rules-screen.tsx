"use client";

import { Redo2, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { slotsOf } from "@/components/engines/registry";
import { IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Panel } from "@/components/ui/panel";
import { PanelBoundary } from "@/components/ui/panel-boundary";
import { Screen } from "@/components/ui/screen";
import { engineOf } from "@/lib/engines/registry";
import type { Policy } from "@/lib/policy/policy";
import { redo, undo, useOpenPolicy, usePolicy } from "@/lib/store/policy";
import { RuleList } from "./rule-list";

/** For an engine that brings no editor. */
function RuleListing({ policy }: { readonly policy: Policy }): ReactNode {
  const engine = engineOf(policy);
  return (
    <>
      <Notice>This {engine.noun} cannot be edited here. Change its file, and import it again.</Notice>
      <Panel>
        <RuleList rules={engine.rules(policy)} />
      </Panel>
    </>
  );
}

export function RulesScreen(): ReactNode {
  const policy = usePolicy();
  const { pastStates, futureStates } = useStore(useOpenPolicy.temporal);
  const {
    rulesSummary = "The rules of this policy, as they are written.",
    RulesActions,
    RulesEditor = RuleListing,
  } = slotsOf(policy);
  return (
    <Screen
      title="Rules"
      summary={rulesSummary}
      actions={
        <>
          <IconButton
            icon={Undo2}
            label="Undo"
            data-repeats
            disabled={pastStates.length === 0}
            onClick={undo}
          />
          <IconButton
            icon={Redo2}
            label="Redo"
            data-repeats
            disabled={futureStates.length === 0}
            onClick={redo}
          />
          <PanelBoundary silent name="The buttons">
            {RulesActions && <RulesActions policy={policy} />}
          </PanelBoundary>
        </>
      }
    >
      <PanelBoundary name="The rules editor" resetKey={policy}>
        <RulesEditor policy={policy} />
      </PanelBoundary>
    </Screen>
  );
}
