import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DocsPage } from "@/components/docs/docs-page";

export const metadata: Metadata = { title: "Accuracy" };

export default function AccuracyPage(): ReactNode {
  return <DocsPage file="reference/accuracy.md" />;
}
