import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TestsScreen } from "@/components/tests/tests-screen";

export const metadata: Metadata = { title: "Tests" };

export default function TestsPage(): ReactNode {
  return <TestsScreen />;
}
