import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DocsPage } from "@/components/docs/docs-page";
import { docsFiles, INDEX, titleOf } from "@/components/docs/pages";

interface Params {
  readonly page?: readonly string[];
}

interface Props {
  readonly params: Promise<Params>;
}

export const dynamicParams = false;

export function generateStaticParams(): Params[] {
  return docsFiles(".md").map((file) => ({
    page: file === INDEX ? [] : file.slice(0, -".md".length).split("/"),
  }));
}

async function fileOf({ params }: Props): Promise<string> {
  const { page = [] } = await params;
  return page.length === 0 ? INDEX : `${page.join("/")}.md`;
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: titleOf(await fileOf(props)) };
}

export default async function DocsRoute(props: Props): Promise<ReactNode> {
  return <DocsPage file={await fileOf(props)} />;
}
