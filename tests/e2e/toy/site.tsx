import { createRoot } from "react-dom/client";
import { FindingsScreen } from "@/components/findings/findings-screen";
import { Playground } from "@/components/playground/playground";
import { RulesScreen } from "@/components/rules/rules-screen";
import { AppShell } from "@/components/shell/app-shell";
import { TestsScreen } from "@/components/tests/tests-screen";

// The real shell and screens, all on one page, since there is no Next.js here to route between them.
createRoot(document.body.appendChild(document.createElement("div"))).render(
  <AppShell>
    <Playground />
    <RulesScreen />
    <FindingsScreen />
    <TestsScreen />
  </AppShell>,
);
