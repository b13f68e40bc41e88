import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RulesScreen } from "@/components/rules/rules-screen";

export const metadata: Metadata = { title: "Rules" };

export default function RulesPage(): ReactNode {
  return <RulesScreen />;
}
