// The page's side of `whyask open`. Its secret lives in this module and nowhere else: browsers write cookies and
// session storage to disk, where the agent could read them.
import { forEachLine } from "../../replay/lines";
import { API_PATH, type Admission, type Api, type HistoryPiece } from "../../workspace/protocol";
import { TICKET_PREFIX } from "../../workspace/ticket-prefix";

const SPARE_KEY = "whyask-spare-ticket";
const WAIT_FOR_TABS_MS = 700;
export const STATUS = { unreachable: 0, noAccess: 401, changed: 409 };

export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

let admission: Admission | undefined;
const otherTabs = new BroadcastChannel("whyask-tickets");

async function post(name: string, body: object, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(API_PATH + name, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${admission?.secret ?? ""}` },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new ApiError(STATUS.unreachable, "whyask open does not answer.");
  });
  if (response.ok) return response;
  const { problem = response.statusText } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem);
}

export async function ask<Name extends keyof Api>(
  name: Name,
  request: Parameters<Api[Name]>[0],
): Promise<ReturnType<Api[Name]>> {
  return (await post(name, request)).json();
}

export async function streamHistory(
  request: { readonly folder: string; readonly changedAt?: number },
  onPiece: (piece: HistoryPiece) => void,
  signal: AbortSignal,
): Promise<void> {
  const reader = (await post("history", request, signal)).body?.getReader();
  async function* chunks(): AsyncIterable<Uint8Array> {
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) yield read.value;
  }
  await forEachLine(chunks(), ({ text = "" }) => {
    const piece = JSON.parse(text);
    if (piece.problem) throw new Error(piece.problem);
    onPiece(piece);
  });
}

/** Takes it out of the address too, so that it is not copied along with that. */
function takeTicketFromAddress(): string | undefined {
  const { hash, pathname } = location;
  if (!hash.startsWith(TICKET_PREFIX)) return undefined;
  history.replaceState(history.state, "", pathname);
  return hash.slice(TICKET_PREFIX.length);
}

function takeSpareTicket(): string | undefined {
  try {
    const ticket = sessionStorage.getItem(SPARE_KEY);
    sessionStorage.removeItem(SPARE_KEY);
    return ticket ?? undefined;
  } catch {
    return undefined;
  }
}

function ticketFromAnotherTab(): Promise<string | undefined> {
  const [id, over] = [Math.random(), AbortSignal.timeout(WAIT_FOR_TABS_MS)];
  return new Promise((resolve) => {
    otherTabs.addEventListener("message", ({ data }) => data.to === id && resolve(data.ticket), {
      signal: over,
    });
    over.addEventListener("abort", () => resolve(undefined));
    otherTabs.postMessage({ from: id });
  });
}

/** Trades a ticket for a secret. Absent when this tab can get no good ticket. */
export async function connect(): Promise<Admission | undefined> {
  const atHand = [takeTicketFromAddress(), takeSpareTicket()].map((ticket) => async () => ticket);
  for (const find of [...atHand, ticketFromAnotherTab]) {
    const ticket = await find();
    const response = ticket && (await post("admit", { ticket }).catch(() => undefined));
    if (response) return (admission = await response.json());
  }
  return undefined;
}

otherTabs.addEventListener("message", async ({ data: { from } }) => {
  const given = from && admission && (await ask("ticket", {}).catch(() => undefined));
  if (given) otherTabs.postMessage({ to: from, ticket: given.ticket });
});

// For a reload. The ticket is stored only as the page goes, works once, and expires soon after.
addEventListener("pagehide", () => admission && sessionStorage.setItem(SPARE_KEY, admission.spareTicket));
addEventListener("pageshow", ({ persisted }) => persisted && takeSpareTicket());
