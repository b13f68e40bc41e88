// The build copies docs/images into the site through this route, so each picture is kept only once.
import { docsFiles, readDocsFile } from "@/components/docs/pages";

interface Params {
  readonly name: string;
}

const FOLDER = "images/";

export const dynamic = "force-static";
export const dynamicParams = false;

export function generateStaticParams(): Params[] {
  return docsFiles(".png").map((file) => ({ name: file.slice(FOLDER.length) }));
}

export async function GET(_: Request, { params }: { readonly params: Promise<Params> }): Promise<Response> {
  return new Response(readDocsFile(FOLDER + (await params).name), {
    headers: { "Content-Type": "image/png" },
  });
}
