import type { Metadata } from "next";
import type { ReactNode } from "react";
import { FindingsScreen } from "@/components/findings/findings-screen";

export const metadata: Metadata = { title: "Findings" };

export default function FindingsPage(): ReactNode {
  return <FindingsScreen />;
}
