/** How a share link's fragment starts. Apart from link.ts, so that a page can spot a link without loading that. */
export const LINK_PREFIX = "#share=";
