// The server can change what an agent may do, and that agent can reach it. So each request needs a secret that only
// the memory of this process and of the page holds.
import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";

/** A ticket can end up in a command line or on disk, so it works once, and not for long. */
const LINK_LIFETIME_MS = 600_000;
/** A hidden tab may ask only once a minute. */
const SPARE_LIFETIME_MS = 90_000;

function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export class Access {
  /** By ticket, when it expires. */
  readonly #tickets = new Map<string, number>();
  /** By secret, the spare ticket of the page that holds it. */
  readonly #pages = new Map<string, string>();

  issueTicket(lifetime = LINK_LIFETIME_MS): string {
    const ticket = newSecret();
    this.#tickets.set(ticket, Date.now() + lifetime);
    return ticket;
  }

  issueSpareTicket(): string {
    return this.issueTicket(SPARE_LIFETIME_MS);
  }

  /** Absent for a ticket that is unknown, used or expired. */
  trade(ticket: string): { secret: string; spareTicket: string } | undefined {
    const expiry = this.#tickets.get(ticket) ?? 0;
    if (!this.#tickets.delete(ticket) || expiry < Date.now()) return undefined;
    const [secret, spareTicket] = [newSecret(), this.issueSpareTicket()];
    this.#pages.set(secret, spareTicket);
    return { secret, spareTicket };
  }

  /** A page's spare ticket stays good for as long as the page keeps asking. */
  admits({ headers }: IncomingMessage): boolean {
    const spare = this.#pages.get(headers.authorization?.replace(/^Bearer /, "") ?? "");
    if (spare !== undefined && this.#tickets.has(spare))
      this.#tickets.set(spare, Date.now() + SPARE_LIFETIME_MS);
    return spare !== undefined;
  }
}

/** Another name for this address is a web site that has pointed its own name here. */
export function hasOwnHost({ headers, socket }: IncomingMessage): boolean {
  return headers.host === new URL(`http://${socket.localAddress}:${socket.localPort}`).host;
}

export function hasOwnOrigin({ headers }: IncomingMessage): boolean {
  return headers.origin === `http://${headers.host}`;
}
