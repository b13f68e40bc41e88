// eslint-disable-next-line no-restricted-imports -- This page is rendered once, by the build.
import { readFile } from "node:fs/promises";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DocsPage } from "@/components/accuracy/docs-page";

export const metadata: Metadata = { title: "Accuracy" };

export default async function AccuracyPage(): Promise<ReactNode> {
  return <DocsPage markdown={await readFile("docs/accuracy.md", "utf8")} />;
}
