import * as z from "zod/mini";
import { writerOf } from "../engines/writers";
import { parseJson } from "../policy/json";
import type { Policy } from "../policy/policy";
import { checkFormatVersion, validate } from "../policy/validate";
import type { Call } from "../trace/call";
import { InputError } from "../trace/input-error";
import { checkFileSize, MAX_FILE_BYTES } from "../trace/limits";
import { LINK_PREFIX } from "./link-prefix";
import { fromDocument, readCall, toDocument, writeCall, writtenCallSchema } from "./policy-file";

// A fragment is `#share=VERSION.LENGTH.DATA`. The length tells a link that was cut off from a
// damaged one, and the zlib checksum inside the data catches the damage.

const FORMAT_VERSION = 1;

/** Chat programs and mail clients cut longer links. */
export const MAX_LINK_LENGTH = 8_000;

export interface Shared {
  readonly policy: Policy;
  readonly call?: Call;
}

const payloadSchema = z.strictObject({ policy: z.unknown(), call: z.optional(writtenCallSchema) });

const CUT_OFF = "This link is cut off. Ask for the whole link, or for the policy file.";
const TOO_LARGE = `This link unpacks to more than the limit of ${MAX_FILE_BYTES / 1e6} MB.`;
const DAMAGED =
  "This link is damaged: some of its characters were changed. Ask for it again, or for the policy file.";

/** The policy without what its engine keeps on the sender's machine. */
export function shareablePolicy(policy: Policy): Policy {
  return writerOf(policy).link?.strip?.(policy) ?? policy;
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
}

/** The URL fragment, `#` included, that holds what decisions need of the policy, its tests and the call. */
export async function encodeLink({ policy, call }: Shared): Promise<string> {
  const json = JSON.stringify({ policy: toDocument(shareablePolicy(policy)), call: call && writeCall(call) });
  checkFileSize(json, "What this link would hold");
  const deflated = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const data = toBase64Url(new Uint8Array(await new Response(deflated).arrayBuffer()));
  return `${LINK_PREFIX}${FORMAT_VERSION}.${data.length}.${data}`;
}

/** Small pieces, because a decompressor inflates each whole, to a thousand times its size. */
function inPieces(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let offset = 0;
  return new ReadableStream({
    pull: (controller) =>
      offset < bytes.length
        ? controller.enqueue(bytes.subarray(offset, (offset += 1024)))
        : controller.close(),
  });
}

async function inflate(data: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const inflated = inPieces(fromBase64Url(data)).pipeThrough(new DecompressionStream("deflate"));
    return await new Response(inflated.pipeThrough(limit)).text();
  } catch {
    throw new InputError(size > MAX_FILE_BYTES ? TOO_LARGE : DAMAGED);
  }
}

/** Reads a fragment that starts with `LINK_PREFIX`. Throws an `InputError` that names what is wrong with it. */
export async function decodeLink(fragment: string): Promise<Shared> {
  const [version = "", length = "", data] = fragment.slice(LINK_PREFIX.length).split(".");
  if (version === "") throw new InputError(CUT_OFF);
  if (!/^\d+$/.test(version)) throw new InputError(DAMAGED);
  checkFormatVersion(Number(version), FORMAT_VERSION, "This link");
  if (data === undefined || data.length < Number(length)) throw new InputError(CUT_OFF);
  // What follows the data is punctuation that a chat program took for part of the link.
  const json = await inflate(data.slice(0, Number(length)));
  const { policy, call } = validate(payloadSchema, parseJson(json, "This link"), "This link");
  return {
    policy: fromDocument(policy, "This link's policy"),
    ...(call !== undefined && { call: readCall(call) }),
  };
}
