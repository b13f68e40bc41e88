/** How the fragment of the address that `whyask open` prints begins. The first script needs only this. */
export const TICKET_PREFIX = "#open=";
